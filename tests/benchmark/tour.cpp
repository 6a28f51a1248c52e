#include "models/tables/auditmodel.h"
#include "tests/benchmark/benchmark.h"
#include "tests/benchmark/stopwatch.h"
#include "tests/benchmark/windowdriver.h"
#include "views/case/casepane.h"
#include "views/charts/timechart.h"

#include <QActionGroup>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

using namespace std::chrono_literals;

namespace belay::benchmark {
namespace {

using Step = std::function<void()>;

void timeStep(const char* kind, const QString& name, const Step& step)
{
    const auto start = Clock::now();
    step();
    report(kind, name, millisecondsSince(start));
}

void timeListing(const WindowDriver& driver, const char* kind, const QString& name, const Step& act)
{
    driver.settle();
    timeStep(kind, name, [&] {
        act();
        driver.awaitRows();
    });
}

void timeFilters(const WindowDriver& driver, const TourStops& stops, const QString& view)
{
    const auto timeChoice = [&](const QString& name, const QString& text, const QString& menu) {
        driver.settle();
        QAction* action = driver.command(text, menu);
        timeListing(driver, "filter", name + view, [action] { action->trigger(); });
    };
    timeChoice("One state", "Pending manual", {});
    timeChoice("All states", "All", {});
    timeChoice("A state with no case", "Replaying", {});
    driver.choose("Open");
    const std::pair<QString, QString> filters[] = {
        {"tier", "L2"}, {"class", "auth"}, {"workflow", stops.workflow}, {"time", "The last 7 days"}};
    for (const auto& [menu, text] : filters) {
        timeChoice("Filter by " + menu, text, menu);
        driver.choose("Clear the filters");
    }

    auto* search = driver.find<QLineEdit>("queueSearch");
    const std::pair<QString, QString> searches[] = {{"a common word", stops.commonWord},
                                                    {"two Chinese characters", "上海"},
                                                    {"an order number", stops.rareWord},
                                                    {"what is not there", "zebra"}};
    for (const auto& one : searches)
        timeListing(driver, "search", "Search for " + one.first + view, [&] { search->setText(one.second); });
    search->clear();
}

void timeOpening(const WindowDriver& driver)
{
    for (int times = 0; times < 3; ++times) {
        idle(100ms);
        bool isShown = false;
        const QObject watching;
        QObject::connect(driver.find<views::CasePane>(), &views::CasePane::caseShown, &watching,
                         [&] { isShown = true; });
        auto* facts = driver.find<QLabel>("caseFacts");
        timeStep("open", "Open a failure", [&] {
            press(&driver.list(), Qt::Key_Down);
            waitForPaint(facts, [&] { return isShown; });
        });
    }
}

void tourQueue(const WindowDriver& driver, const TourStops& stops)
{
    timeFilters(driver, stops, ", by cause");
    timeListing(driver, "filter", "Grouping off", [&] { driver.choose("Group by cause"); });
    timeStep("screen", "The rest of the list and its counts",
             [&] { waitUntil("the whole list", [&] { return driver.queue().isWhole(); }); });
    timeFilters(driver, stops, ", by case");
    driver.settle();
    const int rows = driver.queue().rowCount();
    const std::pair<const char*, int> jumps[] = {
        {"row 500", 499}, {"the middle row", rows / 2}, {"the last row", rows - 1}};
    for (const auto& jump : jumps) {
        timeListing(driver, "row", QString("Jump to ") + jump.first,
                    [&] { driver.list().scrollTo(driver.queue().index(jump.second)); });
    }
    timeOpening(driver);
    timeListing(driver, "filter", "Grouping on", [&] { driver.choose("Group by cause"); });
    driver.settle();
    report("memory", "After every filter and search", pssMebibytes());
}

void timeLargeCase(const WindowDriver& driver, const QString& name)
{
    auto* facts = driver.find<QLabel>("caseFacts");
    auto* tree = driver.find<QTreeView>("inputTree");
    bool isShown = false;
    const QObject watching;
    QObject::connect(driver.find<views::CasePane>(), &views::CasePane::caseShown, &watching, [&] { isShown = true; });
    StallWatch stalls;
    const auto start = Clock::now();
    driver.window().openCase(name);
    waitForPaint(facts, [&] { return isShown; });
    report("large", "Open the 11 MB failure", millisecondsSince(start));
    if (tree->model()->rowCount() == 0)
        waitForPaint(tree->viewport(), [tree] { return tree->model()->rowCount() > 0; });
    report("screen", "The 11 MB failure's input", millisecondsSince(start));
    // Down through its last items, opening each row on the way.
    press(tree, Qt::Key_End);
    for (int step = 0; step < 60; ++step) {
        press(tree, Qt::Key_Right);
        press(tree, Qt::Key_Down);
        idle(5ms);
    }
    report("stall", "While the 11 MB failure is browsed", stalls.longest());
    report("memory", "With the 11 MB failure open", pssMebibytes());
}

void awaitChart(const WindowDriver& driver, const char* name, size_t bucketsBefore)
{
    auto* chart = driver.find<views::TimeChart>(name);
    waitForPaint(chart, [=] { return chart->chartData().buckets.size() != bucketsBefore; });
}

void timeRanges(const WindowDriver& driver, const char* chart, const QString& title, const QString& buttons)
{
    for (const int days : {90, 1, 30}) {
        idle(150ms);
        const size_t buckets = driver.find<views::TimeChart>(chart)->chartData().buckets.size();
        auto* button = driver.find<QPushButton>(buttons + QString::number(days));
        timeStep("chart", QString("%1 of %2").arg(title, days == 1 ? "24 hours" : QString("%1 days").arg(days)), [&] {
            button->click();
            awaitChart(driver, chart, buckets);
        });
    }
}

void awaitTable(const WindowDriver& driver, const char* name)
{
    auto* table = driver.find<QAbstractItemView>(name);
    waitForPaint(table->viewport(), [table] { return table->model()->rowCount() > 0; });
}

void timeAuditSearches(const WindowDriver& driver, const TourStops& stops)
{
    const std::pair<QString, QString> searches[] = {
        {"a common word", "manual"}, {"a case", stops.largeCase + "234"}, {"what is not there", "zebra"}};
    for (const auto& search : searches) {
        idle(150ms);
        bool isRead = false;
        const QObject watching;
        QObject::connect(driver.find<tables::AuditModel>(), &QAbstractItemModel::modelReset, &watching, [&] {
            isRead = true;
            driver.window().update();
        });
        auto* field = driver.find<QLineEdit>("auditSearch");
        timeStep("search", "Search the audit log for " + search.first, [&] {
            field->setText(search.second);
            waitForPaint(field, [&] { return isRead; });
        });
    }
}

/// Until it shows what it reads. For a screen that reads little, that is its first frame.
void awaitScreen(const WindowDriver& driver, const QString& name)
{
    if (name == "overview" || name == "costs") {
        awaitChart(driver, name == "costs" ? "costChart" : "overviewChart", 0);
    } else if (name == "workflows" || name == "audit") {
        awaitTable(driver, name == "audit" ? "auditTable" : "workflowTable");
    } else if (name == "policy") {
        auto* version = driver.find<QLabel>("policyVersion");
        waitForPaint(version, [version] { return !version->text().startsWith("reading"); });
    } else {
        waitForPaint(driver.find<QWidget>(name + "Screen"), [] { return true; });
    }
}

void tourScreens(const WindowDriver& driver, const TourStops& stops)
{
    for (QAction* action : driver.find<QAction>("queue")->actionGroup()->actions()) {
        const QString name = action->objectName();
        if (action->isChecked())
            continue;
        idle(150ms);
        timeStep(name == "overview" || name == "costs" ? "chart" : "screen", action->text(), [&] {
            action->trigger();
            awaitScreen(driver, name);
        });
        if (name == "overview")
            timeRanges(driver, "overviewChart", "Overview", "overviewDays");
        else if (name == "costs")
            timeRanges(driver, "costChart", "Costs", "range");
        else if (name == "audit")
            timeAuditSearches(driver, stops);
    }
}

} // namespace

void tour(WindowDriver& driver, const TourStops& stops)
{
    driver.settle();
    idle(1s);
    report("memory", "With the list open", pssMebibytes());
    tourQueue(driver, stops);
    timeLargeCase(driver, stops.largeCase);
    tourScreens(driver, stops);
}

} // namespace belay::benchmark
