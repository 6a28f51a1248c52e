#include "tests/benchmark/benchmark.h"
#include "tests/benchmark/stopwatch.h"
#include "tests/benchmark/windowdriver.h"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QPushButton>

using namespace std::chrono_literals;

namespace belay::benchmark {
namespace {

void watchSync(const WindowDriver& driver, const QString& name)
{
    StallWatch stalls;
    waitUntil("the end of the sync", [&] {
        return std::ranges::any_of(driver.session().instances(), [&](const store::Instance& instance) {
            return instance.settings.name == name && instance.sync.completeAt != 0;
        });
    });
    idle(1s);
    report("stall", "During a sync", stalls.longest());
    report("stall", "During a sync, in processor time", stalls.longestWork());
}

void watchBulkReplay(const WindowDriver& driver, const QString& search)
{
    auto* field = driver.find<QLineEdit>("queueSearch");
    field->setText(search);
    driver.settle();
    const int cases = driver.queue().rowCount();
    StallWatch stalls;
    const auto start = Clock::now();
    driver.list().selectAll();
    auto* replay = driver.find<QAction>("bulkReplay");
    waitUntil("a preview with a safe replay", [&] { return replay->isEnabled(); });
    report("screen", "Preview of a bulk replay, for each 100 cases", millisecondsSince(start) * 100 / cases);

    auto* pace = driver.find<QComboBox>("bulkPace");
    pace->setCurrentIndex(pace->findData(0));
    replay->trigger();
    waitUntil("the start of the replays", [&] { return !driver.list().selectionModel()->hasSelection(); });
    // The replays go on, beside the longest list.
    field->clear();
    idle(4s);
    report("stall", "During a bulk replay", stalls.longest());
}

void watchExport(const WindowDriver& driver, const QString& path)
{
    driver.find<QAction>("audit")->trigger();
    driver.find<QAction>("export_csv")->trigger();
    auto* dialog = driver.find<QFileDialog>();
    idle(300ms);
    StallWatch stalls;
    emit dialog->fileSelected(path);
    dialog->close();
    waitUntil("the end of the export",
              [button = driver.find<QPushButton>("exportButton")] { return button->isEnabled(); });
    report("stall", "During an export of the audit log", stalls.longest());
}

} // namespace

void awaitFailures(WindowDriver& driver, const QString& workflow, const QString& webhookUrl)
{
    driver.settle();
    driver.choose("Group by cause");
    driver.choose(workflow, "workflow");
    driver.settle();
    QNetworkAccessManager network;
    network.setAutoDeleteReplies(true);
    QNetworkRequest request{QUrl(webhookUrl)};
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    for (int round = 0; round < 5; ++round) {
        // Each meets the engine at another point between two of its looks.
        idle(1500ms + round * 230ms);
        const int rows = driver.queue().rowCount();
        const auto start = Clock::now();
        network.post(request, QByteArray("{}"));
        waitForPaint(driver.list().viewport(),
                     [&] { return driver.queue().rowCount() > rows && driver.queue().caseAt(0); });
        report("news", "New failure to screen", millisecondsSince(start));
    }
}

void keepBusy(WindowDriver& driver, const QString& instance, const QString& search, const QString& exportPath)
{
    // The list of single cases is the longer one.
    driver.choose("Group by cause");
    watchSync(driver, instance);
    watchBulkReplay(driver, search);
    watchExport(driver, exportPath);
}

} // namespace belay::benchmark
