#include "models/store/instances.h"
#include "models/tables/queuemodel.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"
#include "tests/views/driving.h"
#include "views/shell/mainwindow.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QWindow>

using namespace belay;
using namespace belay::testing;

/// Bulk replays in the real window, against the real n8n.
class TestBulkJob : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    TestDatabase m_database;
    LiveN8n m_n8n;
    std::unique_ptr<tables::Session> m_session;
    std::unique_ptr<views::MainWindow> m_window;
    int m_gestures = 0;

    /// Counts what reaches any window as a person's click or key. Ctrl+A is one.
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const int key = event->type() == QEvent::KeyRelease ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (watched->isWindowType() &&
            (event->type() == QEvent::MouseButtonPress || (key != 0 && key != Qt::Key_Control)))
            ++m_gestures;
        return false;
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(m_window->windowHandle(), key, modifiers);
    }

    void clickOn(const QWidget* widget, QPoint point = {})
    {
        QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, {},
                          widget->mapTo(widget->window(), point.isNull() ? widget->rect().center() : point));
    }

    /// Other tests fill the same n8n, so the queue is narrowed to the cases with `mark`.
    void showOnly(const QString& mark, int cases)
    {
        type(*m_window, "queueSearch", mark);
        const auto* model = m_window->findChild<tables::QueueModel*>();
        waitUntil([&] { return model->facets().countOf(store::awakeStates()) == cases; }, "the failures in the queue");
        part(*m_window, "queueList")->setFocus();
    }

    static QStringList fieldOfEach(const QList<Received>& requests, const QString& field)
    {
        QStringList values;
        for (const Received& request : requests)
            values << QJsonDocument::fromJson(request.body)[field].toString();
        values.sort();
        return values;
    }

private slots:
    void initTestCase()
    {
        BELAY_REQUIRE_N8N();
        views::installTheme();
        const auto add = [&](store::Db& db) {
            store::saveInstance(db, {"prod", m_n8n.url(), "file:" + m_n8n.keyFile()});
        };
        QVERIFY(store::Store::open(m_database.location()).value()->write(add));
        m_session = std::make_unique<tables::Session>(m_database.location());
        m_session->startEngine();
        m_window = std::make_unique<views::MainWindow>(*m_session);
        m_window->resize(1280, 720);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
        qApp->installEventFilter(this);
    }

    void twoHundredFailuresOfThreeCausesTakeAFewClicks()
    {
        const StandIn service;
        const QString mark = uniqueName().left(16);
        const QString order = "={{ JSON.stringify($('Trigger').first().json.body) }}";
        const std::pair<QString, int> causes[] = {{"Invoices", 429}, {"Shipping", 401}, {"Loyalty", 403}};
        std::vector<Workflow> workflows;
        for (const auto& [name, status] : causes) {
            service.script("/send/" + name, {{.status = status}});
            workflows.push_back(m_n8n.publish(
                {.name = name + ' ' + mark,
                 .nodes = {node::httpRequest("Record", {"POST", service.url("/record")}),
                           node::httpRequest(
                               "Send", {.method = "POST", .url = service.url("/send/" + name), .body = order})}}));
        }
        QStringList orders;
        for (size_t i = 0; i < 200; ++i) {
            orders << QString("A-%1").arg(1000 + i);
            m_n8n.fire(workflows[i % 3], {{"order", orders.last()}});
        }
        showOnly(mark, 200);
        QCOMPARE(fieldOfEach(service.requests("/send"), "order"), orders);
        for (const auto& cause : causes)
            service.script("/send/" + cause.first, {{}});

        m_gestures = 0;
        press(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(waitForText(*m_window, "bulkTitle", "200 cases of 3 causes"));
        QCOMPARE(textOf(*m_window, "bulkCounts"), "200 safe, 0 risky, 0 blocked");
        auto* pace = part<QComboBox>(*m_window, "bulkPace");
        clickOn(pace);
        QTRY_VERIFY(pace->view()->isVisible());
        outwaitDoubleClick();
        QTest::keyClick(pace->view()->window()->windowHandle(), Qt::Key_End);
        QTest::keyClick(pace->view()->window()->windowHandle(), Qt::Key_Return);
        QTRY_COMPARE(pace->currentText(), "As fast as n8n answers");
        QElapsedTimer timer;
        timer.start();
        clickOn(readyButton(*m_window, "bulkReplayButton"));
        for (const int count : {50, 100, 150, 200})
            QVERIFY(waitUntil(
                [&] {
                    return part(*m_window, "batchStrip")->isVisible() &&
                           textOf(*m_window, "batchOutcome").section(" succeeded", 0, 0).toInt() >= count;
                },
                "more replays"));
        QVERIFY(waitForText(*m_window, "batchTitle", "done"));
        qInfo("200 replays: %d clicks and keys, %lld ms", m_gestures, timer.elapsed());

        QCOMPARE(textOf(*m_window, "batchOutcome"), "200 succeeded");
        QVERIFY(m_gestures >= 2 && m_gestures <= 10);
        QCOMPARE(fieldOfEach(service.requests("/send").mid(200), "order"), orders);
        QCOMPARE(fieldOfEach(service.requests("/record"), "order"), orders);
        QCOMPARE(m_window->size(), QSize(1280, 720));
        click(*m_window, "dismissBatch");
        QTRY_VERIFY(!shows(*m_window, "batchStrip"));
    }

    void oneEditAppliesToAll()
    {
        const StandIn service;
        const QString mark = uniqueName().left(16);
        service.script("/pay", {{.status = 400}});
        const HttpCall pay{.method = "POST", .url = service.url("/pay"), .body = "={{ JSON.stringify($json.body) }}"};
        const Workflow workflow = m_n8n.publish({.name = "Refunds " + mark, .nodes = {node::httpRequest("Pay", pay)}});
        const QStringList orders = {"A-1", "A-2", "A-3"};
        for (const QString& order : orders)
            m_n8n.fire(workflow, {{"order", order}, {"currency", "EURO"}, {"password", "of " + order}});
        showOnly(mark, 3);
        service.script("/pay", {{}});
        const auto nodes = [&] {
            return QJsonDocument::fromJson(m_n8n.api("GET", "/workflows/" + workflow.id).body)["nodes"];
        };
        const QJsonValue nodesBefore = nodes();
        const auto setCurrency = [&](const QString& shown, const QString& typed) {
            click(*m_window, "bulkEditButton");
            const QWidget* dialog = part(*m_window, "editAllDialog");
            readyButton(*dialog, "useEditButton");
            part<QTabBar>(*dialog, "editViews")->setCurrentIndex(1);
            auto* raw = part<QPlainTextEdit>(*dialog, "editRaw");
            raw->moveCursor(QTextCursor::Start);
            QVERIFY(raw->find(shown, QTextDocument::FindCaseSensitively));
            QTest::keyClicks(raw, typed);
            click(*dialog, "useEditButton");
        };

        click(*m_window, "selectAllButton");
        const QString key = QString("sk-") + "proj-" + uniqueName() + "Zq81LmXw7TbN4cVd";
        setCurrency("EURO", key);
        QVERIFY(waitForText(*m_window, "bulkNotice", "credential"));
        QVERIFY(!part(*m_window, "bulkReplayButton")->isEnabled());
        setCurrency(key, "EUR");
        QVERIFY(waitForText(*m_window, "bulkBasis", "plans of 1 of 3 cases"));
        click(*m_window, "bulkReplayButton");
        QVERIFY(waitForText(*m_window, "batchTitle", "done"));

        QCOMPARE(textOf(*m_window, "batchOutcome"), "3 succeeded");
        const QList<Received> replays = service.requests("/pay").mid(3);
        QCOMPARE(fieldOfEach(replays, "order"), orders);
        QCOMPARE(fieldOfEach(replays, "currency"), QStringList(3, "EUR"));
        QCOMPARE(fieldOfEach(replays, "password"), QStringList({"of A-1", "of A-2", "of A-3"}));
        QCOMPARE(nodes(), nodesBefore);
        const auto edits = [](store::Db& db) { return db.integer("SELECT COUNT(*) FROM batches WHERE edit <> ''"); };
        QCOMPARE(store::Store::open(m_database.location()).value()->read(edits).value(), 0);
    }
};

QTEST_MAIN(TestBulkJob)
#include "tst_bulkjob.moc"
