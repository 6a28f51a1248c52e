#include "models/engine/oneshot.h"
#include "models/engine/rulecommands.h"
#include "models/store/people.h"
#include "models/store/settings.h"
#include "models/store/workflows.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"
#include "tests/views/driving.h"
#include "views/audit/auditscreen.h"
#include "views/connect/connectform.h"
#include "views/settings/settingsscreen.h"
#include "views/workflows/workflowsscreen.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTableView>
#include <QTreeWidget>

using namespace belay;
using namespace belay::testing;
using tables::AuditModel;

class TestScreens : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    std::unique_ptr<TestDatabase> m_database;
    std::unique_ptr<store::Store> m_store;
    std::unique_ptr<tables::Session> m_session;

    void log(int count, const store::NewAuditEntry& entry)
    {
        QVERIFY(m_store->write([&](store::Db& db) {
            for (int i = 0; i < count; ++i)
                store::appendAudit(db, entry);
        }));
    }

    void logTwoCases()
    {
        log(3, {.isByEngine = true, .action = "open", .caseName = "prod/1"});
        log(1, {.action = "note", .caseName = "prod/2", .reason = domain::Redacted::literal("<b>Called</b> the bank")});
    }

    store::WorkflowRow stored(const Workflow& workflow)
    {
        const auto rows = m_store->read(store::workflows).value();
        return *std::ranges::find(rows, workflow.id, &store::WorkflowRow::id);
    }

    static void chooseTier(const QWidget& screen, const QString& tier)
    {
        click(screen, "setTier");
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        const QRect place = menu->actionGeometry(screen.findChild<QAction*>("workflowTier_" + tier));
        QTest::mouseClick(menu, Qt::LeftButton, {}, place.center());
    }

    void syncAndChoose(views::WorkflowsScreen& screen, const LiveN8n& n8n, const Workflow& workflow)
    {
        QVERIFY(m_store->write([&](store::Db& db) {
            store::saveInstance(db, {"prod", n8n.url(), "file:" + n8n.keyFile()});
        }));
        QVERIFY(engine::syncOnce(*m_store, 0, {}, {}));

        screen.resize(1100, 680);
        screen.show();
        type(screen, "workflowSearch", workflow.name);
        QVERIFY(waitForText(screen, "workflowCount", "1 listed"));
        QTest::keyClick(part(screen, "workflowSearch"), Qt::Key_Return);
    }

private slots:
    void initTestCase() { views::installTheme(); }

    void init()
    {
        m_database = std::make_unique<TestDatabase>();
        m_store = store::Store::open(m_database->location()).value();
        m_session = std::make_unique<tables::Session>(m_database->location());
    }

    void cleanup()
    {
        m_session.reset();
        m_store.reset();
    }

    void settingsOpenTheCheckup()
    {
        views::SettingsScreen screen(*m_session);
        screen.show();
        click(screen, "openCheckup");
        QVERIFY(waitForText(screen, "checkupSummary", "Problems: 1."));
        QVERIFY(std::ranges::any_of(screen.findChildren<QLabel*>(),
                                    [](const QLabel* label) { return label->text() == "No instance is connected."; }));
    }

    void theAuditModelPagesAndStaysLive()
    {
        constexpr int total = 2 * AuditModel::pageSize + 7;
        log(total, {.action = "open"});
        AuditModel model(*m_session);
        model.setLive(true);
        QTRY_COMPARE(model.rowCount(), AuditModel::pageSize);

        const QAbstractItemModelTester tester(&model);
        const QPersistentModelIndex newest = model.index(0, AuditModel::Number);
        log(2, {.action = "note"});
        QTRY_VERIFY((model.fetchMore({}), model.rowCount() == total + 2));
        QVERIFY(!model.canFetchMore({}));
        QCOMPARE(newest.row(), 2);
        for (int row = 0; row < model.rowCount(); ++row)
            QCOMPARE(model.entry(row).seq, total + 2 - row);

        model.setFilter({.action = "note"});
        QTRY_COMPARE(model.rowCount(), 2);
        log(1, {.action = "open"});
        log(AuditModel::pageSize + 1, {.action = "note"});
        QTRY_VERIFY((model.fetchMore({}), model.rowCount() == AuditModel::pageSize + 3));
        QCOMPARE(model.entry(0).seq, total + 4 + AuditModel::pageSize);
    }

    void aBareNumberMeansThatCaseOfEachInstance()
    {
        const std::vector<store::Instance> instances{{.settings = {"prod"}}, {.settings = {"test"}}};
        QCOMPARE(tables::caseNamesFor(" #7", instances), QStringList({"#7", "prod/7", "test/7"}));
        QCOMPARE(tables::caseNamesFor("PROD/7", instances), QStringList({"PROD/7", "prod/7"}));
        QCOMPARE(tables::caseNamesFor(" ", instances), QStringList());
    }

    void auditFiltersAndLeadsToTheCase()
    {
        views::AuditScreen screen(*m_session);
        screen.show();
        QVERIFY(waitForText(screen, "emptyTitle", "Nothing is logged"));
        logTwoCases();
        auto* table = part<QTableView>(screen, "auditTable");
        QTRY_COMPARE(table->model()->rowCount(), 4);

        auto* action = part<QComboBox>(screen, "auditAction");
        QTRY_COMPARE(action->count(), 3);
        action->setCurrentText("open");
        QTRY_COMPARE(table->model()->rowCount(), 3);
        type(screen, "auditCase", "prod/2");
        QVERIFY(waitForText(screen, "emptyTitle", "No entry matches"));
        click(screen, "emptyAction");
        QTRY_COMPARE(table->model()->rowCount(), 4);
        part<QComboBox>(screen, "auditPeriod")->setCurrentText("Between dates");
        part<QCheckBox>(screen, "auditPeople")->click();
        type(screen, "auditSearch", "bank");
        QTRY_COMPARE(table->model()->rowCount(), 1);

        table->selectRow(0);
        QVERIFY(textOf(screen, "auditDetails").contains("<b>Called</b> the bank"));
        const QSignalSpy requested(&screen, &views::AuditScreen::caseRequested);
        click(screen, "openCase");
        QCOMPARE(requested.value(0), QVariantList{"prod/2"});
    }

    void auditVerifies()
    {
        logTwoCases();
        views::AuditScreen screen(*m_session);
        screen.show();
        click(screen, "verifyButton");
        QVERIFY(waitForText(screen, "verification", "Head: "));
        click(screen, "verificationAction");
        const auto intact = m_store->read([](store::Db& db) { return store::verifyAudit(db, {}); });
        QCOMPARE(QApplication::clipboard()->text(), intact->head);

        const QString otherHead(64, '7');
        type(screen, "knownHead", otherHead);
        click(screen, "verifyButton");
        const auto cut = m_store->read([&](store::Db& db) { return store::verifyAudit(db, otherHead); });
        QCOMPARE(cut->problem, store::AuditVerification::Problem::TailCut);
        QVERIFY(waitForText(screen, "verification", cut->message));
    }

    void auditExportsWhatTheFiltersLetThrough()
    {
        logTwoCases();
        views::AuditScreen screen(*m_session);
        screen.show();
        part<QCheckBox>(screen, "auditPeople")->click();
        const auto exportTo = [&](const QString& path) {
            screen.findChild<QAction*>("export_jsonl")->trigger();
            QFileDialog* dialog = screen.findChildren<QFileDialog*>().back();
            emit dialog->fileSelected(path);
            dialog->close();
        };
        exportTo(m_home.file("log.jsonl"));
        QVERIFY(waitForText(screen, "exportNotice", "Exported 1 entry"));
        QFile file(m_home.file("log.jsonl"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(file.readLine().contains("prod/2") && file.atEnd());

        exportTo(m_home.file("no such folder/log.jsonl"));
        QVERIFY(waitForText(screen, "exportNotice", "Cannot write"));
    }

    void rulesAreCheckedTriedAndSaved()
    {
        views::SettingsScreen screen(*m_session);
        screen.show();
        auto* rules = part<QPlainTextEdit>(screen, "rules");
        QTRY_VERIFY(rules->isEnabled());
        rules->setPlainText("{\n\"redaction\": [,]}");
        QVERIFY(waitForText(screen, "rulesNotice", "line 2"));
        rules->setPlainText("{\"errors\": [{\"klass\": \"auth\"}]}");
        QVERIFY(waitForText(screen, "rulesNotice", "errors[0]"));

        const QString document = "{\"redaction\": [{\"pattern\": \"BADGE-[0-9]+\", \"label\": \"badge\"}]}";
        rules->setPlainText(document);
        part<QPlainTextEdit>(screen, "sample")->setPlainText("Door opened by BADGE-4471");
        QVERIFY(waitForText(screen, "redactedSample", "Door opened by [masked: badge]"));
        click(screen, "saveRules");
        QVERIFY(waitForText(screen, "rulesNotice", "Saved"));
        QCOMPARE(m_store->read(store::userRules).value(), document);

        rules->setPlainText("{}");
        QVERIFY(engine::setUserRules(*m_store, "{\"errors\": []}"));
        QVERIFY(waitForText(screen, "rulesConflict", "changed meanwhile"));
        QCOMPARE(rules->toPlainText(), "{}");
        click(screen, "revertRules");
        QCOMPARE(rules->toPlainText(), "{\"errors\": []}");
        QVERIFY(!shows(screen, "rulesConflict"));
    }

    void connectNamesTheCauseAndShowsWarnings()
    {
        BELAY_REQUIRE_N8N();
        const LiveN8n n8n;
        views::ConnectForm form(*m_session);
        form.show();
        const QSignalSpy connected(&form, &views::ConnectForm::connected);
        type(form, "address", n8n.url() + "/home/workflows");
        type(form, "apiKey", "wrong");
        QCOMPARE(part<QLineEdit>(form, "apiKey")->echoMode(), QLineEdit::Password);
        click(form, "connectButton");
        readyButton(form, "connectButton");
        QVERIFY2(textOf(form, "connectNotice").contains("key"), qPrintable(textOf(form, "connectNotice")));

        part<QComboBox>(form, "keySource")->setCurrentText("From a file");
        QCOMPARE(textOf(form, "apiKey"), "");
        type(form, "apiKey", n8n.keyFile(LiveN8n::Key::ReadOnly));
        click(form, "showAdvanced");
        type(form, "caFile", m_home.file("missing.pem"));
        click(form, "connectButton");
        QVERIFY(waitForText(form, "connectNotice", "Cannot read"));
        QVERIFY(m_store->read(store::instances)->empty());

        part<QLineEdit>(form, "caFile")->clear();
        click(form, "connectButton");
        // 1.x lists no scopes, so there is nothing to warn of.
        if (!LiveN8n::isSeries1()) {
            QVERIFY(waitForText(form, "connectNotice", "Connected to " + n8n.url()));
            QCOMPARE(connected.size(), 0);
            click(form, "connectButton");
        }
        QTRY_COMPARE(connected.size(), 1);
    }

    void connectCanBeCancelled()
    {
        BELAY_REQUIRE_N8N();
        const StandIn silent;
        silent.script("/api/v1/executions", {{.hold = true}});
        views::ConnectForm form(*m_session);
        form.show();
        type(form, "address", silent.url());
        type(form, "apiKey", "any");
        click(form, "connectButton");
        QVERIFY(silent.waitForRequests("/api/v1/executions"));
        QVERIFY(!part(form, "connectButton")->isEnabled());
        click(form, "connectNoticeAction");
        QVERIFY(part(form, "connectButton")->isEnabled() && !shows(form, "connectNotice"));
        silent.release("/api/v1/executions");
    }

    void anInstanceIsAddedTestedChangedAndRemoved()
    {
        BELAY_REQUIRE_N8N();
        const LiveN8n n8n;
        views::SettingsScreen screen(*m_session);
        screen.show();
        click(screen, "addInstance");
        type(screen, "address", n8n.url());
        type(screen, "apiKey", QString::fromLatin1(n8n.key()));
        click(screen, "connectButton");
        click(screen, "testInstance");
        QVERIFY(waitForText(screen, "instanceNotice", "accepts the key"));

        qputenv("BELAY_TEST_KEY", n8n.key());
        click(screen, "editInstance");
        part<QComboBox>(screen, "keySource")->setCurrentText("From a variable");
        type(screen, "apiKey", "BELAY_TEST_KEY");
        click(screen, "connectButton");
        QVERIFY(waitForText(screen, "instanceSecrets", "BELAY_TEST_KEY"));

        click(screen, "removeInstance");
        click(screen, "confirmRemoval");
        QTRY_VERIFY(!shows(screen, "instance prod"));
        QVERIFY(m_store->read(store::instances)->empty());
    }

    void setsTiersInBulkAndPicksAKey()
    {
        BELAY_REQUIRE_N8N();
        using domain::Tier;
        LiveN8n n8n;
        const StandIn service;
        const QString team = uniqueName();
        const Workflow pay =
            n8n.publish({team + " a <b>pay</b>", {node::httpRequest("Pay", {"POST", service.url("/pay")})}});
        const Workflow ship = n8n.publish({.name = team + " b ship"});
        const Workflow other = n8n.publish({});
        n8n.run(pay, {{"order", 1042}, {"email", "buyer@example.com"}});
        QVERIFY(m_store->write([&](store::Db& db) {
            store::saveInstance(db, {"prod", n8n.url(), "file:" + n8n.keyFile()});
        }));
        QVERIFY(engine::syncOnce(*m_store, 0, {}, {}));

        views::WorkflowsScreen screen(*m_session);
        screen.resize(1100, 680);
        screen.show();
        auto* table = part<QTableView>(screen, "workflowTable");
        const QAbstractItemModelTester tester(table->model());
        type(screen, "workflowSearch", team);
        QVERIFY(waitForText(screen, "workflowCount", "2 listed, 2 without a tier"));
        QTest::keyClick(table, Qt::Key_A, Qt::ControlModifier);
        chooseTier(screen, "L2");
        QTRY_COMPARE(textOf(screen, "workflowCount"), "2 listed");
        QCOMPARE(stored(pay).tier, Tier::L2);
        QCOMPARE(stored(ship).tier, Tier::L2);
        QCOMPARE(stored(other).tier, Tier::Unassigned);
        chooseTier(screen, "L4");
        giveReason(screen, "Only drafts");
        QTRY_COMPARE(stored(ship).tier, Tier::L4);

        click(screen, "setOwner");
        QLineEdit* owner = part(screen, "ownerDialog")->findChild<QComboBox*>()->lineEdit();
        QTest::keyClicks(owner, "Finance");
        QTest::keyClick(owner, Qt::Key_Return);
        QTRY_COMPARE(stored(ship).owner, "Finance");

        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(0, 0)).center());
        QVERIFY(waitForText(screen, "workflowName", "<b>pay</b>"));
        click(screen, "setKey");
        auto* fields = part<QTreeView>(screen, "keyFields");
        const auto rowNamed = [&](const QString& name) {
            const QAbstractItemModel& model = *fields->model();
            return model.match(model.index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchRecursive).value(0);
        };
        QVERIFY(waitUntil([&] { return rowNamed("order").isValid(); }, "the fields of a run"));
        QVERIFY(rowNamed("email").siblingAtColumn(1).data().toString().startsWith("[masked"));
        QVERIFY(!part(screen, "useKey")->isEnabled());
        QTest::mouseClick(fields->viewport(), Qt::LeftButton, {}, fields->visualRect(rowNamed("order")).center());
        click(screen, "useKey");
        QVERIFY(waitForText(screen, "workflowFacts", "/body/order in Trigger"));
        QVERIFY(!stored(ship).businessKey.isSet());

        part<QTabWidget>(screen, "workflowTabs")->setCurrentIndex(1);
        click(screen, "declareIdempotent");
        giveReason(screen, "The bank drops a repeat");
        QVERIFY(waitForText(screen, "nodeDescription", "The bank drops a repeat"));

        QVERIFY(m_store->write([](store::Db& db) { store::savePerson(db, {"someone else", domain::Role::Admin}); }));
        log(1, {.action = "role_set"});
        QTRY_VERIFY(!part(screen, "setTier")->isEnabled() && !shows(screen, "withdrawIdempotent"));
    }

    void takesASuggestedGuardAndSetsARule()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const Workflow rows = n8n.publish({uniqueName(), {node::splitOut("Rows", "body.rows")}});
        for (int run = 0; run < 5; ++run)
            n8n.run(rows, {{"rows", run < 3 ? QJsonArray{1} : QJsonArray()}});
        views::WorkflowsScreen screen(*m_session);
        syncAndChoose(screen, n8n, rows);
        part<QTabWidget>(screen, "workflowTabs")->setCurrentIndex(2);
        click(screen, "suggestGuards");
        auto* list = part<QListWidget>(screen, "guardList");
        const auto lists = [&](const QString& words) { return !list->findItems(words, Qt::MatchContains).isEmpty(); };
        QTRY_VERIFY(lists("none in the last 2"));
        list->setCurrentRow(0);
        click(screen, "changeGuard");
        click(screen, "saveGuard");
        QTRY_VERIFY(lists("3 runs in a row") && !lists("Suggested") && !shows(screen, "guardDialog"));

        click(screen, "addGuard");
        QTRY_COMPARE(part<QComboBox>(screen, "guardNode")->count(), 2);
        part<QComboBox>(screen, "guardKind")->setCurrentIndex(2);
        type(screen, "guardField", "/total");
        click(screen, "saveGuard");
        QVERIFY(waitForText(screen, "guardRefusal", "asks nothing"));
        type(screen, "guardMin", "0.5");
        click(screen, "saveGuard");
        QTRY_VERIFY(lists("/total is at least 0.5"));
        list->setCurrentRow(0);
        click(screen, "removeGuard");
        QTRY_VERIFY(lists("Suggested") && !lists("3 runs in a row"));
        part<QCheckBox>(screen, "hiddenErrors")->click();
        QTRY_COMPARE(m_store->read([](store::Db& db) { return db.integer("SELECT COUNT(*) FROM guards"); }).value(), 2);
    }

    void mendsFindingsAndChecksTheClipboard()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const Workflow pay =
            n8n.publish({uniqueName(), {node::httpRequest("Pay", {"POST", "https://bank.example.com/payments"})}});
        views::WorkflowsScreen screen(*m_session);
        syncAndChoose(screen, n8n, pay);
        QVERIFY(waitForText(screen, "takeSuggestedTier", "L1"));
        chooseTier(screen, "L4");
        click(screen, "raiseTier");
        QVERIFY(waitForText(screen, "mendGate", "Pay"));
        QCOMPARE(stored(pay).tier, domain::Tier::L1);
        QVERIFY(!shows(screen, "finding_tier_too_low"));

        QGuiApplication::clipboard()->setText(QJsonDocument(pay.definition()).toJson());
        click(screen, "checkClipboard");
        QVERIFY(waitForText(screen, "checkSummary", "1 workflow checked."));
        QTRY_VERIFY(shows(*part(screen, "checkDialog"), "finding_no_timeout"));
        QVERIFY(!shows(*part(screen, "checkDialog"), "finding_no_owner"));
    }

    void registersPeople()
    {
        views::SettingsScreen screen(*m_session);
        screen.show();
        QVERIFY(waitForText(screen, "ownRole", "Nobody is registered"));
        const auto setRole = [&](const QString& name, const QString& role) {
            type(screen, "personName", name);
            part<QComboBox>(screen, "personRole")->setCurrentText(role);
            click(screen, "savePerson");
        };
        setRole(m_store->user(), "viewer");
        QVERIFY(waitForText(screen, "peopleNotice", "without an admin"));
        setRole("lead", "admin");
        QTRY_COMPARE(part<QTreeWidget>(screen, "peopleList")->topLevelItemCount(), 2);
        setRole(m_store->user(), "operator");
        QVERIFY(waitForText(screen, "ownRole", "Your role is operator"));
        QTRY_VERIFY(!shows(screen, "savePerson") && !shows(screen, "addInstance"));
    }
};

QTEST_MAIN(TestScreens)
#include "tst_screens.moc"
