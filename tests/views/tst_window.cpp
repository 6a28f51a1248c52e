#include "models/engine/casecommands.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/tables/queuemodel.h"
#include "tests/benchmark/madeup.h"
#include "tests/views/driving.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"
#include "views/queue/filtermenu.h"
#include "views/settings/settingsscreen.h"
#include "views/shell/mainwindow.h"

#include <QRandomGenerator>
#include <QScrollBar>
#include <QTableView>
#include <QTextDocument>

#include <cmath>

using namespace belay;
using namespace belay::testing;
using namespace belay::views;

namespace {

/// A later id fails later, so without tiers it stands higher.
BulkRun failure(qint64 id, const QString& workflow)
{
    return {.id = id, .workflow = workflow, .at = 1'700'000'000'000 + id * 1000};
}

std::unique_ptr<store::Store> storeWith(const QString& location, const std::vector<BulkRun>& runs)
{
    auto store = store::Store::open(location).value();
    if (!admit(*store, "prod", runs))
        failTest("The runs were not stored.");
    return store;
}

struct Console {
    explicit Console(const std::vector<BulkRun>& runs) : store(storeWith(folder.filePath("belay.db"), runs))
    {
        window.show();
        waitUntil([&] { return window.isActiveWindow() && session.isOpen() && model->isListed(); }, "the window");
        point(false);
    }

    /// Such as "3x2 [1]": execution numbers, with the count of a group, and the selection in brackets.
    QString rows() const
    {
        QStringList words;
        for (int row = 0; row < model->rowCount(); ++row) {
            const store::CaseRow* loaded = model->caseAt(row);
            const int count = model->entryAt(row).count;
            const QString word = (loaded ? QString::number(loaded->id.execution) : "?") +
                                 (count > 1 ? 'x' + QString::number(count) : QString());
            words << (list->selectionModel()->isSelected(model->index(row)) ? '[' + word + ']' : word);
        }
        return words.join(' ');
    }

    void point(bool isAtList) const
    {
        QTest::mouseMove(window.windowHandle(), isAtList ? list->mapTo(&window, QPoint(60, 90)) : QPoint(5, 5));
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }
    void clickRow(int row, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mouseClick(list->viewport(), Qt::LeftButton, modifiers, list->visualRect(model->index(row)).center());
    }
    void runCommand(const QString& typed) const
    {
        press(Qt::Key_K, Qt::ControlModifier);
        type(window, "paletteSearch", typed);
        QTest::keyClick(part(window, "paletteSearch"), Qt::Key_Return);
    }
    void resolve(qint64 id) const { QVERIFY(engine::act(*store, {"prod", id}, domain::Event::Resolve, "By hand")); }

    QTemporaryDir folder;
    std::unique_ptr<store::Store> store;
    tables::Session session{store->location()};
    MainWindow window{session};
    QTableView* list = part<QTableView>(window, "queueList");
    tables::QueueModel* model = window.findChild<tables::QueueModel*>();
};

/// As WCAG 2 defines it.
double contrast(const QColor& one, const QColor& other)
{
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

} // namespace

class TestWindow : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void initTestCase() { installTheme(); }

    void firstRunAsksForAnInstance()
    {
        tables::Session session(m_home.file("new.db"));
        MainWindow window(session);
        window.show();
        QTRY_VERIFY(shows(window, "connectForm"));
        QVERIFY(!shows(window, "queueList"));
        QVERIFY(!window.findChild<SettingsScreen*>());
        click(window, "settingsButton");
        QVERIFY(window.findChild<SettingsScreen*>()->isVisible());

        storeWith(session.location(), {});
        QTRY_COMPARE(session.instances().size(), size_t{1});
        click(window, "queueButton");
        QVERIFY(waitForText(*part(window, "queueEmpty"), "emptyTitle", "Nothing needs a decision"));
    }

    void saysWhyTheDatabaseDoesNotOpenAndRecovers()
    {
        const QString location = m_home.file("folder.db");
        QVERIFY(QDir().mkdir(location));
        tables::Session session(location);
        MainWindow window(session);
        window.show();
        QTRY_VERIFY(shows(window, "databaseProblem"));
        QVERIFY(textOf(*part(window, "databaseProblem"), "emptyAdvice").contains("It is a folder"));
        QVERIFY(QDir().rmdir(location));
        QTRY_VERIFY(shows(window, "connectForm"));
    }

    void worksByKeyboard()
    {
        const Console console({failure(1, "报价单"), failure(2, "Orders"), failure(3, "Orders")});
        QTRY_COMPARE(console.rows(), "[3x2] 1");
        QVERIFY(waitForText(console.window, "queueCount", "3"));
        console.press(Qt::Key_Return);
        QTRY_COMPARE(console.rows(), "[3] 2");
        QVERIFY(waitForText(console.window, "activeFilter", "Cause"));
        console.press(Qt::Key_Down);
        QVERIFY(waitForText(console.window, "caseFacts", "prod/2"));
        console.press(Qt::Key_Left);
        QTRY_COMPARE(console.rows(), "[2x2] 1");
        console.press(Qt::Key_G);
        QTRY_COMPARE(console.rows(), "3 [2] 1");

        console.press(Qt::Key_Slash);
        QVERIFY(part(console.window, "queueSearch")->hasFocus());
        // Letters that are commands elsewhere.
        for (const Qt::Key key : {Qt::Key_T, Qt::Key_R, Qt::Key_G, Qt::Key_4})
            console.press(key);
        QVERIFY(waitForText(*console.list, "emptyTitle", "No case matches"));
        QCOMPARE(textOf(console.window, "queueSearch"), "trg4");
        part<QLineEdit>(console.window, "queueSearch")->setText("报价");
        console.press(Qt::Key_Return);
        QTRY_COMPARE(console.rows(), "[1]");
        QVERIFY(console.list->hasFocus());
        console.press(Qt::Key_Escape);
        QTRY_COMPARE(console.rows(), "3 2 [1]");
        QVERIFY(waitForText(console.window, "state_pending_manual", "3"));
    }

    void selectionNeverMovesByItself()
    {
        const Console console({failure(1, "a"), failure(2, "b"), failure(3, "c")});
        QTRY_COMPARE(console.rows(), "[3] 2 1");
        QVERIFY(admit(*console.store, "prod", {failure(4, "d"), failure(5, "c")}));
        QTRY_COMPARE(console.rows(), "[3x2] 4 2 1");
        console.resolve(3);
        QTRY_COMPARE(console.rows(), "[3] 5 4 2 1");
        QVERIFY(waitForText(console.window, "caseState", "Resolved"));
        console.press(Qt::Key_Down);
        QTRY_COMPARE(console.rows(), "[5] 4 2 1");

        // With the open case filtered out, the list's cursor rests on a row that then goes.
        console.resolve(5);
        console.press(Qt::Key_2);
        QTRY_COMPARE(console.rows(), "4 2 1");
        console.list->selectionModel()->setCurrentIndex(console.model->index(0), QItemSelectionModel::NoUpdate);
        console.resolve(4);
        QTRY_COMPARE(console.rows(), "2 1");
        QVERIFY(!shows(console.window, "caseFacts"));
        console.press(Qt::Key_Down);
        QCOMPARE(console.rows(), "[2] 1");
    }

    void theKeyboardLeadsBackToTheList()
    {
        const Console console({failure(1, "a"), failure(2, "b")});
        QVERIFY(waitForText(console.window, "caseFacts", "prod/2"));
        for (const auto& [key, modifier] :
             {std::pair(Qt::Key_Escape, Qt::NoModifier), std::pair(Qt::Key_1, Qt::ControlModifier)}) {
            part(console.window, "moreButton")->setFocus();
            console.press(key, modifier);
            QVERIFY(console.list->hasFocus());
        }
        console.runCommand("go to audit");
        part(console.window, "verifyButton")->setFocus();
        console.press(Qt::Key_Return);
        QVERIFY(waitForText(console.window, "verification", "intact"));
        console.press(Qt::Key_F1);
        QVERIFY(shows(console.window, "commandPalette"));
    }

    void selectsSeveralByKeyboardAndMouse()
    {
        const Console console({failure(1, "a"), failure(2, "b"), failure(3, "c"), failure(4, "d"), failure(5, "d")});
        QTRY_COMPARE(console.rows(), "[5x2] 3 2 1");
        console.press(Qt::Key_Space);
        QVERIFY(waitForText(console.window, "bulkTitle", "2 cases of 1 cause"));
        QVERIFY(!shows(console.window, "casePane"));
        console.press(Qt::Key_Down, Qt::ShiftModifier);
        console.press(Qt::Key_Down, Qt::ShiftModifier);
        console.press(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(console.rows(), "[5x2] [3] 2 1");
        console.press(Qt::Key_End, Qt::ControlModifier);
        console.press(Qt::Key_Space);
        QCOMPARE(console.rows(), "[5x2] [3] 2 [1]");

        QVERIFY(admit(*console.store, "prod", {failure(6, "b"), failure(7, "a"), failure(8, "new")}));
        console.resolve(3);
        QTRY_COMPARE(console.rows(), "8 [7x2] 6x2 [5x2]");
        QVERIFY(waitForText(console.window, "bulkTitle", "4 cases of 2 causes"));
        console.press(Qt::Key_Escape);
        QCOMPARE(console.rows(), "8 [7x2] 6x2 5x2");
        QVERIFY(waitForText(console.window, "caseFacts", "prod/7"));

        console.clickRow(3, Qt::ShiftModifier);
        console.clickRow(2, Qt::ControlModifier);
        QCOMPARE(console.rows(), "8 [7x2] 6x2 [5x2]");
        console.clickRow(3);
        QCOMPARE(console.rows(), "8 7x2 6x2 [5x2]");
        QVERIFY(waitForText(console.window, "caseFacts", "prod/5"));
        console.press(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(waitForText(console.window, "bulkTitle", "7 cases of 4 causes"));
        console.press(Qt::Key_G);
        QVERIFY(!shows(console.window, "bulkPanel"));
    }

    void caseKeysActOnTheSelection()
    {
        const Console console({failure(1, "a"), failure(2, "b"), failure(3, "b"), failure(4, "c")});
        const auto actOnAll = [&](Qt::Key key) {
            QVERIFY(QTest::qWaitForWindowActive(console.window.windowHandle()));
            readyButton(console.window, "bulk_assignButton");
            console.press(key);
            QVERIFY(shows(console.window, "actDialog"));
            type(console.window, "reason", "Triage");
            click(console.window, "confirmButton");
            QTRY_VERIFY(!shows(console.window, "actDialog"));
            console.list->activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(console.window.windowHandle()));
        };
        QTRY_COMPARE(console.rows(), "[4] 3x2 1");
        console.press(Qt::Key_Down, Qt::ShiftModifier);
        actOnAll(Qt::Key_A);
        console.press(Qt::Key_M);
        QTRY_COMPARE(console.rows(), "4 3x2");
        QTRY_VERIFY(console.model->index(1).data().toString().contains("assigned to " + console.store->user()));
        console.press(Qt::Key_A, Qt::ControlModifier);
        actOnAll(Qt::Key_Z);
        QTRY_COMPARE(console.rows(), "");
        console.press(Qt::Key_M);
        console.press(Qt::Key_4);
        QTRY_COMPARE(console.rows(), "4 3x2 1");
        console.press(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(waitForText(console.window, "bulkTitle", "1 case of 1 cause"));
        actOnAll(Qt::Key_D);
        QTRY_COMPARE(console.model->facets().countOf({domain::CaseState::Discarded}), 1);
    }

    void aBulkReplayShowsAfterARestart()
    {
        const QString location = m_home.file("bulk.db");
        BulkRun run = failure(1, "a");
        run.status = 429;
        std::vector<BulkRun> runs(3, run);
        for (size_t i = 0; i < runs.size(); ++i)
            runs[i].id += static_cast<qint64>(i);
        storeWith(location, runs);
        for (const bool isFirstRun : {true, false}) {
            tables::Session session(location);
            MainWindow window(session);
            window.show();
            QVERIFY(QTest::qWaitForWindowActive(&window));
            if (isFirstRun) {
                click(window, "selectCauseButton");
                QCOMPARE(readyButton(window, "bulkReplayButton")->text(), "Replay 3 safe");
                QTest::keyClick(window.windowHandle(), Qt::Key_R, Qt::ControlModifier);
                QTest::keyClick(window.windowHandle(), Qt::Key_R, Qt::ControlModifier);
            }
            QVERIFY(waitForText(window, "batchOutcome", "3 to go"));
            QCOMPARE(window.findChildren<QFrame*>("batchCard").size(), 1);
            click(window, "cancelBatch");
            QVERIFY(waitForText(window, "batchTitle", "cancelled"));
            outwaitDoubleClick();
            click(window, "resumeBatch");
            QVERIFY(waitForText(window, "batchTitle", "one a second"));
        }
    }

    void rowsStayPutUnderThePointer()
    {
        const Console console({failure(1, "a"), failure(2, "b")});
        QTRY_COMPARE(console.rows(), "[2] 1");
        console.point(true);
        QVERIFY(admit(*console.store, "prod", {failure(3, "c"), failure(4, "d"), failure(5, "e")}));
        QVERIFY(waitForText(console.window, "queueWaiting", "3 new"));
        QCOMPARE(console.rows(), "[2] 1");
        console.point(false);
        QTRY_COMPARE(console.rows(), "5 4 3 [2] 1");
        QVERIFY(!shows(console.window, "queueWaiting"));
    }

    void newDataKeepsTheScrollPosition()
    {
        std::vector<BulkRun> runs;
        for (int id = 1; id <= 60; ++id)
            runs.push_back(failure(id, QString("w%1").arg(id)));
        const Console console(runs);
        QTRY_COMPARE(console.model->facets().openCases, 60);
        console.list->verticalScrollBar()->setValue(1000);
        const QPersistentModelIndex watched = console.list->indexAt({5, 200});
        const int place = console.list->visualRect(watched).top();
        const QString topWorkflow = QString("w%1").arg(60 - console.list->rowAt(0));
        QVERIFY(admit(*console.store, "prod", {failure(61, "new"), failure(62, "newer")}));
        QVERIFY(engine::setTier(*console.store, "prod", topWorkflow, domain::Tier::L4));
        QTRY_COMPARE(console.model->rowCount(), 62);
        QTRY_VERIFY(console.model->index(61).data().toString().startsWith("L4"));
        QCOMPARE(console.list->visualRect(watched).top(), place);
    }

    void paletteSetsTiersAndFilters()
    {
        BulkRun manual = failure(3, "Draft");
        manual.mode = "manual";
        const Console console({failure(1, "R&D"), failure(2, "Orders"), manual});
        QTRY_COMPARE(console.rows(), "[2] 1");
        QVERIFY(waitForText(console.window, "queueCount", "2"));
        console.runCommand("set tier l4");
        QTRY_COMPARE(console.rows(), "1 [2]");
        console.runCommand("manual test");
        QTRY_COMPARE(console.rows(), "3 1 [2]");
        click(console.window, "activeFilter");
        QTRY_COMPARE(console.rows(), "1 [2]");
        console.runCommand("workflow r&d");
        QTRY_COMPARE(console.rows(), "1");

        // The commands of a screen that is not on show are not offered.
        console.press(Qt::Key_9, Qt::ControlModifier);
        console.runCommand("set tier l1");
        QVERIFY(shows(console.window, "commandPalette"));
    }

    void theFilterMenuFollowsTheWorkflows()
    {
        const tables::Session session(m_home.file("menu.db"));
        QWidget parent;
        FilterMenu menu(session, &parent);
        const QMenu* choices = menu.actions().at(2)->menu();
        store::QueueFilter filter;
        connect(&menu, &FilterMenu::chosen, this, [&](const FilterMenu::Change& change) { change(filter); });

        QRandomGenerator random(8);
        for (int round = 0; round < 100; ++round) {
            std::vector<store::WorkflowRow> workflows;
            for (qint64 key = 1; key <= 8; ++key) {
                if (random.bounded(4) == 0)
                    continue;
                workflows.emplace_back().key = key;
                workflows.back().name = QString("Flow %1").arg(random.bounded(2));
            }
            std::shuffle(workflows.begin(), workflows.end(), random);
            menu.setWorkflows(workflows);
            QCOMPARE(choices->actions().size(), std::ssize(workflows));
            for (qsizetype place = 0; const store::WorkflowRow& workflow : workflows) {
                QAction* action = choices->actions().at(place++);
                QVERIFY(action->text().contains(workflow.name));
                menu.showFilter({});
                action->trigger();
                QCOMPARE(filter.workflowKey, workflow.key);
            }
        }
    }

    void statusNamesTroubleAndProgress()
    {
        const Console console({});
        const auto report = [&](const store::SyncStatus& status) {
            QVERIFY(console.store->write([&](store::Db& db) { store::saveSyncStatus(db, 1, status); }));
        };
        report({.syncedAt = currentTime(), .done = 25, .total = 100});
        QVERIFY(waitForText(console.window, "instanceStatus", "prod · reading history, 25%"));
        QVERIFY(shows(console.window, "syncProgress"));
        QVERIFY(waitForText(*console.list, "emptyTitle", "Reading"));
        report({.syncedAt = currentTime() - 150'000, .error = "<b>The key</b> was refused."});
        QVERIFY(waitForText(console.window, "instanceStatus", "synced 2 min ago · <b>The key</b> was refused."));
        QVERIFY(waitForText(*console.list, "emptyAdvice", "was refused"));
        QCOMPARE(textOf(console.window, "actingUser"), console.store->user());
    }

    void textStaysText()
    {
        const QString text = "<img src=x> & <b>more</b>";
        QTextDocument tip;
        tip.setHtml(plainToolTip(text));
        QCOMPARE(tip.toPlainText(), text);
        QCOMPARE(isolated(QString("a\n%1b%2").arg(QChar(0x2069)).arg(QChar(0x202e))),
                 QChar(0x2068) + QString("a b") + QChar(0x2069));
        QCOMPARE(deadlineText(125'000, 0), "2 min left");
        QCOMPARE(deadlineText(0, 3 * 3'600'000), "3 h overdue");
    }

    void bothThemesAreLegible()
    {
        for (const Appearance chosen : {Appearance::Dark, Appearance::Light}) {
            setAppearance(chosen);
            const Colors& c = colors();
            QCOMPARE(c.isDark, chosen == Appearance::Dark);
            QCOMPARE(QApplication::palette().color(QPalette::Window), c.window);
            QVERIFY(contrast(c.onAccent, c.accent) >= 4.5);
            for (const QColor& ground : {c.window, c.surface, c.selection, c.hover}) {
                for (const QColor& ink : {c.text, c.muted, c.accent})
                    QVERIFY(contrast(ink, ground) >= 4.5);
                for (const ToneColors& tone : c.tones)
                    QVERIFY(std::min(contrast(tone.foreground, ground), contrast(tone.foreground, tone.background)) >=
                            4.5);
            }
        }
    }
};

QTEST_MAIN(TestWindow)
#include "tst_window.moc"
