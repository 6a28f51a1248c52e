#include "models/store/auditchain.h"
#include "models/store/resets.h"
#include "models/store/schema.h"
#include "models/store/store.h"
#include "tests/e2e/teamdesk.h"

#include <future>
#include <latch>

using namespace belay;
using namespace belay::testing;
using store::Db;

namespace {

constexpr char now[] = "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)";

/// The error, or "done".
QString outcomeAt(const QString& location, const std::function<void(Db&)>& work)
{
    const auto store = store::Store::open(location);
    const Result<> done = store ? (*store)->write(work) : fail(store.error());
    return done ? "done" : done.error().message;
}

/// As `store::appendAudit` would write it, were it not for `forge`.
void appendForged(Db& db, const std::function<void(store::AuditEntry&)>& forge)
{
    const store::AuditEntry head = store::auditEntries(db, {}, store::AuditOrder::NewestFirst, 0, 1).front();
    store::AuditEntry entry{head.seq + 1, db.now(), db.user(), "note", "", "", "", "付款 ✓", head.hash};
    forge(entry);
    db.run("INSERT INTO audit VALUES (?, ?, ?, ?, '', '', '', ?, ?, ?)",
           {entry.seq, entry.at, entry.actor, entry.action, entry.reason, entry.previousHash,
            entry.hash.isEmpty() ? store::hashOf(entry) : entry.hash});
}

QString replayWith(const QString& status, const QString& by = "session_user", const QString& execution = "execution_id")
{
    return QString("INSERT INTO replays (case_id, execution_id, workflow, workflow_version, accepts_risk, shown_risks, "
                   "reason, requested_by, requested_at, status, changed_at) SELECT id, %1, 'original', '', 1, '', '', "
                   "%2, {now}, '%3', {now} FROM cases WHERE id = ")
        .arg(execution, by, status);
}

const QString approval = "UPDATE replays SET status = 'queued', changed_at = {now}, approved_by = session_user, "
                         "approved_digest = 'x' WHERE status = 'awaiting_approval'";

} // namespace

#define BELAY_EXPECT_OUTCOME(outcome, words)                                                                           \
    do {                                                                                                               \
        const QString said = (outcome);                                                                                \
        QVERIFY2(said.contains(words), qPrintable(said));                                                              \
    } while (false)

/// What the database itself refuses to people who use SQL.
class TestGrants : public QObject {
    Q_OBJECT

    std::optional<TeamDesk> m_team;
    /// In L1: one that waits for approval, one that is open, and one that was closed before its workflow was raised.
    QString m_asked, m_open, m_closed;
    /// Of a workflow without a tier.
    QString m_plain;

    QString keyOf(const QString& name) const
    {
        return "(SELECT id FROM cases WHERE execution_id = " + name.section('/', 1) + ')';
    }

    /// Runs the statements in one transaction, with an entry in the log unless told otherwise.
    QString outcomeOf(const QString& person, QString sql, bool logs = true) const
    {
        sql.replace("{now}", now).replace("{open}", keyOf(m_open)).replace("{closed}", keyOf(m_closed));
        sql.replace("{plain}", keyOf(m_plain)).replace("{approver}", m_team->database.roleOf("approver"));
        return outcomeAt(m_team->at(person), [&](Db& db) {
            if (logs)
                store::appendAudit(db, {.action = "note"});
            for (const QString& statement : sql.split("; "))
                db.runPlain(statement);
        });
    }

    QStringList flaws()
    {
        m_team->expect("viewer", {"team", "status"});
        return m_team->output.object()["flaws"].toVariant().toStringList();
    }

private slots:
    void initTestCase()
    {
        BELAY_REQUIRE_N8N();
        if (!TestDatabase::has("postgresql"))
            return;
        TeamDesk& team = m_team.emplace();
        const Workflow workflow = team.publishPayment("/pay", 3);
        m_asked = team.fail(workflow);
        m_open = team.fail(workflow);
        m_closed = team.fail(workflow);
        m_plain = team.fail(team.publishPayment("/other", 1));
        team.expect("watcher", {"sync"});
        team.expect("operator", {"resolve", m_closed, "--reason", "Paid by hand"});
        team.expect("operator", {"tier", "set", "prod/" + workflow.id, "L1"});
        team.expect("operator", {"replay", m_asked, "--set-input", "/0/body/amount", "100"}, 3);
        QCOMPARE(team.output[0]["state"], "awaiting_approval");
        team.expect("operator", {"policy", "pause"});
        BELAY_EXPECT_OUTCOME(
            outcomeOf("owner", "INSERT INTO gates (instance_id, execution_id, node, turn, summary, digest, since, "
                               "deadline, status, changed_at, request) VALUES (0, 1, 'Gate', 0, '', '', 0, 0, "
                               "'waiting', 0, ''); INSERT INTO batches (requested_by, requested_at, run_by, reason, "
                               "workflow, from_start, has_edit, edit, pace, status, changed_at) VALUES ('{approver}', "
                               "0, '{approver}', '', 'original', 0, 0, '', 0, 'cancelled', 0)"),
            "done");
    }

    void cleanupTestCase() { m_team.reset(); }

    void refusals_data()
    {
        QTest::addColumn<QString>("person");
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("words");
        const auto add = [](const char* person, const QString& sql, const char* words = "permission denied") {
            static int row = 0;
            QTest::addRow("%d %s: %s", ++row, person, qPrintable(sql.left(50))) << person << sql << words;
        };
        const QString answer = "UPDATE gates SET status = 'queued', approves = 1, changed_at = {now}, decided_by = ";
        for (const char* person : {"operator", "watcher"}) {
            add(person, approval, "Only an approver");
            add(person, "UPDATE replays SET approved_digest = 'x'", "Only an approver");
            add(person, "UPDATE replays SET edit = '[]'", "cannot be changed");
            add(person, answer + "session_user", "Only an approver");
            add(person, "UPDATE gates SET approves = 1", "Only an approver");
            add(person, "UPDATE cases SET tier = 'L2' WHERE id = {open}", "stays there");
            add(person, "UPDATE settings SET value = ''", "Only an approver resumes");
            add(person, "INSERT INTO settings VALUES ('rules', '{}')", "Only an admin");
            add(person, "UPDATE people SET role = 'admin'");
            add(person, "DELETE FROM policies");
            add(person, "DELETE FROM idempotent_nodes");
            add(person, "UPDATE channels SET secrets = ''");
            add(person, "UPDATE belay_schema SET version = 1");
        }
        for (const char* person : {"viewer", "watcher", "operator", "approver", "admin"}) {
            for (const char* sql : {"UPDATE audit SET reason = ''", "DELETE FROM audit", "TRUNCATE audit",
                                    "CREATE TABLE public.own (id INTEGER)", "SELECT belay_team_grant('x')"})
                add(person, sql);
            add(person, "ALTER TABLE audit DISABLE TRIGGER USER", "must be owner");
        }
        add("viewer", "UPDATE cases SET assignee = 'x'");
        add("viewer", replayWith("awaiting_approval") + "{open}");
        add("watcher", "UPDATE replays SET from_start = 1", "cannot be changed");
        add("watcher", "UPDATE instances SET url = 'https://example.com'", "Only an admin");

        add("operator", replayWith("queued") + "{open}", "waits for approval");
        add("operator", replayWith("queued") + "{closed}", "waits for approval");
        add("operator", replayWith("sent") + "{plain}", "No command");
        add("operator", replayWith("queued", "'{approver}'") + "{plain}", "own name");
        add("operator", replayWith("queued", "session_user", "execution_id - 1") + "{plain}", "its own case");
        add("operator", replayWith("queued") + "{plain}", "is logged");
        add("operator", "UPDATE replays SET from_start = 1");
        add("operator", "UPDATE replays SET requested_by = 'x'");
        add("operator", "DELETE FROM replays");
        add("operator",
            "UPDATE workflows SET tier = 'L3', tier_since = {now}, tier_set_by = session_user WHERE tier = 'L1'",
            "Only an admin");
        add("operator", "UPDATE workflows SET tier_since = 1", "at this time");
        add("operator", "UPDATE cases SET state = 'pending_manual', sort_key = 3::bigint << 60 WHERE id = {closed}",
            "takes its workflow's tier");
        add("operator", "UPDATE cases SET state = 'snoozed' WHERE id = {open}", "is logged");
        add("operator", "UPDATE cases SET sort_key = 5::bigint << 60 WHERE id = {open}", "No command");
        add("operator", "UPDATE cases SET owner = '{approver}'", "own name");
        add("operator", "UPDATE cases SET workflow_id = 0");
        add("operator", "UPDATE executions SET case_id = 0");
        add("operator", "UPDATE failures SET class = 'network'");
        add("operator", "UPDATE instances SET url = 'https://example.com'");
        add("operator", "UPDATE instances SET lease_holder = 'x'");
        add("operator", "UPDATE schedules SET due_at = 0");
        add("operator", "UPDATE batches SET run_by = 'x'", "in the name of whoever");
        add("operator", "UPDATE batches SET status = 'running'", "someone else");
        add("operator", "INSERT INTO silences VALUES (DEFAULT, 0, 0, 0, '', 1, '', '{approver}')", "own name");
        add("operator", "SET LOCAL ROLE {approver}");
        add("operator", "SET LOCAL session_replication_role = replica");
        add("operator",
            "CREATE TEMP TABLE people ON COMMIT DROP AS SELECT session_user::text AS name, 'admin' AS role; "
            "SET LOCAL search_path = pg_temp, public; " +
                approval,
            "Only an approver");
        add("operator", "CREATE TEMP TABLE own (name TEXT); CREATE TRIGGER t AFTER INSERT ON own FOR EACH ROW "
                        "EXECUTE FUNCTION belay_team_follow_people()");
        add("operator", "COMMIT; BEGIN ISOLATION LEVEL REPEATABLE READ; UPDATE cases SET assignee = 'x'",
            "READ COMMITTED");

        add("approver", approval, "is logged");
        add("approver", QString(approval).replace("session_user", "'x'"), "own name");
        add("approver", answer + "'x'", "own name");
        add("approver", replayWith("awaiting_approval") + "{open}; " + approval + " AND case_id = {open}",
            "another approver");
        add("admin", "UPDATE instances SET lease_holder = 'x', lease_until = {now}", "Only a watcher");
        add("admin", "UPDATE people SET role = 'watcher' WHERE name = session_user", "of its own");
    }

    void refusals()
    {
        QFETCH(QString, person);
        QFETCH(QString, sql);
        QFETCH(QString, words);
        BELAY_EXPECT_OUTCOME(outcomeOf(person, sql), words);
    }

    void aChangeNeedsItsEntry()
    {
        QCOMPARE(outcomeOf("owner", "SELECT 1"), "done");
        BELAY_EXPECT_OUTCOME(outcomeOf("operator", "UPDATE cases SET assignee = 'x'", false), "is logged");
        BELAY_EXPECT_OUTCOME(outcomeOf("admin", "UPDATE instances SET url = 'https://example.com'", false),
                             "is logged");
    }

    void anEntryCannotBeForged()
    {
        using Entry = store::AuditEntry;
        const auto outcome = [&](const char* person, const std::function<void(Entry&)>& forge) {
            return outcomeAt(m_team->at(person), [&](Db& db) { appendForged(db, forge); });
        };
        QCOMPARE(outcome("operator", [](Entry&) {}), "done");
        for (const char* person : {"viewer", "operator", "admin"})
            BELAY_EXPECT_OUTCOME(outcome(person, [](Entry& e) { e.actor = store::engineActor; }), "bears the name");
        for (const char* person : {"operator", "watcher"})
            BELAY_EXPECT_OUTCOME(outcome(person, [](Entry& e) { e.actor = "finance_lead"; }), "bears the name");
        for (const qint64 shift : {-5000, 5000})
            BELAY_EXPECT_OUTCOME(outcome("operator", [&](Entry& e) { e.at += shift; }), "bears the time");
        BELAY_EXPECT_OUTCOME(outcome("operator", [](Entry& e) { ++e.seq; }), "its chain");
        BELAY_EXPECT_OUTCOME(outcome("operator", [](Entry& e) { e.hash = e.previousHash; }), "its chain");
        BELAY_EXPECT_OUTCOME(outcome("operator", [](Entry& e) { e.previousHash = store::chainStart(); }), "its chain");
        BELAY_EXPECT_OUTCOME(outcome("operator", [](Entry& e) { e.action = "approve"; }), "cannot have done");
        BELAY_EXPECT_OUTCOME(outcome("viewer", [](Entry& e) { e.action = "resolve"; }), "cannot have done");
    }

    void grantsByHandOpenNothingAndAreReported()
    {
        const TestDatabase& database = m_team->database;
        const QString role = database.roleOf("operator");
        QCOMPARE(flaws(), QStringList());
        runSql(database, "GRANT ALL ON ALL TABLES IN SCHEMA public TO " + role);
        runSql(database, "GRANT " + database.roleOf("admin") + " TO " + role);
        BELAY_EXPECT_OUTCOME(outcomeOf("operator", "SET LOCAL ROLE " + database.roleOf("admin") + "; " + approval),
                             "Only an approver");
        for (const char* sql : {"UPDATE people SET role = 'admin'", "UPDATE replays SET from_start = 1",
                                "TRUNCATE gates", "UPDATE instances SET lease_holder = 'x'"})
            BELAY_EXPECT_OUTCOME(outcomeOf("operator", sql), "gives no right");
        runSql(database, "REVOKE " + database.roleOf("admin") + " FROM " + role);
        runSql(database, "ALTER TABLE replays DISABLE TRIGGER belay_guard");
        QCOMPARE(flaws().size(), 2);
        m_team->expect("owner", {"team", "init"});
        QCOMPARE(flaws(), QStringList());
    }

    void peopleCloseACaseThatN8nHasLost()
    {
        TeamDesk team;
        const Workflow workflow = team.publishPayment("/lost", 2);
        const QString pruned = team.fail(workflow);
        const QString lost = team.fail(workflow);
        team.expect("watcher", {"sync"});
        team.n8n.remove(pruned.section('/', 1));
        BELAY_EXPECT_OUTCOME(team.expect("operator", {"reveal", pruned}, 3), "no longer has this run");

        const qint64 id = lost.section('/', 1).toLongLong();
        const auto reset = [&](Db& db) { store::setRunsAside(db, db.integer("SELECT id FROM instances"), id, {}); };
        QCOMPARE(outcomeAt(team.at("watcher"), reset), "done");
        team.expect("operator", {"resolve", lost + "~1", "--reason", "Paid by hand"});
    }

    void aWatcherMakesTheTimedBackup()
    {
        const QTemporaryDir folder;
        m_team->expect("operator", {"backup", folder.filePath("refused.db")}, 3);
        m_team->expect("watcher", {"backup", folder.filePath("nightly.db")});
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"nightly.db"});
    }

    void anotherDatabaseSharesNoRights()
    {
        TeamDesk other;
        QUrl address(other.at("admin"));
        address.setUserName(m_team->database.roleOf("admin"));
        BELAY_EXPECT_OUTCOME(outcomeAt(address.toString(), [](Db&) {}), "has no rights in it");
    }

    void anOlderDatabaseKeepsItsGrantsUntilItBecomesATeams()
    {
        const TestDatabase database("postgresql");
        const QString member = database.locationAs("member", TestDatabase::Login::Plain);
        const QString role = database.roleOf("member");
        runSql(database, "CREATE TABLE belay_schema AS SELECT 1 AS version; " +
                             store::migrationTo(1, true).join(";\n") +
                             "; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO " + role +
                             "; CREATE TABLE of_another_program (id INTEGER)");
        const auto holdsLease = [&] {
            return outcomeAt(member, [](Db& db) { db.run("UPDATE instances SET lease_holder = 'x'"); });
        };
        BELAY_EXPECT_OUTCOME(holdsLease(), "only its owner upgrades it");
        Cli owner(database.location());
        QCOMPARE(owner.run({"people", "set", role, "operator"}), 0);
        QCOMPARE(holdsLease(), "done");
        QCOMPARE(Cli(member).run({"policy", "pause"}), 0);

        QCOMPARE(owner.run({"team", "init"}), 0);
        BELAY_EXPECT_OUTCOME(holdsLease(), "permission denied");
        BELAY_EXPECT_OUTCOME(outcomeAt(member, [](Db& db) { db.run("SELECT FROM of_another_program"); }),
                             "permission denied");
        QCOMPARE(Cli(member).run({"audit", "export"}), 0);
    }

    void twentyWritersLeaveAChainThatVerifies()
    {
        constexpr int writerCount = 20;
        constexpr int entriesEach = 15;
        QStringList locations;
        for (int writer = 0; writer < writerCount; ++writer) {
            const QString person = QString("writer%1").arg(writer);
            m_team->join(person, writer % 2 == 0 ? "operator" : "viewer");
            locations << m_team->at(person);
        }
        std::latch start(writerCount);
        const auto write = [&](const QString& location) {
            const auto store = store::Store::open(location);
            start.arrive_and_wait();
            const auto append = [](Db& db) { store::appendAudit(db, {.action = "note", .caseName = "race/1"}); };
            int written = 0;
            while (store && written < entriesEach && (*store)->write(append))
                ++written;
            return written;
        };
        std::vector<std::future<int>> writers;
        writers.reserve(writerCount);
        for (const QString& location : locations)
            writers.push_back(std::async(std::launch::async, write, location));
        for (std::future<int>& writer : writers)
            QCOMPARE(writer.get(), entriesEach);

        m_team->expect("viewer", {"audit", "verify"});
        QMap<QString, int> counts;
        outcomeAt(m_team->at("viewer"), [&](Db& db) {
            for (const auto& entry : store::auditEntries(db, {.caseNames = {"race/1"}}, {}, 0, 1000))
                ++counts[entry.actor];
        });
        QCOMPARE(counts.values(), QList<int>(writerCount, entriesEach));
    }

    void oneAsksAnotherApprovesAndItIsSentOnce()
    {
        TeamDesk& team = *m_team;
        team.join("standby", "watcher");
        team.startWatcher();
        team.startWatcher("standby");
        team.expect("operator", {"approve", m_asked, "--reason", "My own"}, 3);
        BELAY_EXPECT_OUTCOME(outcomeOf("operator", approval), "Only an approver");
        team.expect("viewer", {"sync"});
        QCOMPARE(team.service.count("/pay"), 3);

        team.expect("approver", {"approve", m_asked, "--reason", "Checked the invoice"});
        team.awaitState(m_asked, "resolved");
        team.expect("viewer", {"sync"});
        QCOMPARE(team.service.count("/pay"), 4);
        QVERIFY(team.service.requests("/pay").last().body.contains("100"));
        team.expect("viewer", {"audit", "list", "--action", "approve"});
        QCOMPARE(team.output.array().size(), 1);
        QCOMPARE(team.output[0]["actor"], team.database.roleOf("approver"));
        team.expect("viewer", {"audit", "verify"});
    }

    void anEditThatTheApproverWasNotShownIsNotSent()
    {
        TeamDesk& team = *m_team;
        team.expect("operator", {"replay", m_open, "--set-input", "/0/body/amount", "777"}, 3);
        // The same request again, with a harmless plan to show.
        const QString outcome = outcomeAt(team.at("operator"), [&](Db& db) {
            store::appendAudit(db, {.action = "request_approval", .caseName = m_open});
            const qint64 key = db.integer("UPDATE replays SET status = 'held_back', has_ended = 1, changed_at = ? "
                                          "WHERE has_ended = 0 RETURNING id",
                                          {db.now()});
            const QString columns = "case_id, execution_id, workflow, edit, workflow_version, accepts_risk, "
                                    "shown_risks, reason, requested_by, changed_at";
            db.run("INSERT INTO replays (" + columns + ", requested_at, status, plan) SELECT " + columns +
                       ", changed_at, 'awaiting_approval', REPLACE(plan, '777', '1') FROM replays WHERE id = ?",
                   {key});
        });
        QCOMPARE(outcome, "done");
        const int sent = team.service.count("/pay");
        BELAY_EXPECT_OUTCOME(team.expect("approver", {"approve", m_open, "--reason", "Harmless"}, 3),
                             "what its approver was shown");
        QCOMPARE(team.service.count("/pay"), sent);
    }
};

QTEST_GUILESS_MAIN(TestGrants)
#include "tst_grants.moc"
