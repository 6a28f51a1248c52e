#include "models/engine/policy/policycommands.h"
#include "models/engine/policy/situation.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/people.h"
#include "models/store/policies.h"
#include "tests/e2e/cli.h"
#include "tests/engine/desk.h"

#include <QStringEncoder>
#include <QTemporaryFile>

using namespace belay;
using namespace belay::domain;
using namespace belay::testing;

namespace {

Policy with(const QString& scope, const QString& field, const QString& value)
{
    return withField(defaultPolicy(), scope, field, value).value();
}

void setTier(Desk& desk, const QString& workflow, Tier tier)
{
    QVERIFY(engine::setTier(desk.store(), "prod", workflow, tier));
}

QList<qint64> queueOrder(Desk& desk)
{
    QList<qint64> ids;
    for (const auto& row : desk.read([](store::Db& db) { return store::caseRows(db, store::caseKeys(db, {}, 0)); }))
        ids << row.id.execution;
    return ids;
}

} // namespace

class TestPolicyVersions : public QObject {
    Q_OBJECT

private slots:
    void aSaveIsLoggedAndOverwritesNobody_data() { TestDatabase::addRows(); }
    void aSaveIsLoggedAndOverwritesNobody()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const Policy first = with("L3", "retries.first_wait", "5s");
        QCOMPARE(engine::savePolicy(desk.store(), first, 0, "Slower").value(), 1);
        QCOMPARE(engine::savePolicy(desk.store(), first, 1, {}).value(), 1);
        QCOMPARE(engine::savePolicy(desk.store(), with("L2", "alert", "group"), 0, {}).error().code,
                 Error::Code::HeldBack);
        const Policy withSecret = with("L3", "stricter_instruction", "password=a81kq93mz0");
        QCOMPARE(engine::savePolicy(desk.store(), withSecret, 1, {}).error().code, Error::Code::BadInput);
        QVERIFY(desk.read(store::currentPolicy).policy == first);

        const auto versions = desk.read(store::policyVersions);
        QCOMPARE(versions.size(), 2U);
        QCOMPARE(versions[0].reason, "Slower");
        QVERIFY(versions[1].policy == defaultPolicy());
        const auto log = desk.read([](store::Db& db) {
            return store::auditEntries(db, {.action = "policy_saved"}, store::AuditOrder::OldestFirst, 0, 9);
        });
        QCOMPARE(log.size(), 1U);
        QCOMPARE(log[0].before, "version 0\nL3 /retries/first_wait: \"2s\"");
        QCOMPARE(log[0].after, "version 1\nL3 /retries/first_wait: \"5s\"");
    }

    void eachCommandTakesItsRole()
    {
        const TestDatabase database;
        Desk desk(database);
        const auto mayDo = [&](Role role) {
            if (!desk.store().write([&](store::Db& db) { store::savePerson(db, {db.user(), role}); }))
                failTest("The role was not saved.");
            const bool pauses = engine::setPaused(desk.store(), true, {}).has_value();
            const bool resumes = engine::setPaused(desk.store(), false, {}).has_value();
            if (desk.read(store::pausedBy).isEmpty() != (pauses == resumes))
                failTest("The switch does not stand as the commands left it.");
            return QList{pauses, resumes,
                         engine::savePolicy(desk.store(), with("L2", "alert", "group"), 0, {}).has_value()};
        };
        QCOMPARE(mayDo(Role::Viewer), (QList{false, false, false}));
        QCOMPARE(mayDo(Role::Operator), (QList{true, false, false}));
        QCOMPARE(mayDo(Role::Approver), (QList{true, true, false}));
        QCOMPARE(mayDo(Role::Admin), (QList{true, true, true}));
    }

    void theQueueFollowsThePolicy_data() { TestDatabase::addRows(); }
    void theQueueFollowsThePolicy()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        for (const char* workflow : {"a", "b", "a"})
            desk.n8n.add({.workflowId = workflow});
        QCOMPARE(desk.sync(), "");
        setTier(desk, "a", Tier::L2);
        setTier(desk, "b", Tier::L2);
        QCOMPARE(queueOrder(desk), (QList<qint64>{1, 2, 3}));

        QVERIFY(!engine::savePolicy(desk.store(), with("Prod/b", "respond_within", "1min"), 0, {}));
        QVERIFY(engine::savePolicy(desk.store(), with("prod/b", "respond_within", "1min"), 0, {}));
        QCOMPARE(queueOrder(desk), (QList<qint64>{2, 1, 3}));
        QCOMPARE(desk.detail(2).row.deadline, desk.detail(2).row.failedAt + 60'000);
        store::CaseRow last = desk.detail(3).row;
        QCOMPARE(last.deadline, last.failedAt + 1'800'000);

        QVERIFY(desk.store().write([&](store::Db& db) { store::saveUrgent(db, last); }));
        QCOMPARE(queueOrder(desk), (QList<qint64>{3, 2, 1}));
        QVERIFY(desk.detail(3).row == last);
    }

    void looksBackByTheDecisionFunction_data() { TestDatabase::addRows(); }
    void looksBackByTheDecisionFunction()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        desk.n8n.add();
        desk.n8n.add();
        desk.n8n.add({.httpCode = "401"});
        const qint64 write = desk.n8n.add({.stepParameters = postTo("https://api.example.com/v1/orders")});
        desk.n8n.add({.mode = "manual"});
        desk.n8n.add({.workflowId = "other"});
        const qint64 old = desk.n8n.add();
        QCOMPARE(desk.sync(), "");
        setTier(desk, "wf1", Tier::L3);
        QVERIFY(desk.store().write([&](store::Db& db) {
            db.run("UPDATE cases SET failed_at = ?", {db.now() - 60'000});
            db.run("UPDATE cases SET failed_at = ? WHERE execution_id = ?", {db.now() - 8 * 86'400'000, old});
        }));

        const auto recent = engine::RecentFailures::read(desk.store()).value();
        using engine::LookBack;
        QVERIFY((recent->lookBack(defaultPolicy(), Tier::L3) ==
                 LookBack{.failures = 4, .retriesAtMost = 8, .straightToPerson = 2, .deadLetters = 2}));
        QVERIFY((recent->lookBack(with("prod/wf1", "last_resort", "person"), std::nullopt) ==
                 LookBack{.failures = 5, .retriesAtMost = 6, .straightToPerson = 3, .thenToPerson = 2}));
        QCOMPARE(recent->lookBack(defaultPolicy(), std::nullopt, "prod/other").failures, 1);

        const auto situationOf = [&](qint64 execution) {
            const store::CaseDetail detail = desk.detail(execution);
            return desk.read([&](store::Db& db) { return engine::situationOf(db, detail.row, detail.attempts); });
        };
        QVERIFY(situationOf(1).predatesTier && situationOf(1).whyNotSafe.isEmpty());
        QCOMPARE(situationOf(1).failedNodes, QStringList{"Step"});
        QVERIFY(!situationOf(write).whyNotSafe.isEmpty());
    }

    void aFileIsSavedOnlyWithYes()
    {
        const TestDatabase database;
        Desk desk(database);
        desk.n8n.add();
        QCOMPARE(desk.sync(), "");
        setTier(desk, "wf1", Tier::L1);
        Cli cli(database.location());
        QCOMPARE(cli.run({"policy", "export"}), 0);
        QString text = QString::fromUtf8(cli.output().toJson());
        QTemporaryFile file;
        QVERIFY(file.open());
        QStringEncoder encoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        file.write(encoder(text.replace("30min", "20 Minutes").replace("\n", "\r\n")));
        file.close();

        QCOMPARE(cli.run({"policy", "import", file.fileName()}), 3);
        QCOMPARE(cli.output()["changes"][0]["after"].toString(), "\"20min\"");
        QCOMPARE(desk.read(store::currentPolicy).number, 0);
        QCOMPARE(cli.run({"policy", "import", file.fileName(), "--yes", "--based-on", "0"}), 0);
        QCOMPARE(cli.run({"policy", "set", "L3", "retries.count", "4", "--based-on", "0"}), 3);
        QCOMPARE(cli.run({"policy", "set", "PROD/wf1", "retries.count", "4"}), 2);
        QCOMPARE(cli.run({"policy", "set", "PROD/wf1", "timeouts.request", "20s"}), 0);
        QCOMPARE(cli.run({"policy", "show", "--workflow", "prod/wf1"}), 0);
        QCOMPARE(cli.output()["override"].toObject(), (QJsonObject{{"timeouts.request", "20s"}}));
        QCOMPARE(cli.run({"policy", "diff", "0"}), 0);
        QCOMPARE(cli.output().array().size(), 2);
        QCOMPARE(cli.run({"policy", "restore", "9"}), 1);
        QCOMPARE(cli.run({"policy", "restore", "0"}), 0);
        QCOMPARE(cli.run({"policy", "history"}), 0);
        QCOMPARE(cli.output().array().size(), 4);
        QVERIFY(desk.read(store::currentPolicy).policy == defaultPolicy());
    }
};

QTEST_GUILESS_MAIN(TestPolicyVersions)
#include "tst_policyversions.moc"
