#include "models/engine/casecommands.h"
#include "models/engine/casefile.h"
#include "models/engine/instancecommands.h"
#include "models/engine/peoplecommands.h"
#include "models/engine/replaycommands.h"
#include "models/engine/rulecommands.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/secrets/secrets.h"
#include "models/store/people.h"
#include "models/store/workflows.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"
#include "tests/views/driving.h"
#include "views/case/casepane.h"
#include "views/case/inspector.h"
#include "views/case/rungraph.h"
#include "views/case/textpager.h"
#include "views/fixes/changedialog.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>
#include <QTabBar>
#include <QTreeView>

using namespace belay;
using namespace belay::testing;
using views::Inspector;

namespace {

const QString email = "buyer.name@shop.example";

QString allText(const QAbstractItemModel& model, const QModelIndex& parent = {})
{
    QString text;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex key = model.index(row, 0, parent);
        text += key.data().toString() + '=' + key.siblingAtColumn(1).data().toString() + '\n' + allText(model, key);
    }
    return text;
}

} // namespace

class TestCasePane : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    TestDatabase m_database;
    LiveN8n m_n8n;
    std::unique_ptr<store::Store> m_store;
    std::unique_ptr<tables::Session> m_session;
    std::unique_ptr<QWidget> m_window;
    views::CasePane* m_pane = nullptr;

    /// Waits for it.
    store::CaseRow caseOfRun(const QString& execution)
    {
        const domain::RunId id{"prod", execution.toLongLong()};
        const auto find = [&] { return m_store->read([&](store::Db& db) { return store::caseOf(db, id); }); };
        waitUntil([&] { return find().has_value(); }, "the case " + id.toString());
        return find().value();
    }

    store::CaseRow caseOf(const Workflow& workflow, const QJsonObject& body = {})
    {
        return caseOfRun(m_n8n.run(workflow, body).id);
    }

    void open(const store::CaseRow& row)
    {
        m_pane->showCase(row.key);
        waitForText(*m_pane, "caseFacts", row.id.toString() + ' ');
    }

    store::CaseRow openLookupFailure(const StandIn& service, const QJsonObject& body = {})
    {
        service.script("/stock", {{.status = 503}});
        const Workflow workflow =
            m_n8n.publish({.nodes = {node::httpRequest("Record", {"POST", service.url("/orders")}),
                                     node::httpRequest("Look up", {"GET", service.url("/stock")})}});
        store::CaseRow row = caseOf(workflow, body);
        open(row);
        return row;
    }

    void showTab(Inspector::Tab tab) { part<QTabBar>(*m_pane, "caseTabs")->setCurrentIndex(tab); }
    QString treeText(const QString& name) { return allText(*part<QTreeView>(*m_pane, name)->model()); }

    void chooseNode(int node)
    {
        auto* graph = part<views::RunGraph>(*m_pane, "runGraph");
        QTest::mouseClick(graph->viewport(), Qt::LeftButton, {}, graph->nodeRect(node).center());
    }

private slots:
    void initTestCase()
    {
        BELAY_REQUIRE_N8N();
        views::installTheme();
        m_store = store::Store::open(m_database.location()).value();
        QVERIFY(engine::saveInstance(*m_store, {"prod", m_n8n.url(), secrets::fromFile(m_n8n.keyFile())},
                                     engine::SaveAs::New));
        m_session = std::make_unique<tables::Session>(m_database.location());
        m_session->startEngine();
    }

    void init()
    {
        m_window = std::make_unique<QWidget>();
        m_pane = new views::CasePane(*m_session);
        auto* column = new QVBoxLayout(m_window.get());
        column->setContentsMargins({});
        column->addWidget(m_pane);
        // What a window of 1280 by 720 leaves it.
        m_window->resize(680, 690);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }

    void cleanup() { m_window.reset(); }

    void answersWithoutAClick()
    {
        const StandIn service;
        openLookupFailure(service);
        QCOMPARE(textOf(*m_pane, "caseTitle"), "Test workflow › Look up");
        QCOMPARE(textOf(*m_pane, "errorClass"), "upstream");
        QVERIFY(!textOf(*m_pane, "errorAdvice").isEmpty());
        QVERIFY(textOf(*m_pane, "verdictHeadline").contains("Safe"));
        QVERIFY(textOf(*m_pane, "writesDone").endsWith("written by Record"));
        QVERIFY(textOf(*m_pane, "nodeName").startsWith("Look up"));
        QTRY_COMPARE(m_pane->findChild<QScrollArea*>()->verticalScrollBar()->maximum(), 0);
        QCOMPARE(m_window->size(), QSize(680, 690));

        showTab(Inspector::ErrorTab);
        QTRY_VERIFY(treeText("errorTree").contains("503"));
        QTest::keyClick(part(*m_pane, "runGraph"), Qt::Key_Left);
        QVERIFY(textOf(*m_pane, "nodeName").startsWith("Record"));
        QCOMPARE(treeText("errorTree"), "");
        showTab(Inspector::Parameters);
        QVERIFY(treeText("parametersTree").contains("method=POST"));

        m_pane->showCase(0);
        QCOMPARE(textOf(*m_pane, "emptyTitle"), "No case is open");
        QVERIFY(std::ranges::none_of(m_pane->commands(), &QAction::isEnabled));
    }

    void aRefreshKeepsWhatThePersonWasDoing()
    {
        const StandIn service;
        const store::CaseRow row = openLookupFailure(service, {{"order", "A-17"}});
        chooseNode(1);
        auto* tree = part<QTreeView>(*m_pane, "inputTree");
        QTRY_VERIFY(treeText("inputTree").contains("order=A-17"));
        const QPersistentModelIndex item = tree->model()->index(0, 0);
        tree->collapse(item);
        QTest::keyClick(m_window.get(), Qt::Key_N);
        // Its letters are also the keys for Take over, Replay and Discard.
        QTest::keyClicks(QApplication::focusWidget(), "try order");

        QVERIFY(engine::addNote(*m_store, row.id, "From the terminal"));
        QVERIFY(waitForText(*m_pane, "history", "From the terminal"));
        QCOMPARE(textOf(*m_pane, "note"), "try order");
        QCOMPARE(textOf(*m_pane, "caseState"), "Pending manual");
        showTab(Inspector::Input);
        QVERIFY(textOf(*m_pane, "nodeName").startsWith("Record"));
        QVERIFY(item.isValid() && !tree->isExpanded(item));

        showTab(Inspector::History);
        openLookupFailure(service);
        QCOMPARE(textOf(*m_pane, "note"), "");
        open(row);
        QTest::keyClick(part(*m_pane, "note"), Qt::Key_Return);
        QVERIFY(waitForText(*m_pane, "history", "try order"));
        QCOMPARE(textOf(*m_pane, "note"), "");
    }

    void aDoubleClickDoesNotHitTheButtonThatTookTheFirstOnesPlace()
    {
        const StandIn service;
        openLookupFailure(service);
        const int interval = QApplication::doubleClickInterval();
        const auto restore = qScopeGuard([&] { QApplication::setDoubleClickInterval(interval); });
        // However slow the machine, the second click falls within it.
        QApplication::setDoubleClickInterval(patienceMs);
        click(*m_pane, "take_overButton");
        click(*m_pane, "releaseButton");
        QVERIFY(part(*m_pane, "releaseButton")->isEnabled());

        QApplication::setDoubleClickInterval(0);
        click(*m_pane, "releaseButton");
        QVERIFY(waitForText(*m_pane, "caseState", "Pending manual"));
    }

    void aDecisionOnACaseThatHasChangedIsRefused()
    {
        const StandIn service;
        const store::CaseRow row = openLookupFailure(service);
        click(*m_pane, "discardButton");
        QVERIFY(engine::act(*m_store, row.id, domain::Event::TakeOver, {}));
        QVERIFY(waitForText(*m_pane, "caseState", "Taken over"));
        giveReason(*m_pane, "A test order");
        QVERIFY(waitForText(*m_pane, "caseNotice", "has changed"));

        outwaitDoubleClick();
        click(*m_pane, "discardButton");
        QCOMPARE(textOf(*m_pane, "reason"), "A test order");
        click(*m_pane, "confirmButton");
        QVERIFY(waitForText(*m_pane, "outcomeHeadline", "Discarded by " + m_store->user()));
        QVERIFY(!shows(*m_pane, "replayButton") && !shows(*m_pane, "verdictCard") && shows(*m_pane, "reopenButton"));
    }

    void revealsUntilTheCaseIsLeft()
    {
        const StandIn service;
        const store::CaseRow other = openLookupFailure(service);
        const store::CaseRow row = openLookupFailure(service, {{"contact", email}});
        chooseNode(1);
        QVERIFY(waitForText(*m_pane, "maskCount", "masked"));
        QVERIFY(!treeText("inputTree").contains(email));

        click(*m_pane, "revealButton");
        giveReason(*m_pane, "To write to the buyer");
        QVERIFY(waitForText(*m_pane, "revealedNotice", "Revealed"));
        QVERIFY(treeText("inputTree").contains(email));
        m_pane->findChild<QAction*>("copy_summary")->trigger();
        QVERIFY(QApplication::clipboard()->text().startsWith("Case: " + row.id.toString()));
        QVERIFY(!QApplication::clipboard()->text().contains(email));
        showTab(Inspector::History);
        QVERIFY(waitForText(*m_pane, "history", "To write to the buyer"));

        m_pane->showCase(other.key);
        QVERIFY(!treeText("inputTree").contains(email));
        open(row);
        QVERIFY(!shows(*m_pane, "revealedNotice"));
    }

    void anL1ReplayWaitsForApproval()
    {
        const StandIn service;
        const store::CaseRow row = openLookupFailure(service);
        service.script("/stock", {{}});
        waitForText(*m_pane, "policyDecision", "has no tier");
        QVERIFY(engine::setTier(*m_store, "prod", row.workflowId, domain::Tier::L1));
        waitForText(*m_pane, "policyDecision", "L1 is never retried");
        QVERIFY(waitForText(*m_pane, "replayButton", "Request approval"));
        QTest::keyClick(m_window.get(), Qt::Key_R, Qt::ControlModifier);
        sendPlan(*m_pane, "The order is still open");
        QVERIFY(waitForText(*m_pane, "outcomeText", "Requested by " + m_store->user() + ": The order is still open"));
        QVERIFY(textOf(*m_pane, "planHeadline").startsWith("Go on from Look up"));
        QCOMPARE(textOf(*m_pane, "rejectButton"), "Take the request back");
        QVERIFY(shows(*m_pane, "rejectButton") && !shows(*m_pane, "replayButton"));
        QCOMPARE(service.count("/stock"), 1);

        outwaitDoubleClick();
        click(*m_pane, "approveButton");
        giveReason(*m_pane, "The warehouse is back");
        QVERIFY(waitForText(*m_pane, "caseState", "Resolved"));
        QCOMPARE(service.count("/stock"), 2);
    }

    void isAssignedSnoozedAndWoken()
    {
        const StandIn service;
        openLookupFailure(service);
        readyButton(*m_pane, "replayButton");
        m_pane->findChild<QAction*>("assign")->trigger();
        click(*m_pane, "confirmButton");
        QVERIFY(waitForText(*m_pane, "caseFacts", "assigned to " + m_store->user()));
        QTRY_VERIFY(!shows(*m_pane, "actDialog"));
        m_pane->findChild<QAction*>("snooze")->trigger();
        click(*m_pane, "confirmButton");
        QVERIFY(waitForText(*m_pane, "caseState", "Snoozed"));
        QVERIFY(textOf(*m_pane, "caseFacts").contains("until "));
        click(*m_pane, "wakeButton");
        QVERIFY(waitForText(*m_pane, "caseState", "Pending manual"));
    }

    void whatARoleRulesOutIsGreyedAndSaysWhy()
    {
        const StandIn service;
        const store::CaseRow row = openLookupFailure(service);
        QVERIFY(engine::setTier(*m_store, "prod", row.workflowId, domain::Tier::L1));
        QVERIFY(engine::requestReplay(*m_store, {.id = row.id, .reason = "It is still open"}));
        const QString me = m_store->user();
        const auto restore = qScopeGuard([&] {
            QVERIFY(m_store->write([&](store::Db& db) {
                for (const store::Person& person : store::people(db))
                    store::removePerson(db, person.name);
            }));
            QVERIFY(waitUntil([&] { return m_session->role() == domain::Role::Admin; }, "the role of before"));
        });
        const auto isGreyed = [&](const QString& name, const QString& why) {
            const auto says = [&] { return part(*m_pane, name)->accessibleDescription().contains(why); };
            return waitUntil(says, name + " to say: " + why) && !part(*m_pane, name)->isEnabled();
        };

        QVERIFY(engine::setRole(*m_store, "treasurer", domain::Role::Admin));
        QVERIFY(isGreyed("approveButton", "another approver"));
        QVERIFY(engine::setRole(*m_store, me, domain::Role::Operator));
        QVERIFY(isGreyed("approveButton", "role approver"));
        click(*m_pane, "rejectButton");
        giveReason(*m_pane, "It can wait");
        QVERIFY(waitForText(*m_pane, "caseState", "Pending manual"));
        QCOMPARE(service.count("/stock"), 1);
    }

    void aRunAtAGateShowsWhatIsAboutToHappen()
    {
        const StandIn service;
        const store::CaseRow failure = openLookupFailure(service);
        const HttpCall pay{.method = "POST", .url = service.url("/pay"), .body = "={{ JSON.stringify($json.body) }}"};
        const Workflow workflow = m_n8n.publish({.nodes = {node::httpRequest("Pay", pay)}});
        const auto keyOf = [&](store::Db& db) { return store::workflowKey(db, failure.instanceKey, workflow.id); };
        views::offerToAddGate(*m_session, m_store->write(keyOf).value(), "Pay", m_window.get());
        click(*m_window, "confirmGate");
        QVERIFY(waitForText(*m_window, "gateDialogNotice", "published"));
        click(*m_window, "closeGateDialog");

        open(caseOfRun(m_n8n.fire(workflow, {{"amount", 120}, {"currency", "EUR"}})));
        QVERIFY(waitForText(*m_pane, "gateFacts", "120 EUR"));
        QVERIFY(!shows(*m_pane, "errorCard") && !shows(*m_pane, "verdictCard") && !shows(*m_pane, "replayButton"));
        QVERIFY(shows(*m_pane, "history") && shows(*m_pane, "caseLink"));
        click(*m_pane, "approveButton");
        QCOMPARE(service.count("/pay"), 0);
        giveReason(*m_pane, "It matches the invoice");
        QVERIFY(waitForText(*m_pane, "caseState", "Resolved"));
        QCOMPARE(service.count("/pay"), 1);

        open(failure);
        QVERIFY(shows(*m_pane, "inputTree") && shows(*m_pane, "errorCard") && !shows(*m_pane, "gateCard"));
    }

    void aReplayThatWasHeldBackShowsItsRiskNextTime()
    {
        const StandIn service;
        openLookupFailure(service);
        service.script("/stock", {{}});
        const auto restore = qScopeGuard([&] { QVERIFY(engine::setUserRules(*m_store, {})); });
        QVERIFY(engine::setUserRules(
            *m_store, "{\"effects\": [{\"node\": \"n8n-nodes-base.httpRequest\", \"effect\": \"write\"}]}"));
        click(*m_pane, "replayButton");
        QVERIFY(waitForText(*m_pane, "outcomeHeadline", "held back"));
        QVERIFY(textOf(*m_pane, "outcomeText").contains("risky"));
        QCOMPARE(service.count("/stock"), 1);

        outwaitDoubleClick();
        click(*m_pane, "replayButton");
        sendPlan(*m_pane, "It only reads");
        QVERIFY(waitForText(*m_pane, "caseState", "Resolved"));
    }

    void anUnknownOutcomeWaitsForAPerson()
    {
        const StandIn service;
        const store::CaseRow row = openLookupFailure(service);
        QVERIFY(m_store->write([&](store::Db& db) {
            engine::CaseFile file(db, store::caseRow(db, row.key), engine::Actor::Person);
            for (const auto event : {domain::Event::TakeOver, domain::Event::Replay, domain::Event::ReplayUnanswered})
                file.apply(event);
            store::insertReplay(db,
                                {.caseKey = row.key,
                                 .execution = row.id.execution,
                                 .requestedBy = db.user(),
                                 .status = store::ReplayStatus::Unknown},
                                {});
        }));
        QVERIFY(waitForText(*m_pane, "outcomeHeadline", "unknown"));
        QVERIFY(shows(*m_pane, "resolveButton") && shows(*m_pane, "discardButton") && !shows(*m_pane, "replayButton"));
        click(*m_pane, "confirm_not_sentButton");
        giveReason(*m_pane, "The warehouse's log has no such request");
        readyButton(*m_pane, "replayButton");
        QCOMPARE(service.count("/stock"), 1);
    }

    void aLargeGraphOpensAtItsFailedNode()
    {
        domain::Outline outline{.nodes = std::vector<domain::OutlineNode>(250), .failedNode = 200};
        for (int node = 1; node < 250; ++node)
            outline.edges.push_back({node / 2, node, "main"});
        views::RunGraph graph;
        graph.setRun(outline, "timeout", outline.failedNode);
        graph.resize(600, 100);
        graph.show();
        QTRY_VERIFY(graph.viewport()->rect().contains(graph.nodeRect(200)));
        for (int step = 0; step < 8; ++step)
            QTest::keyClick(&graph, Qt::Key_Left);
        QCOMPARE(graph.currentNode(), 0);
        QVERIFY(graph.viewport()->rect().contains(graph.nodeRect(0)));
    }

    void replaysWithTheCurrentWorkflow()
    {
        BELAY_SKIP_ON_N8N_1("drafts");
        const StandIn service;
        service.script("/old", {{.status = 404}});
        Workflow workflow = m_n8n.publish({.nodes = {node::httpRequest("Look up", {"GET", service.url("/old")})}});
        open(caseOf(workflow));
        workflow.nodes = {node::httpRequest("Look up", {"GET", service.url("/new")})};
        m_n8n.update(workflow, false);
        QTest::keyClick(m_window.get(), Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(waitForText(*m_pane, "planVerdictHeadline", "Risky"));
        QVERIFY(textOf(*part(*m_pane, "planDrift"), "diff").contains("/new"));
        sendPlan(*m_pane, "The draft is the fix");
        QVERIFY(waitForText(*m_pane, "caseState", "Resolved"));
        QCOMPARE(service.count("/new"), 1);
    }

    void showsWhatTheModelSawAndAnswered()
    {
        const StandIn service;
        service.script(
            "/v1/chat/completions",
            {{.completion = {{"content", "Một đơn hàng"}, {"promptTokens", 1200}, {"completionTokens", 34}}}});
        const QString credential = m_n8n.createModelCredential(service.url("/v1"));
        open(caseOf(m_n8n.publish(
            {.nodes = {node::askModel("Ask", "总结这张订单", credential), node::stopAndError("Stop", "Too vague")}})));
        showTab(Inspector::ModelCalls);
        QVERIFY(waitForText(*m_pane, "modelPrompt", "总结这张订单"));
        QCOMPARE(textOf(*m_pane, "modelAnswer"), "Một đơn hàng");
        QVERIFY(textOf(*m_pane, "modelFacts").endsWith("1,200 tokens in, 34 out"));
        QVERIFY(textOf(*m_pane, "caseFacts").contains("1,234 tokens"));
    }

    void markupStaysText()
    {
        const QString markup = "<img src=x> R&D";
        open(caseOf(m_n8n.publish({.name = "R&D پرداخت", .nodes = {node::stopAndError("Stop", markup)}})));
        QCOMPARE(textOf(*m_pane, "errorMessage"), markup);
        QCOMPARE(textOf(*m_pane, "caseTitle"), "R&D پرداخت › Stop");
        click(*m_pane, "resolveButton");
        giveReason(*m_pane, markup);
        QVERIFY(waitForText(*m_pane, "outcomeText", markup));
        showTab(Inspector::History);
        QVERIFY(textOf(*m_pane, "history").contains(markup));
        for (const QLabel* label : m_pane->findChildren<QLabel*>())
            QVERIFY2(label->textFormat() == Qt::PlainText, qPrintable(label->text()));
    }

    void aLongValueCanBeReadAndCopiedWhole()
    {
        const QString make = "return [{json: {text: 'a few words '.repeat(3000)}}]";
        open(caseOf(m_n8n.publish({.nodes = {node::code("Make", make), node::stopAndError("Stop", "No")}})));
        auto* tree = part<QTreeView>(*m_pane, "inputTree");
        QTRY_VERIFY(treeText("inputTree").contains("…"));
        tree->setCurrentIndex(tree->model()->index(0, 0, tree->model()->index(0, 0)));
        QTest::keyClick(tree, Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QApplication::clipboard()->text(), QString("a few words ").repeated(3000));

        QTest::keyClick(tree, Qt::Key_Return);
        QVERIFY(waitForText(*m_window, "wholeValue", "a few words"));
        QCOMPARE(textOf(*m_window, "wholeValue").size(), views::TextPager::pageLength);
        QCOMPARE(part<QSpinBox>(*m_window, "wholeValuePage")->maximum(), 3);
    }
};

QTEST_MAIN(TestCasePane)
#include "tst_casepane.moc"
