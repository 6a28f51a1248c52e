// The half of the benchmark that runs inside Belay. run.sh starts it.

#include "tests/benchmark/benchmark.h"
#include "tests/benchmark/stopwatch.h"
#include "tests/benchmark/windowdriver.h"

#include <QApplication>

#include <cstdio>

using namespace belay;
using namespace belay::benchmark;

namespace {

constexpr char usage[] = R"(Usage: belay-bench make DB EXECUTIONS
       belay-bench start DB STARTED
       belay-bench tour DB STARTED LARGE_CASE WORKFLOW COMMON_WORD RARE_WORD
       belay-bench news DB STARTED WORKFLOW WEBHOOK_URL
       belay-bench busy DB STARTED INSTANCE SEARCH EXPORT_FILE
STARTED is when the process was started, in nanoseconds of the monotonic clock. See tests/benchmark/run.sh.
)";

int make(const QString& location, int executions)
{
    const Result<> made = makeHistory(location, executions);
    if (!made)
        std::fprintf(stderr, "%s\n", qUtf8Printable(made.error().message));
    return made ? 0 : 1;
}

} // namespace

int main(int argc, char* argv[])
{
    const QMap<QString, int> wordCounts{{"make", 4}, {"start", 4}, {"tour", 8}, {"news", 6}, {"busy", 7}};
    if (argc < 2 || wordCounts.value(argv[1]) != argc) {
        std::fputs(usage, stderr);
        return 2;
    }
    const QStringList words(argv + 1, argv + argc);
    if (words[0] == "make") {
        const QCoreApplication console(argc, argv);
        return make(words[1], words[2].toInt());
    }

    const QApplication application(argc, argv);
    WindowDriver driver(words[1]);
    driver.awaitRows(true);
    report("start", "Start to first row", millisecondsSince(Clock::time_point(Clock::duration(words[2].toLongLong()))));
    if (words[0] == "tour")
        tour(driver, {words[3], words[4], words[5], words[6]});
    else if (words[0] == "news")
        awaitFailures(driver, words[3], words[4]);
    else if (words[0] == "busy")
        keepBusy(driver, words[3], words[4], words[5]);
    return 0;
}
