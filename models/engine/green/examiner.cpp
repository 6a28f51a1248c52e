#include "models/engine/green/examiner.h"

#include "models/domain/durations.h"
#include "models/domain/green/hiddenerrors.h"
#include "models/engine/flags.h"
#include "models/engine/rounds.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/examination.h"

#include <QDateTime>

namespace belay::engine {
namespace {

using namespace domain;
using store::GuardedRun;
using store::GuardRow;

class OutputExaminer {
public:
    OutputExaminer(store::Db& db, qint64 workflowKey)
        : m_key(store::guardedWorkflow(db, workflowKey)), m_isCopy(m_key != workflowKey),
          m_guards(store::guardsOf(db, m_key)), m_oldestFlow(store::oldestItemFlow(db, m_key)),
          m_redactor(currentRules(db).redactor)
    {
    }

    void operator()(const Execution& execution, Examined& examined) const
    {
        if (!examined.lapse)
            examined.lapse =
                hiddenErrorLapse(execution, m_redactor, [this](const Node& node) { return ignores(node); });
        if (!examined.lapse) {
            std::vector<const Guard*> rules;
            std::ranges::transform(guardsOn(execution, GuardKind::Output), std::back_inserter(rules),
                                   [](const GuardRow* row) { return &row->guard; });
            examined.lapse = brokenOutputLapse(execution, rules, m_redactor);
        }
        if (!m_isCopy && isProductionRun(execution.summary))
            countItems(execution, examined.notes);
    }

private:
    Redacted redacted(const QString& text) const { return m_redactor.redact(text); }

    bool ignores(const Node& node) const
    {
        return std::ranges::any_of(m_guards, [&](const GuardRow& row) {
            return row.guard.kind == GuardKind::IgnoreErrors &&
                   (row.guard.node.isEmpty() || row.guard.node == node.name);
        });
    }

    std::vector<const GuardRow*> guardsOn(const Execution& execution, GuardKind kind) const
    {
        std::vector<const GuardRow*> rows;
        for (const GuardRow& row : m_guards) {
            if (row.guard.kind == kind && row.since <= execution.summary.startedAt)
                rows.push_back(&row);
        }
        return rows;
    }

    void countItems(const Execution& execution, std::vector<RunNote>& notes) const
    {
        for (const GuardRow* row : guardsOn(execution, GuardKind::NotZero)) {
            if (const std::optional<bool> gave = gaveItems(execution, execution.workflow.find(row->guard.node))) {
                notes.emplace_back([key = row->key, gave](store::Db& db, const StoredRun& stored) {
                    store::saveGuardedRun(db, key, {stored.run.id, stored.run.startedAt, *gave});
                });
            }
        }
        if (execution.summary.id <= m_oldestFlow)
            return;
        const ItemFlow flow = itemFlowOf(execution);
        notes.emplace_back([gave = redacted(flow.gave.join('\n')),
                            ranOut = redacted(flow.ranOut.join('\n'))](store::Db& db, const StoredRun& stored) {
            store::saveItemFlow(db, stored.workflowKey, stored.run.id, gave, ranOut);
        });
    }

    qint64 m_key;
    bool m_isCopy;
    std::vector<GuardRow> m_guards;
    qint64 m_oldestFlow;
    Redactor m_redactor;
};

QString subjectOf(const GuardRow& row)
{
    return QString("zero items %1 %2").arg(row.key).arg(row.streak.raisedBy);
}

bool isLongEnough(const GuardRow& row, std::span<const GuardedRun> empty)
{
    // A daily run is not on the second, and daylight saving moves it by an hour.
    constexpr qint64 slackMs = qint64{65} * 60'000;
    if (row.guard.runs > 0)
        return std::ssize(empty) >= row.guard.runs;
    return empty.back().startedAt - std::max(row.streak.itemsAt, row.since) >= row.guard.days * dayMs - slackMs;
}

Lapse zeroItemLapse(const GuardRow& row, std::span<const GuardedRun> empty)
{
    const int count = std::max(row.guard.runs, row.guard.days);
    const auto timeOf = [](qint64 at) { return QDateTime::fromMSecsSinceEpoch(at).toString("yyyy-MM-dd HH:mm:ss t"); };
    Lapse lapse{.node = row.guard.node,
                .message = QString(row.guard.runs > 0 ? "Gave no items in %1 run%2" : "Gave no items for %1 day%2")
                               .arg(count)
                               .arg(count == 1 ? "" : "s in a row"),
                .advice = "Check its source, its filter and its credential, and that the runs still reach it.",
                .details = {row.streak.itemsAt == 0 ? "It has given none since the guard was set."
                                                    : "It last gave items at " + timeOf(row.streak.itemsAt) + '.'},
                .whyNoReplay = "No item failed, so there is nothing to replay."};
    for (const GuardedRun& run : empty.last(std::min(empty.size(), maxItemsListed)))
        lapse.details << QString("No items in execution %1, at %2.").arg(run.execution).arg(timeOf(run.startedAt));
    return lapse;
}

/// Runs are read in any order, so it goes only as far as none is missing.
void followStreak(store::Db& db, qint64 instance, GuardRow row)
{
    const qint64 unread = store::firstUnreadRun(db, row.workflowKey, row.since);
    store::Streak& streak = row.streak;
    std::vector<GuardedRun> empty;
    for (const GuardedRun& run : store::guardedRuns(db, row.key)) {
        if (unread != 0 && run.execution > unread)
            break;
        if (run.gaveItems) {
            endStreak(db, instance, row, QString("It gave items again, in execution %1.").arg(run.execution));
            streak.itemsAt = run.startedAt;
            empty.clear();
        } else if (streak.raisedBy == 0) {
            empty.push_back(run);
            if (!isLongEnough(row, empty))
                continue;
            streak.raisedBy = run.execution;
            raiseFlag(db, {instance, row.workflowKey, subjectOf(row), zeroItemLapse(row, empty), run.startedAt},
                      currentRules(db));
        }
        streak.judgedUpTo = run.execution;
    }
    store::saveStreak(db, row.key, streak, unread != 0);
}

} // namespace

bool isProductionRun(const RunSummary& run)
{
    return run.mode != u"manual" && run.mode != u"evaluation";
}

void endStreak(store::Db& db, qint64 instance, GuardRow& row, const QString& why)
{
    if (row.streak.raisedBy != 0)
        lowerFlag(db, instance, subjectOf(row), why, false);
    row.streak.raisedBy = 0;
}

Result<> zeroItemRound(store::Store& store, const Shift& shift, const std::stop_token&)
{
    const qint64 instance = shift.lease.instance;
    const Result<bool> isQuiet = store.read([&](store::Db& db) { return store::guardsWithNews(db, instance).empty(); });
    if (isQuiet.value_or(true))
        return isQuiet.map([](bool) {});
    return store.write([&](store::Db& db) {
        store::requireLease(db, shift.lease);
        for (GuardRow& row : store::guardsWithNews(db, instance))
            followStreak(db, instance, std::move(row));
    });
}

Examiner outputExaminer(store::Db& db, qint64 workflowKey)
{
    return OutputExaminer(db, workflowKey);
}

bool mayHideErrors(const Workflow& workflow)
{
    for (int place = 0; place < std::ssize(workflow.nodes); ++place) {
        if (carriesOnAfterErrors(workflow.nodes[place]) && !workflow.isSubNode(place))
            return true;
    }
    return false;
}

} // namespace belay::engine
