#include "models/tables/auditmodel.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"
#include "tests/views/driving.h"
#include "views/shell/mainwindow.h"

#include <QElapsedTimer>
#include <QTableView>

using namespace belay;
using namespace belay::testing;
using tables::AuditModel;

/// The real window against the real n8n, by mouse and keyboard alone.
class TestMainJob : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    TestDatabase m_database;
    LiveN8n m_n8n;
    std::unique_ptr<tables::Session> m_session;
    std::unique_ptr<views::MainWindow> m_window;
    const int m_doubleClickInterval = QApplication::doubleClickInterval();

    /// Records an order, and then makes `call`.
    Workflow orderWorkflow(const StandIn& service, const HttpCall& call)
    {
        return m_n8n.publish(
            {.name = "Orders",
             .nodes = {node::httpRequest("Record", {"POST", service.url("/orders")}), node::httpRequest("Call", call),
                       node::httpRequest("Ship", {"POST", service.url("/shipments")})}});
    }

    /// Runs it, and opens its case from the queue. Returns the execution's id.
    QString failAndOpen(const Workflow& workflow)
    {
        // Other tests fill the same n8n.
        const QString order = "order " + uniqueName().left(12);
        auto* list = part<QAbstractItemView>(*m_window, "queueList");
        type(*m_window, "queueSearch", order);
        waitUntil([&] { return list->model()->rowCount() == 0; }, "an empty queue");

        QElapsedTimer timer;
        timer.start();
        QString execution = m_n8n.fire(workflow, {{"reference", order}});
        waitUntil([&] { return list->model()->rowCount() == 1; }, "the failure in the queue");
        qInfo("From the start of the run to its row in the queue: %lld ms", timer.elapsed());
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(0, 0)).center());
        waitForText(*m_window, "caseFacts", "prod/" + execution + ' ');
        return execution;
    }

    /// The case's actions in the Audit screen, oldest first, once `last` is among them.
    QStringList loggedActions(const QString& execution, const QString& last)
    {
        QTest::mouseClick(part(*m_window, "auditButton"), Qt::LeftButton);
        type(*m_window, "auditCase", "prod/" + execution);
        const auto* model = qobject_cast<AuditModel*>(part<QTableView>(*m_window, "auditTable")->model());
        QStringList actions;
        const auto isLogged = [&] {
            actions.clear();
            for (int row = 0; model->isLoaded() && row < model->rowCount(); ++row)
                actions.prepend(model->index(row, AuditModel::Action).data().toString());
            return actions.contains(last);
        };
        waitUntil(isLogged, last + " in the Audit screen");
        return actions;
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
        type(*m_window, "address", m_n8n.url() + "/home/workflows");
        type(*m_window, "apiKey", QString::fromLatin1(m_n8n.key()));
        click(*m_window, "connectButton");
        QVERIFY(waitUntil([&] { return shows(*m_window, "queueList"); }, "the queue"));
    }

    void init()
    {
        QApplication::setDoubleClickInterval(m_doubleClickInterval);
        QTest::mouseClick(part(*m_window, "queueButton"), Qt::LeftButton);
        outwaitDoubleClick();
    }

    void aFailureIsReplayedWithOneClickAndStandsInTheLog()
    {
        const StandIn service;
        service.script("/stock", {{.status = 503}});
        const QString execution = failAndOpen(orderWorkflow(service, {"GET", service.url("/stock")}));
        QCOMPARE(textOf(*m_window, "caseTitle"), "Orders › Call");
        QVERIFY(textOf(*m_window, "verdictHeadline").contains("Safe"));
        QCOMPARE(m_window->size(), QSize(1280, 720));

        service.script("/stock", {{}});
        click(*m_window, "replayButton");
        QVERIFY(waitForText(*m_window, "caseState", "Resolved"));
        QCOMPARE(service.count("/orders"), 1);
        QCOMPARE(service.count("/stock"), 2);
        QCOMPARE(service.count("/shipments"), 1);

        const QStringList actions = loggedActions(execution, "replay_succeeded");
        QCOMPARE(actions.first(3), QStringList({"open", "take_over", "replay"}));
        part<QTableView>(*m_window, "auditTable")->selectRow(0);
        click(*m_window, "openCase");
        QVERIFY(waitForText(*m_window, "outcomeHeadline", "The replay succeeded"));
    }

    void aDoubleClickReplaysOnce()
    {
        const StandIn service;
        service.script("/pay", {{.status = 401}, {}});
        const QString execution = failAndOpen(orderWorkflow(service, {"POST", service.url("/pay")}));
        const QPushButton* replay = readyButton(*m_window, "replayButton");
        QTest::mouseDClick(m_window->windowHandle(), Qt::LeftButton, {},
                           replay->mapTo(m_window.get(), replay->rect().center()));
        QVERIFY(waitForText(*m_window, "caseState", "Resolved"));

        const QStringList actions = loggedActions(execution, "replay_succeeded");
        QCOMPARE(actions.filter("refuse"), QStringList());
        QCOMPARE(actions.count("replay"), 1);
        QCOMPARE(service.count("/pay"), 2);
    }

    void aDoubleClickReplaysOnceWhenTheReplayFailsBetweenItsHalves()
    {
        const StandIn service;
        service.script("/pay", {{.status = 401}});
        const QString execution = failAndOpen(orderWorkflow(service, {"POST", service.url("/pay")}));
        click(*m_window, "replayButton");
        // However slow the machine, the second click falls within it.
        QApplication::setDoubleClickInterval(patienceMs);
        QVERIFY(waitForText(*m_window, "outcomeHeadline", "The replay failed"));
        click(*m_window, "replayButton");

        // Commands are carried out in order, so a second replay would stand in the log before this note.
        QTest::keyClick(m_window.get(), Qt::Key_N);
        type(*m_window, "note", "Still refused");
        click(*m_window, "addNoteButton");
        QCOMPARE(loggedActions(execution, "note").count("replay"), 1);
        QCOMPARE(service.count("/pay"), 2);
    }

    void aRiskyReplayNeedsAReason()
    {
        const StandIn service;
        service.script("/pay", {{.status = 502}, {}});
        failAndOpen(orderWorkflow(service, {"POST", service.url("/pay")}));
        QVERIFY(textOf(*m_window, "verdictHeadline").contains("Risky"));
        readyButton(*m_window, "replayButton");
        QTest::keyClick(part(*m_window, "queueList"), Qt::Key_R, Qt::ControlModifier);
        QVERIFY(waitForText(*m_window, "planVerdictHeadline", "Risky"));
        QCOMPARE(textOf(*m_window, "sendButton"), "Accept risk and replay");
        type(*m_window, "replayReason", "  ");
        QTest::keyClick(part(*m_window, "replayReason"), Qt::Key_Return);
        QVERIFY(!part(*m_window, "sendButton")->isEnabled());
        QCOMPARE(textOf(*m_window, "caseState"), "Pending manual");

        sendPlan(*m_window, "The bank has no such payment");
        QVERIFY(waitForText(*m_window, "caseState", "Resolved"));
        QCOMPARE(service.count("/pay"), 2);
        m_window->findChild<QAction*>("add_note")->trigger();
        QVERIFY(waitForText(*m_window, "history", "The bank has no such payment"));
    }

    void aPrunedRunStillOpens()
    {
        const StandIn service;
        service.script("/stock", {{.status = 503, .body = "The warehouse is closed"}});
        const QString execution = failAndOpen(orderWorkflow(service, {"GET", service.url("/stock")}));
        m_n8n.remove(execution);
        click(*m_window, "replayButton");
        QVERIFY(waitForText(*m_window, "casePruned", "Pruned"));
        QVERIFY(waitForText(*m_window, "verdictHeadline", "cannot be replayed"));
        QVERIFY(!part(*m_window, "replayButton")->isEnabled() && !part(*m_window, "revealButton")->isEnabled());
        QCOMPARE(service.count("/stock"), 1);

        // A new window has nothing of the run but what is stored.
        m_window = std::make_unique<views::MainWindow>(*m_session);
        m_window->show();
        loggedActions(execution, "open");
        part<QTableView>(*m_window, "auditTable")->selectRow(0);
        click(*m_window, "openCase");
        QVERIFY(waitForText(*m_window, "errorMessage", "The warehouse is closed"));
        QVERIFY(shows(*m_window, "casePruned") && shows(*m_window, "runGraph"));
        QTRY_VERIFY(part<QAbstractItemView>(*m_window, "inputTree")->model()->rowCount() > 0);
    }
};

QTEST_MAIN(TestMainJob)
#include "tst_mainjob.moc"
