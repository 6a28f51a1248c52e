#include "models/domain/cases/summary.h"

#include <QDateTime>

#include <algorithm>

namespace belay::domain {

QString summaryOf(const CaseStanding& standing, const Attempts& attempts)
{
    QStringList lines;
    // One line for each fact, so that an error's text cannot pose as another.
    const auto add = [&](const QString& label, const QString& text) {
        if (!text.isEmpty())
            lines << label + ": " + text.simplified();
    };

    add("Case", standing.id.toString());
    add("State", nameOf(standing.state));
    add("Tier", nameOf(standing.tier));
    if (const Attempt* attempt = latestFailure(attempts)) {
        const Failure& failure = *attempt->failure;
        const qint64 failedAt = std::max(attempt->run.startedAt, attempt->run.stoppedAt);
        add("Workflow", attempt->workflowName);
        add("Failed node", failure.failedNode);
        if (failedAt > 0)
            add("Failed at", QDateTime::fromMSecsSinceEpoch(failedAt, Qt::UTC).toString(Qt::ISODate));
        add("Attempts", QString::number(std::ranges::count(attempts, false, &Attempt::isSubRun)));
        add("Class", nameOf(failure.errorClass));
        add("Error", failure.message);
        add("Advice", failure.advice);
        add("Writes done", failure.outline.writesDone.join(", "));
    } else if (!attempts.empty()) {
        add("Workflow", attempts.front().workflowName);
    }
    if (isOpen(standing.state) && latestFailure(attempts)) {
        add("Replay", nameOf(standing.verdict.safety()));
        for (const Check& check : standing.verdict.checks)
            add("- " + check.title + " (" + nameOf(check.safety) + ')', check.detail);
    }
    add("In n8n", standing.link);
    return lines.join('\n') + '\n';
}

} // namespace belay::domain
