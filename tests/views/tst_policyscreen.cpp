#include "models/engine/auto/breakers.h"
#include "models/engine/instancecommands.h"
#include "models/engine/policy/policycommands.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/audit.h"
#include "models/store/people.h"
#include "models/tables/policydraft.h"
#include "models/tables/rulefields.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"
#include "tests/views/driving.h"
#include "views/plan/diffview.h"
#include "views/policy/tiertable.h"
#include "views/policy/timeline.h"
#include "views/shell/mainwindow.h"

#include <QComboBox>
#include <QFileDialog>
#include <QListWidget>
#include <QMenu>
#include <QRadioButton>
#include <QRandomGenerator>

using namespace belay;
using namespace belay::testing;
using domain::Policy;
using domain::Tier;
using views::TierTable;

class TestPolicyScreen : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    std::unique_ptr<TestDatabase> m_database;
    std::unique_ptr<store::Store> m_store;
    std::unique_ptr<tables::Session> m_session;
    std::unique_ptr<views::MainWindow> m_window;

    QWidget& window() const { return *m_window; }
    tables::PolicyDraft& draft() const { return *m_window->findChild<tables::PolicyDraft*>(); }
    store::PolicyVersion saved() const { return m_store->read(store::currentPolicy).value(); }

    std::vector<store::AuditEntry> logged(const store::AuditFilter& filter) const
    {
        return m_store
            ->read(
                [&](store::Db& db) { return store::auditEntries(db, filter, store::AuditOrder::OldestFirst, 0, 100); })
            .value();
    }

    void saveElsewhere(const std::function<void(Policy&)>& change) const
    {
        store::PolicyVersion version = saved();
        change(version.policy);
        QVERIFY(engine::savePolicy(*m_store, version.policy, version.number, "<b>From</b> another desk"));
    }

    void addWorkflow(const QString& id, Tier tier) const
    {
        QVERIFY(m_store->write([&](store::Db& db) {
            const qint64 key = store::workflowKey(db, store::saveInstance(db, {.name = "prod"}), id);
            store::nameWorkflow(db, key, domain::Redacted::literal("Orders"), 1);
            store::saveTier(db, key, tier, db.user());
            store::appendAudit(db, {.action = "tier_set"});
        }));
        QTRY_COMPARE(draft().workflows().size(), 1U);
    }

    void clickCell(int row, int column) const
    {
        auto* table = part<TierTable>(window(), "tierTable");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualItemRect(table->item(row, column)).center());
    }

    QString cell(int row, int column) const
    {
        return part<TierTable>(window(), "tierTable")->item(row, column)->text();
    }

    void enter(const QString& field, const QString& text) const
    {
        type(window(), field, text);
        QTest::keyClick(part(window(), field), Qt::Key_Return);
    }

    /// In small steps, to where the axis showed that time when the point was taken hold of.
    void drag(int retry, qint64 toMs) const
    {
        QCoreApplication::processEvents();
        const auto* timeline = part<views::Timeline>(window(), "timeline");
        const QWidget* point = part(window(), QString("retryPoint%1").arg(retry));
        const QPoint from = point->mapTo(m_window.get(), QPoint(point->width() / 2, point->height() / 2));
        const int end = timeline->xOf(toMs);
        const QPoint to(timeline->mapTo(m_window.get(), QPoint(end, 0)).x(), from.y());
        QTest::mousePress(m_window->windowHandle(), Qt::LeftButton, {}, from);
        for (int step = 1; step <= 10; ++step)
            QTest::mouseMove(m_window->windowHandle(), from + (to - from) * step / 10);
        QCOMPARE(timeline->xOf(toMs), end);
        QTest::mouseRelease(m_window->windowHandle(), Qt::LeftButton, {}, to);
    }

    static void pick(const QString& text)
    {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find(actions, text, &QAction::text);
        QVERIFY(found != actions.end());
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
    }

    void confirmSave(const QString& reason) const
    {
        type(window(), "reason", reason);
        click(window(), "confirmButton");
        QVERIFY(waitForText(window(), "policyOutcome", "is saved"));
    }

    void chooseFile(const QString& button, const QString& path) const
    {
        click(window(), button);
        QTRY_VERIFY(QApplication::activeModalWidget());
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        part<QLineEdit>(*dialog, "fileNameEdit")->setText(path);
        static_cast<QDialog*>(dialog)->accept();
    }

    bool connectTo(const LiveN8n& n8n) const
    {
        m_session->startEngine();
        return engine::saveInstance(*m_store, {.name = "prod", .address = n8n.url(), .key = n8n.key()},
                                    engine::SaveAs::New)
            .has_value();
    }

private slots:
    void initTestCase() { views::installTheme(); }

    void init()
    {
        m_database = std::make_unique<TestDatabase>();
        m_store = store::Store::open(m_database->location()).value();
        m_session = std::make_unique<tables::Session>(m_database->location());
        m_window = std::make_unique<views::MainWindow>(*m_session);
        m_window->resize(1280, 720);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
        click(window(), "policyButton");
        QVERIFY(waitUntil([&] { return m_session->isOpen() && draft().isEditable(); }, "the policy"));
    }

    void cleanup()
    {
        m_window.reset();
        m_session.reset();
        m_store.reset();
    }

    void theNextFailureFollowsADraggedSchedule()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        service.script("/stock", {{.status = 429}, {}});
        const Workflow workflow =
            n8n.publish({.name = "Stock", .nodes = {node::httpRequest("Call", {"GET", service.url("/stock")})}});
        QVERIFY(connectTo(n8n));
        QVERIFY(engine::setTier(*m_store, "prod", workflow.id, Tier::L3));

        clickCell(2, TierTable::Name);
        drag(1, 8000);
        QCOMPARE(cell(2, TierTable::Retries), "3 × · 8 s, 16 s, 32 s");
        click(window(), "saveButton");
        confirmSave("The service needs longer");
        const auto entries = logged({.action = "policy_saved"});
        QCOMPARE(entries.size(), 1U);
        QCOMPARE(entries[0].before, "version 0\nL3 /retries/first_wait: \"2s\"");
        QCOMPARE(entries[0].after, "version 1\nL3 /retries/first_wait: \"8s\"");
        QCOMPARE(entries[0].reason, "The service needs longer");

        const qint64 firedAt = QDateTime::currentMSecsSinceEpoch();
        const QStringList name{"prod/" + n8n.fire(workflow)};
        QVERIFY(
            waitUntil([&] { return !logged({.action = "replay_succeeded", .caseNames = name}).empty(); }, "the retry"));
        QCOMPARE(service.count("/stock"), 2);
        QVERIFY(logged({.action = "retry_due", .caseNames = name}).at(0).at >= firedAt + 8000);

        // The next day's rerun counts as one.
        QVERIFY(waitForText(window(), "saved.retries", "4"));
        enter("retries.count", "5");
        QCOMPARE(textOf(window(), "edited.retries"), "6");
        QCOMPARE(textOf(window(), "saved.retries"), "4");
    }

    void aTierThatIsTooLowIsRaised()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow =
            n8n.publish({.name = "Billing", .nodes = {node::httpRequest("Pay", {"POST", service.url("/payments")})}});
        QVERIFY(connectTo(n8n));
        QVERIFY(engine::setTier(*m_store, "prod", workflow.id, Tier::L4));
        QVERIFY(waitForText(window(), "lowTiersDetail", "moves money"));
        click(window(), "raiseTier");
        giveReason(window(), "It takes money");
        QVERIFY(waitUntil([&] { return draft().targetFor("prod/" + workflow.id).tier == Tier::L1; }, "the new tier"));
    }

    void aDragIsOneStepAndKeysMoveAPoint()
    {
        QCOMPARE(m_window->size(), QSize(1280, 720));
        drag(2, 10'000);
        QCOMPARE(textOf(window(), "retries.factor"), "4");
        QCOMPARE(textOf(window(), "policyVersion"), "the default · 1 unsaved change");
        QTest::keyClick(part(window(), "retryPoint1"), Qt::Key_Right);
        QCOMPARE(cell(1, TierTable::Retries), "2 × · 3 s, 12 s");

        clickCell(3, TierTable::Name);
        part(window(), "retries.count")->setFocus();
        for (int step = 0; step < 2; ++step)
            QTest::keyClick(m_window->windowHandle(), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!draft().isChanged() && !draft().canUndo());
        QCOMPARE(draft().target().tier, Tier::L2);
        click(window(), "redoButton");
        QCOMPARE(cell(1, TierTable::Retries), "2 × · 2 s, 8 s");
    }

    void problemsStandAtTheirFieldAndStopTheSave()
    {
        enter("retries.first_wait", "5 sx");
        QVERIFY(textOf(window(), "fieldProblems").contains("First wait: Write a time"));
        QVERIFY(!draft().isChanged());
        click(window(), "saveButton");
        QVERIFY(!shows(window(), "reviewDialog"));

        enter("retries.first_wait", "1.5 minutes");
        QCOMPARE(textOf(window(), "retries.first_wait"), "1 min 30 s");
        QVERIFY(textOf(window(), "fieldProblems").contains("Longest wait: It is shorter"));
        clickCell(0, TierTable::Name);
        QVERIFY(textOf(window(), "whyNoRetries").contains("never retried"));
        QVERIFY(!shows(window(), "retries.count") && !shows(window(), "addFallback") &&
                !shows(window(), "last_resort"));
        click(window(), "saveButton");
        QVERIFY(!shows(window(), "reviewDialog"));
        QVERIFY(part(window(), "retries.cap")->hasFocus());
        click(window(), "revertButton");
        QVERIFY(!draft().isChanged() && !shows(window(), "fieldProblems"));
    }

    void cellsClassesAndFallbacksAreEdited()
    {
        clickCell(1, TierTable::Respond);
        QTest::keyClick(part(window(), "tierTable"), Qt::Key_Return);
        enter("cellEditor", "2 hours");
        QTRY_COMPARE(cell(1, TierTable::Respond), "2 h");
        click(window(), "classes.timeout");
        pick("Never retry it");
        click(window(), "classes.network");
        pick("Once");

        click(window(), "addFallback");
        type(window(), "fallbackModel", "small-model");
        click(window(), "confirmButton");
        click(window(), "addFallback");
        part<QRadioButton>(window(), "fallbackIsEdit")->click();
        type(window(), "fallbackName", "Wait longer");
        type(window(), "stepNode", "Call");
        type(window(), "stepPointer", "options/timeout");
        type(window(), "stepValue", "60000");
        click(window(), "confirmButton");
        QVERIFY(textOf(window(), "dialogNotice").contains("options/timeout"));
        type(window(), "stepPointer", "/options/timeout");
        click(window(), "confirmButton");
        click(window(), "fallback2");
        pick("Try it earlier");
        click(window(), "saveButton");
        confirmSave("All of it");

        Policy expected = domain::defaultPolicy();
        domain::TierRule& rule = expected.tiers[Tier::L2];
        rule.respondWithinMs = 7'200'000;
        rule.budgets.erase(domain::ErrorClass::Timeout);
        rule.budgets[domain::ErrorClass::Network] = 1;
        rule.fallbacks = {{"Wait longer", {}, {{domain::EditStep::Kind::Set, "Call", "/options/timeout", "60000"}}},
                          {"small-model", "small-model"}};
        QVERIFY(saved().policy == expected);
    }

    void anOverrideShowsWhatDiffers()
    {
        addWorkflow("w1", Tier::L3);
        click(window(), "addOverride");
        click(window(), "confirmButton");
        enter("retries.count", "5");
        enter("timeouts.flow", "10 min");
        QVERIFY(shows(window(), "reset.retries.count") && !shows(window(), "reset.retries.factor"));
        const auto* list = part<QListWidget>(window(), "overrides");
        QTRY_VERIFY(list->count() == 1 && list->item(0)->text().endsWith("Retries: 5 · Flow timeout: 10 min"));
        click(window(), "reset.retries.count");
        QCOMPARE(draft().policy().overrides.at("prod/w1"), "{\"timeouts\":{\"flow\":\"10min\"}}");
        QVERIFY(draft().policy().tiers == domain::defaultPolicy().tiers);
        click(window(), "removeOverride");
        QVERIFY(!draft().isChanged());
    }

    void editsAreCarriedOverAnotherPersonsSave()
    {
        saveElsewhere([](Policy& policy) { policy.retriesPerMinute = 30; });
        QVERIFY(waitForText(window(), "retries_per_minute", "30"));
        enter("retries.count", "4");
        enter("retries.factor", "3");
        saveElsewhere([](Policy& policy) {
            policy.tiers[Tier::L2].retries.count = 1;
            policy.tiers[Tier::L2].retries.capMs = 120'000;
        });
        QVERIFY(waitForText(window(), "policyState", "saved version 2"));
        QCOMPARE(textOf(window(), "retries.count"), "4");
        click(window(), "policyStateAction");
        QVERIFY(textOf(window(), "reviewClash").contains("You both changed tiers.L2.retries.count."));
        click(window(), "confirmButton");
        QCOMPARE(saved().number, 2);
        QVERIFY(part<views::DiffView>(window(), "myChanges")->wholeText().contains("- 1\n+ 4"));
        outwaitDoubleClick();
        confirmSave("Mine too");
        const domain::RetrySchedule retries = saved().policy.tiers.at(Tier::L2).retries;
        QVERIFY(retries.count == 4 && retries.factor == 3 && retries.capMs == 120'000);

        click(window(), "historyButton");
        auto* versions = part<QListWidget>(window(), "versions");
        QTRY_COMPARE(versions->count(), 4);
        versions->setCurrentRow(3);
        click(window(), "confirmButton");
        confirmSave("Back to the default");
        QCOMPARE(saved().number, 4);
        QVERIFY(saved().policy == domain::defaultPolicy());
    }

    void aMergeKeepsEachSidesFields()
    {
        const QList<std::pair<QString, QString>> edits{
            {"retries.count", "4"},    {"retries.first_wait", "7 s"},        {"retries.jitter", "full"},
            {"classes.quota", "1"},    {"classes.timeout", "none"},          {"last_resort", "dead_letter"},
            {"timeouts.flow", "none"}, {"stricter_instruction", "JSON only"}};
        QRandomGenerator random(4);
        for (int round = 0; round < 40; ++round) {
            std::array<Policy, 3> sides{domain::defaultPolicy(), domain::defaultPolicy(), domain::defaultPolicy()};
            for (const auto& [key, value] : edits) {
                const bool isOverride = random.bounded(2) == 0;
                for (const int side : {random.bounded(2), random.bounded(2), 2}) {
                    domain::TierRule rule = sides.at(side).ruleFor(Tier::L3, "prod/w");
                    QVERIFY(tables::ruleField(key).read(isOverride ? rule : sides.at(side).tiers[Tier::L2], value));
                    sides.at(side).setOverride(Tier::L3, "prod/w", rule);
                }
            }
            const tables::MergedPolicy both =
                tables::mergePolicies(domain::defaultPolicy(), sides[0], sides[1]).value();
            QVERIFY(both.policy == sides[2]);
            QCOMPARE(both.clashes, QStringList());
        }
    }

    void aFileIsExportedAndImported()
    {
        const QString path = m_home.file("policy.json");
        enter("retries.count", "4");
        chooseFile("exportButton", path);
        QVERIFY(waitForText(window(), "policyOutcome", "Exported"));
        click(window(), "revertButton");
        chooseFile("importButton", path);
        QVERIFY(waitForText(window(), "retries.count", "4"));

        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write("{\"tiers\": {\"L3\": {\"retries\": {\"first_wait\": \"soon\"}}}}");
        file.close();
        chooseFile("importButton", path);
        QVERIFY(waitForText(window(), "policyOutcome", "tiers.L3.retries.first_wait"));
        QCOMPARE(textOf(window(), "retries.count"), "4");
    }

    void editsOutliveTheScreenAndClosingAsks()
    {
        enter("retries.count", "4");
        click(window(), "auditButton");
        QVERIFY(!m_window->close());
        click(window(), "cancelButton");
        click(window(), "policyButton");
        QCOMPARE(textOf(window(), "retries.count"), "4");
        QVERIFY(!m_window->close());
        click(window(), "confirmButton");
        QVERIFY(!m_window->isVisible());
    }

    void aPauseShowsOnEveryScreenAndABreakerIsForced()
    {
        click(window(), "pauseButton");
        giveReason(window(), "Maintenance");
        click(window(), "auditButton");
        QVERIFY(waitForText(window(), "pauseSign", "paused by " + m_store->user()));
        click(window(), "pauseSign");
        giveReason(window(), "Done");
        QTRY_VERIFY(!shows(window(), "pauseSign"));
        QCOMPARE(logged({.action = "policy_resumed"}).size(), 1U);

        click(window(), "policyButton");
        addWorkflow("w1", Tier::L3);
        QVERIFY(engine::forceBreaker(*m_store, {"prod", "w1"}, "Call", store::BreakerMode::ForcedOpen, "It is down"));
        QVERIFY(waitForText(window(), "breakersDetail", "Forced open"));
        click(window(), "forceClosed");
        giveReason(window(), "It is back");
        QVERIFY(waitForText(window(), "breakersDetail", "Forced closed"));
        click(window(), "breakerAuto");
        giveReason(window(), "As usual");
        QTRY_VERIFY(!shows(window(), "breakersDetail"));
    }

    void aViewerOnlyReads()
    {
        QVERIFY(m_store->write([](store::Db& db) {
            store::savePerson(db, {"someone else", domain::Role::Admin});
            store::appendAudit(db, {.action = "note"});
        }));
        QVERIFY(waitForText(window(), "policyState", "you have the role viewer"));
        drag(1, 5000);
        enter("retries.count", "4");
        QVERIFY(!draft().isChanged());
        QCOMPARE(textOf(window(), "retries.count"), "2");
        QTRY_VERIFY(!part(window(), "pauseButton")->isEnabled());
        QVERIFY(!part(window(), "importButton")->isEnabled() && part(window(), "exportButton")->isEnabled());
    }
};

QTEST_MAIN(TestPolicyScreen)
#include "tst_policyscreen.moc"
