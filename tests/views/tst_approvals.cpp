#include "models/engine/replaycommands.h"
#include "models/store/workflows.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"
#include "tests/views/driving.h"
#include "views/fixes/changedialog.h"
#include "views/shell/mainwindow.h"

#include <QClipboard>
#include <QListWidget>

using namespace belay;
using namespace belay::testing;

/// The real window against the real n8n.
class TestApprovals : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    TestDatabase m_database;
    LiveN8n m_n8n;
    std::unique_ptr<tables::Session> m_session;
    std::unique_ptr<views::MainWindow> m_window;

    /// Other tests fill the same n8n.
    void choose(const QString& execution)
    {
        auto* list = part<QListWidget>(*m_window, "approvalList");
        const auto find = [&] { return list->findItems("prod/" + execution + "\\b", Qt::MatchRegularExpression); };
        QVERIFY(waitUntil([&] { return !find().isEmpty(); }, "the approval in the list"));
        list->scrollToItem(find().first());
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(find().first()).center());
    }

private slots:
    void initTestCase()
    {
        BELAY_REQUIRE_N8N();
        views::installTheme();
        m_session = std::make_unique<tables::Session>(m_database.location());
        m_session->startEngine();
        m_window = std::make_unique<views::MainWindow>(*m_session);
        m_window->resize(1280, 720);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
        readyButton(*m_window, "connectButton");
        type(*m_window, "address", m_n8n.url());
        type(*m_window, "apiKey", QString::fromLatin1(m_n8n.key()));
        click(*m_window, "connectButton");
        QVERIFY(waitUntil([&] { return !m_session->instances().empty(); }, "the instance"));
        click(*m_window, "approvalsButton");
    }

    void cleanupTestCase()
    {
        m_window.reset();
        m_session.reset();
    }

    void copiesTheTemplate()
    {
        click(*m_window, "copyGateTemplate");
        QVERIFY(waitForText(*m_window, "approvalsNotice", "Copied"));
        QVERIFY(QGuiApplication::clipboard()->text().contains("Belay approval gate"));
    }

    void addsAGateThenRejectsApprovesAndApprovesTheReplay()
    {
        const StandIn service;
        service.script("/pay", {{.status = 429}, {}});
        const HttpCall call{.method = "POST", .url = service.url("/pay"), .body = "={{ JSON.stringify($json.body) }}"};
        const Workflow workflow = m_n8n.publish({.name = "Payouts", .nodes = {node::httpRequest("Pay", call)}});
        const auto store = store::Store::open(m_database.location()).value();
        const qint64 key = store
                               ->write([&](store::Db& db) {
                                   return store::workflowKey(db, store::instanceNamed(db, "prod").key, workflow.id);
                               })
                               .value();
        views::offerToAddGate(*m_session, key, "Pay", m_window.get());
        readyButton(*m_window, "confirmGate");
        QVERIFY(shows(*m_window, "gateDiff"));
        click(*m_window, "confirmGate");
        QVERIFY(waitForText(*m_window, "gateDialogNotice", "Saved and published"));
        click(*m_window, "closeGateDialog");

        const QString rejected = m_n8n.fire(workflow, {{"to", "Bolt"}, {"amount", 9}});
        const QString approved =
            m_n8n.fire(workflow, {{"to", "billing@example.com"}, {"amount", 120}, {"currency", "EUR"}});
        choose(rejected);
        QVERIFY(waitForText(*m_window, "gateFacts", "Recipient: Bolt"));
        QVERIFY(waitUntil([&] { return textOf(*m_window, "approvalsCount").toInt() >= 2; }, "the count in the rail"));
        click(*m_window, "rejectRequest");
        giveReason(*m_window, "Not ours");
        QVERIFY(waitForText(*m_window, "approvalsNotice", "the action did not run"));

        choose(approved);
        QVERIFY(waitForText(*m_window, "gateFacts", "Amount: 120 EUR"));
        QVERIFY(textOf(*m_window, "gateCountdown").startsWith("23:5"));
        QVERIFY(!textOf(*m_window, "gateFacts").contains("billing@"));
        click(*m_window, "revealGate");
        giveReason(*m_window, "To check the address");
        QVERIFY(waitForText(*m_window, "gateFacts", "billing@example.com"));
        QCOMPARE(service.count("/pay"), 0);
        click(*m_window, "approveRequest");
        giveReason(*m_window, "Matches the invoice");
        QVERIFY(waitForText(*m_window, "approvalsNotice", "Pending manual"));
        QCOMPARE(service.count("/pay"), 1);

        QVERIFY(
            engine::requestReplay(*store, {.id = {"prod", approved.toLongLong()}, .reason = "The limit is lifted"}));
        choose(approved);
        QVERIFY(waitForText(*m_window, "approvalRequest", "The limit is lifted"));
        QCOMPARE(service.count("/pay"), 1);
        click(*m_window, "approveRequest");
        giveReason(*m_window, "Go ahead");
        QVERIFY(waitForText(*m_window, "approvalsNotice", "Resolved"));
        QCOMPARE(service.count("/pay"), 2);
    }
};

QTEST_MAIN(TestApprovals)
#include "tst_approvals.moc"
