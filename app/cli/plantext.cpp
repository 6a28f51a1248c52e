#include "app/cli/plantext.h"

namespace belay::cli {

using namespace domain;

void printPlan(const Plan& plan, void (*print)(const QString&))
{
    const auto section = [&](const QString& title, const QStringList& lines) {
        if (!lines.isEmpty())
            print(title);
        for (const QString& line : lines)
            print("  " + line);
    };
    const auto linesOf = [](const Changes& changes) {
        QStringList lines;
        std::ranges::transform(changes, std::back_inserter(lines),
                               [](const Change& change) { return describe(change); });
        return lines;
    };
    QStringList checks;
    for (const Check& check : plan.verdict.checks) {
        const bool isRemark = check.safety == Safety::Safe && check.note != Check::Note::Passed;
        const QString grade = !isRemark ? nameOf(check.safety) : check.note == Check::Note::Caution ? "caution" : "-";
        checks << grade.leftJustified(8) + check.title + ": " + check.detail;
    }
    QStringList reused;
    for (const ReusedResult& result : plan.reused) {
        reused << QString("%1: %2 from %3%4")
                      .arg(result.node, result.items == 1 ? "1 item" : QString("%1 items").arg(result.items),
                           localTime(result.at), result.wrote ? "; it wrote" : "");
    }

    print(plan.headline());
    section("It would repeat:", plan.repeats);
    if (!plan.failsAgain.isEmpty())
        print(plan.failsAgain);
    section("Edits:", linesOf(plan.edits));
    section("Checks (" + nameOf(plan.verdict.safety()) + "):", checks);
    section("Changed in the workflow since the run:", linesOf(plan.drift));
    section("Results that it reuses:", reused);
}

} // namespace belay::cli
