#include "models/domain/edit/diff.h"
#include "models/engine/casecommands.h"
#include "models/engine/instancecommands.h"
#include "models/secrets/secrets.h"
#include "models/tables/editmodel.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"
#include "tests/views/driving.h"
#include "views/case/casepane.h"
#include "views/plan/diffview.h"
#include "views/plan/editpanel.h"

#include <QComboBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabBar>
#include <QTextBlock>
#include <QTreeView>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::testing;

namespace {

const QString secret = "sk-" + QString("proj-") + QString("Zq3xV8bN1mK7").repeated(4);

QJsonObject bodyOf(const Received& request)
{
    return QJsonDocument::fromJson(request.body).object();
}

/// Clicks the row that `pointer` leads to.
void chooseRow(const QWidget& root, const QString& pointer)
{
    auto* tree = part<QTreeView>(root, "editTree");
    waitUntil([&] { return tree->model() != nullptr; }, "something to edit");
    const auto* model = qobject_cast<tables::EditModel*>(tree->model());
    QModelIndex found = model->root();
    for (int row = 0; model->pointerOf(found) != pointer; ++row) {
        const QModelIndex child = model->index(row, 0, found);
        if (!child.isValid())
            throw std::runtime_error("There is no row " + pointer.toStdString());
        if (QString(pointer + '/').startsWith(model->pointerOf(child) + '/')) {
            found = child;
            row = -1;
        }
    }
    tree->scrollTo(found);
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualRect(found).center());
}

/// Types over the first `words` in a text field.
void retype(const QWidget& root, const QString& name, const QString& words, const QString& replacement)
{
    auto* field = part<QPlainTextEdit>(root, name);
    field->moveCursor(QTextCursor::Start);
    QVERIFY2(field->find(words), qPrintable(field->toPlainText().left(300)));
    QTest::keyClicks(field, replacement);
}

void choose(const QWidget& root, const QString& name, const QString& words)
{
    auto* box = part<QComboBox>(root, name);
    waitUntil([&] { return box->findText(words, Qt::MatchContains) >= 0; }, words + " in " + name);
    const int wanted = box->findText(words, Qt::MatchContains);
    for (int steps = wanted - box->currentIndex(); steps != 0; steps += steps > 0 ? -1 : 1)
        QTest::keyClick(box, steps > 0 ? Qt::Key_Down : Qt::Key_Up);
}

} // namespace

/// The dialog of a replay against the real n8n.
class TestEditReplay : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    TestDatabase m_database;
    LiveN8n m_n8n;
    std::unique_ptr<store::Store> m_store;
    std::unique_ptr<tables::Session> m_session;
    std::unique_ptr<views::CasePane> m_pane;

    store::CaseRow openCaseOf(const Workflow& workflow, const QJsonObject& body = {})
    {
        const domain::RunId id{"prod", m_n8n.run(workflow, body).id.toLongLong()};
        const auto find = [&] { return m_store->read([&](store::Db& db) { return store::caseOf(db, id); }); };
        waitUntil([&] { return find().has_value(); }, "the case " + id.toString());
        m_pane->showCase(find().value().key);
        waitForText(*m_pane, "caseFacts", id.toString() + ' ');
        return find().value();
    }

    /// Records the batch, and then sends each order to `path`, which refuses them.
    Workflow ordersWorkflow(const StandIn& service, const QString& path)
    {
        service.script(path.section('?', 0, 0), {{.status = 400}});
        return m_n8n.publish(
            {.name = "Orders",
             .nodes = {
                 node::httpRequest("Record", {"POST", service.url("/ledger")}),
                 node::code("Split", "return $('Trigger').first().json.body.orders.map(json => ({json}))"),
                 node::httpRequest(
                     "Send", {.method = "POST", .url = service.url(path), .body = "={{ JSON.stringify($json) }}"})}});
    }

    store::CaseRow editOrders(const Workflow& workflow, const QJsonArray& orders = {QJsonObject{{"qty", "two"}}})
    {
        store::CaseRow row = openCaseOf(workflow, {{"orders", orders}});
        click(*m_pane, "edit_replayButton");
        return row;
    }

    /// Waits until the plan's edit shows `words`.
    bool planShows(const QString& words)
    {
        const auto diff = [&] {
            return part<views::DiffView>(*part(*m_pane, "replayDialog"), "planEdits")->wholeText();
        };
        const bool isThere = waitUntil(
            [&] { return textOf(*m_pane, "planStatus") == "What will happen" && diff().contains(words); }, words);
        if (!isThere)
            qInfo().noquote() << diff() << textOf(*m_pane, "planProblem");
        return isThere;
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
        m_pane = std::make_unique<views::CasePane>(*m_session);
        m_pane->resize(680, 690);
        m_pane->show();
        QVERIFY(QTest::qWaitForWindowActive(m_pane.get()));
    }

    void cleanup() { m_pane.reset(); }

    void aFieldIsFixedAnItemDroppedAndTheSecretsGoOutAsTheyWere()
    {
        const StandIn service;
        editOrders(
            ordersWorkflow(service, "/old?api_key=" + secret),
            {QJsonObject{{"order", 1}, {"qty", 1}}, QJsonObject{{"order", 2}, {"qty", "two"}, {"token", secret}}});
        chooseRow(*m_pane, "/0");
        QTest::keyClick(part(*m_pane, "editTree"), Qt::Key_Delete);
        chooseRow(*m_pane, "/1/qty");
        choose(*m_pane, "editType", "Number");
        QVERIFY(textOf(*m_pane, "editProblem").contains("not a number"));
        QVERIFY(!part(*m_pane, "sendButton")->isEnabled());
        retype(*m_pane, "editValue", "two", "2");

        choose(*m_pane, "editPart", "Send");
        QVERIFY(part<QComboBox>(*m_pane, "editPart")->itemText(0).endsWith("edited"));
        chooseRow(*m_pane, "/url");
        QVERIFY(textOf(*m_pane, "editValue").contains("[masked: ") && !textOf(*m_pane, "editValue").contains(secret));
        QVERIFY(textOf(*m_pane, "editHint").contains("goes out as the original"));
        retype(*m_pane, "editValue", "/old?", "/new?");
        QVERIFY(planShows("/new?"));
        QVERIFY(planShows("- \"two\"\n+ 2\n"));
        QVERIFY(textOf(*m_pane, "planReused").contains("Record"));

        QCOMPARE(textOf(*m_pane, "sendButton"), "Accept risk and replay");
        QVERIFY(!part(*m_pane, "sendButton")->isEnabled());
        type(*m_pane, "replayReason", "The first order did arrive");
        QTest::mouseDClick(readyButton(*m_pane, "sendButton"), Qt::LeftButton);
        QTest::mouseClick(part(*m_pane, "sendButton"), Qt::LeftButton);
        QVERIFY(waitForText(*m_pane, "caseState", "Resolved"));
        const QList<Received> sent = service.requests("/new");
        QCOMPARE(sent.size(), 1);
        QCOMPARE(bodyOf(sent[0]), QJsonObject({{"order", 2}, {"qty", 2}, {"token", secret}}));
        QVERIFY(sent[0].query.contains(secret));
        QCOMPARE(service.count("/ledger"), 1);
    }

    void aRawMistakeIsPointedAtAndNothingTypedIsLost()
    {
        const StandIn service;
        editOrders(ordersWorkflow(service, "/send"));
        chooseRow(*m_pane, "/0");
        part<QTabBar>(*m_pane, "editViews")->setCurrentIndex(1);
        retype(*m_pane, "editRaw", "\"two\"", "=2+2");
        QVERIFY(textOf(*m_pane, "editProblem").contains("line 3"));
        QVERIFY(!part(*m_pane, "sendButton")->isEnabled() && !part(*m_pane, "editViews")->isEnabled());
        part<QPlainTextEdit>(*m_pane, "editRaw")->moveCursor(QTextCursor::Start);
        click(*m_pane, "editProblemAction");
        QVERIFY(part<QPlainTextEdit>(*m_pane, "editRaw")->textCursor().block().text().contains("=2+2"));

        QTest::keyClick(part(*m_pane, "editRaw"), Qt::Key_Escape);
        QVERIFY(shows(*m_pane, "leaveQuestion"));
        retype(*m_pane, "editRaw", "=2+2", '"' + secret + '"');
        QVERIFY(waitForText(*m_pane, "planProblem", "credential"));
        QVERIFY(!part(*m_pane, "sendButton")->isEnabled());

        service.script("/send", {{}});
        retype(*m_pane, "editRaw", secret, "={{ 2 + 2 }}");
        QVERIFY(planShows("={{ 2 + 2 }}"));
        QCOMPARE(textOf(*m_pane, "sendButton"), "Replay");
        click(*m_pane, "sendButton");
        QVERIFY(waitForText(*m_pane, "caseState", "Resolved"));
        QCOMPARE(bodyOf(service.requests("/send").last())["qty"], "={{ 2 + 2 }}");
    }

    void aPlanThatHasChangedIsNotSent()
    {
        const StandIn service;
        Workflow workflow = ordersWorkflow(service, "/send");
        const store::CaseRow row = editOrders(workflow);
        chooseRow(*m_pane, "/0/qty");
        retype(*m_pane, "editValue", "two", "three");
        QVERIFY(planShows("three"));
        QVERIFY(engine::act(*m_store, row.id, domain::Event::TakeOver, {}));
        click(*m_pane, "sendButton");
        QVERIFY(waitForText(*m_pane, "replayRefusal", "has changed"));

        choose(*m_pane, "workflowChoice", "current");
        QVERIFY(planShows("three"));
        workflow.nodes.back().parameters["url"] = service.url("/elsewhere");
        m_n8n.update(workflow);
        click(*m_pane, "sendButton");
        QVERIFY(waitForText(*m_pane, "replayRefusal", "The plan has changed"));
        QVERIFY(planShows("three"));
        QVERIFY(part<views::DiffView>(*part(*m_pane, "replayDialog"), "planDrift")->wholeText().contains("/elsewhere"));
        QCOMPARE(service.count("/send") + service.count("/elsewhere"), 1);

        click(*m_pane, "cancelButton");
        click(*m_pane, "leaveQuestionAction");
        QVERIFY(!shows(*m_pane, "replayDialog"));
    }

    void aRunThatTimedOutIsReplayedFromTheStart()
    {
        const StandIn service;
        service.script("/slow", {{.delayMs = 4000}, {}});
        openCaseOf(m_n8n.publish({.nodes = {node::httpRequest("Record", {"POST", service.url("/ledger")}),
                                            node::httpRequest("Wait", {"GET", service.url("/slow")}),
                                            node::httpRequest("Ship", {"POST", service.url("/ship")})},
                                  .settings = {{"executionTimeout", 2}}}),
                   {{"order", "A-17"}});
        QVERIFY(textOf(*m_pane, "verdictHeadline").contains("from the start"));
        QVERIFY(!shows(*m_pane, "replayButton"));
        readyButton(*m_pane, "replay_from_startButton");
        QTest::keyClick(m_pane.get(), Qt::Key_R, Qt::ControlModifier);
        QVERIFY(waitForText(*m_pane, "planRepeats", "Record"));
        sendPlan(*m_pane, "The ledger ignores a second entry");
        QVERIFY(waitForText(*m_pane, "caseState", "Resolved"));
        QCOMPARE(service.count("/ledger"), 2);
        QCOMPARE(service.count("/ship"), 1);
        QCOMPARE(bodyOf(service.requests("/ship")[0])["order"], "A-17");
    }

    void aStoppedRunGetsACaseWhenAskedFor()
    {
        const StandIn service;
        service.script("/slow", {{.hold = true}});
        const QString execution =
            m_n8n.fire(m_n8n.publish({.nodes = {node::httpRequest("Wait", {"GET", service.url("/slow")})}}));
        QVERIFY(service.waitForRequests("/slow"));
        m_n8n.stop(execution);
        m_n8n.waitForEnd(execution);
        service.release("/slow");

        m_pane->findChild<QAction*>("replay_stopped")->trigger();
        type(*m_pane, "stoppedRun", "prod/999999999");
        click(*m_pane, "openRunButton");
        readyButton(*m_pane, "openRunButton");
        QVERIFY(shows(*m_pane, "stoppedRunNotice"));
        type(*m_pane, "stoppedRun", "prod/" + execution);
        click(*m_pane, "openRunButton");
        QVERIFY(waitForText(*m_pane, "caseFacts", "prod/" + execution + ' '));
        QVERIFY(readyButton(*m_pane, "replay_from_startButton")->isVisible());
    }

    void aReplayThatCanOnlyFailAgainSaysSoFirst()
    {
        openCaseOf(m_n8n.publish({.nodes = {node::stopAndError("Stop", "The total is wrong")}}));
        click(*m_pane, "replayButton");
        QVERIFY(waitUntil([&] { return shows(*m_pane, "planFailsAgain"); }, "the warning"));
        click(*m_pane, "cancelButton");
        QVERIFY(!shows(*m_pane, "replayDialog"));
        QCOMPARE(textOf(*m_pane, "caseState"), "Pending manual");
    }

    void typingInALongTextLeavesTheRestAsItWas()
    {
        const QString rest = QString("a\r\nb") + QChar(0xa0) + QChar(0x2028) + QString(" word").repeated(20'000);
        const auto editable = [](const QString& prompt) {
            return engine::Editable{{{"Ask", std::make_shared<const Json>(Json{{"prompt", json::from(prompt)}})}}};
        };
        views::EditPanel panel;
        panel.show();
        panel.setEditable(editable("Be brief. " + rest + " End."));
        retype(panel, "editValue", "brief", "exact");
        auto* page = part<QSpinBox>(panel, "editValuePage");
        page->setValue(page->maximum());
        retype(panel, "editValue", "End", "Stop");
        const domain::Edit edit{{domain::EditStep::Kind::Set, "Ask", "/prompt",
                                 domain::jsonText(json::from("Be exact. " + rest + " Stop."))}};
        QVERIFY(panel.edit() == edit);

        panel.setEditable(editable("Another prompt"));
        QVERIFY(panel.edit().empty() && panel.hasTyping() && textOf(panel, "editRemark").contains("Ask"));
        panel.setEditable(editable("Be brief. " + rest + " End."));
        QVERIFY(panel.edit() == edit);
        click(panel, "resetAllButton");
        QVERIFY(!panel.hasTyping());
        click(panel, "undoEditButton");
        QVERIFY(panel.edit() == edit);
    }

    void aLargeDiffIsShownInPagesAndCopiedWhole()
    {
        const QString same = QString("word ").repeated(50'000);
        domain::Changes changes{{"Ask", "/prompt", '"' + same + "brief\"", '"' + same + "<b>exact</b>\""}};
        for (int item = 0; item < 5000; ++item)
            changes.push_back({"Input", QString("/%1/qty").arg(item), "\"1\"", "1"});
        views::DiffView view;
        view.show();
        view.setChanges(changes);
        QVERIFY(textOf(view, "diff").contains("<b>exact</b>") && textOf(view, "diff").size() < 1000);
        auto* page = part<QSpinBox>(view, "diffPage");
        page->setValue(page->maximum());
        QVERIFY(textOf(view, "diff").endsWith("/4999/qty\n− \"1\"  ‹text›\n+ 1  ‹number›"));
        QVERIFY(view.wholeText().contains(same) && view.wholeText().count("/qty") == 5000);
    }
};

QTEST_MAIN(TestEditReplay)
#include "tst_editreplay.moc"
