#include "models/store/audit.h"
#include "models/store/store.h"
#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

#include <QRandomGenerator>
#include <QRegularExpression>

using namespace belay;
using namespace belay::testing;

namespace {

/// What the log alone tells of one case.
struct Story {
    QString state = "pending_manual";
    QString requester;
    /// The amount that the plan in hand pays, if it has an edit.
    int plannedAmount = 0;
    bool isDecided = false;
    int sends = 0;
    QList<int> sentAmounts;
};

} // namespace

/// Several people's commands run side by side as real processes, some of which are killed, against a real n8n.
class TestInvariants : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void holdUnderRandomCommandsActorsAndCrashes_data()
    {
        QTest::addColumn<int>("seed");
        const int first = qEnvironmentVariableIntValue("BELAY_TEST_SEED");
        for (int seed = first; seed < first + 2; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void holdUnderRandomCommandsActorsAndCrashes()
    {
        QFETCH(int, seed);
        if (!TestDatabase::has("postgresql"))
            return;
        QRandomGenerator random(seed);
        const auto pick = [&](const QStringList& choices) { return choices[random.bounded(choices.size())]; };
        LiveN8n n8n;
        const StandIn service;
        const TestDatabase database("postgresql");
        Cli admin(database, n8n.url(), n8n.keyFile());

        // Each payment is refused or cut off, so that a case can be replayed again and again.
        QList<Answer> answers;
        while (answers.size() < 200)
            answers << (random.bounded(4) == 0 ? Answer{.drop = true}
                                               : Answer{.status = 429, .delayMs = random.bounded(150)});
        service.script("/pay", answers);
        const Workflow payment{.nodes = {node::httpRequest(
                                   "Pay", {"POST", service.url("/pay"), 0, {}, "={{ JSON.stringify($json.body) }}"})}};
        Workflow second = payment;
        second.webhookPath = uniqueName();
        const Workflow guarded = n8n.publish(payment);
        const Workflow plain = n8n.publish(second);
        const QStringList cases = {"prod/" + n8n.run(guarded, {{"order", 0}}).id,
                                   "prod/" + n8n.run(guarded, {{"order", 1}}).id,
                                   "prod/" + n8n.run(plain, {{"order", 2}}).id};
        const auto content = [&](const Workflow& workflow) {
            return n8n.api("GET", "/workflows/" + workflow.id).json()["nodes"];
        };
        const QJsonArray before = {content(guarded), content(plain)};
        QCOMPARE(admin.run({"sync"}), 0);
        QCOMPARE(admin.run({"tier", "set", "prod/" + guarded.id, "L1"}), 0);

        const QMap<QString, QString> roles = {
            {"vi", "viewer"}, {"op", "operator"}, {"ann", "approver"}, {"abe", "approver"}};
        std::map<QString, Cli> people;
        for (const QString& person : roles.keys()) {
            people.emplace(person, database.locationAs(person));
            QCOMPARE(admin.run({"people", "set", database.roleOf(person), roles[person]}), 0);
        }

        std::vector<std::unique_ptr<QProcess>> running;
        const auto isOver = [](const std::unique_ptr<QProcess>& process) {
            return process->state() == QProcess::NotRunning;
        };
        const auto store = store::Store::open(database.location()).value();
        const auto entries = [&] {
            return store
                ->read([](store::Db& db) {
                    return store::auditEntries(db, {}, store::AuditOrder::OldestFirst, 0, 100'000);
                })
                .value();
        };
        const auto sends = [&] { return std::ranges::count(entries(), "replay_sent", &store::AuditEntry::action); };
        int kills = 0;
        for (int step = 1; step < 2000 && (step <= 120 || sends() < 12); ++step) {
            QStringList command = {pick({"replay", "replay", "replay", "replay", "approve", "approve", "approve",
                                         "approve", "reject", "confirm-not-sent", "confirm-not-sent", "release",
                                         "take-over", "resolve", "reopen", "reopen", "reopen"}),
                                   pick(cases), "--reason", "checked"};
            if (command[0] == "replay")
                command << "--accept-risk"
                        << (random.bounded(2) == 0 ? QStringList{"--set-input", "/0/body/amount", QString::number(step)}
                                                   : QStringList());
            running.push_back(people.at(pick({"vi", "op", "op", "ann", "ann", "abe", "abe"}))
                                  .start(random.bounded(25) == 0 ? QStringList{"sync"} : command));
            QTest::qWait(random.bounded(120));
            if (const auto& victim = running[random.bounded(static_cast<int>(running.size()))];
                random.bounded(6) == 0 && !isOver(victim)) {
                victim->kill();
                ++kills;
            }
            QVERIFY(waitUntil([&] { return std::erase_if(running, isOver), running.size() < 4; }, "a command to end"));
        }
        QVERIFY(waitUntil([&] { return std::ranges::all_of(running, isOver); }, "the commands to end"));
        QCOMPARE(admin.run({"sync"}), 0);
        QCOMPARE(admin.run({"audit", "verify"}), 0);
        QVERIFY(kills > 0 && sends() >= 12);
        QCOMPARE(QJsonArray({content(guarded), content(plain)}), before);

        QMap<QString, Story> stories;
        for (const store::AuditEntry& entry : entries()) {
            if (!cases.contains(entry.caseName))
                continue;
            Story& story = stories[entry.caseName];
            const bool isL1 = entry.caseName != cases.back();
            QVERIFY(entry.action == "refused" || entry.actor != database.roleOf("vi"));
            if (entry.action == "replay_sent") {
                QVERIFY2(std::exchange(story.isDecided, false), "a send without a decision of its own");
                ++story.sends;
                story.sentAmounts << story.plannedAmount;
            } else if (!entry.after.isEmpty() && entry.action != "tier_set") {
                QCOMPARE(entry.before, std::exchange(story.state, entry.after));
                story.isDecided = entry.action == (isL1 ? "approve" : "replay");
                if (entry.action == "request_approval" || entry.action == "replay") {
                    story.requester = entry.actor;
                    story.plannedAmount =
                        QRegularExpression("/amount: (?:added|\\d+ →) (\\d+)").match(entry.reason).captured(1).toInt();
                }
                if (entry.action == "approve")
                    QVERIFY(entry.actor != story.requester && entry.actor != database.roleOf("op"));
            }
        }

        // The outside service is the judge: no more payments than sends, and no amount that was not in a sent plan.
        for (int order = 0; order < cases.size(); ++order) {
            const Story& story = stories[cases[order]];
            QCOMPARE(admin.state(cases[order].section('/', 1)), story.state);
            int payments = 0;
            for (const Received& request : service.requests("/pay")) {
                const QJsonDocument body = QJsonDocument::fromJson(request.body);
                payments += body["order"] == order ? 1 : 0;
                QVERIFY(body["order"] != order || body["amount"].isUndefined() ||
                        story.sentAmounts.contains(body["amount"].toInt()));
            }
            QVERIFY2(payments - 1 <= story.sends,
                     qPrintable(QString("%1 payments, %2 sends").arg(payments).arg(story.sends)));
        }
        qInfo("%d sends, %d kills", static_cast<int>(sends()), kills);
    }
};

QTEST_GUILESS_MAIN(TestInvariants)
#include "tst_invariants.moc"
