#include "models/engine/costs/usage.h"

#include "models/domain/durations.h"
#include "models/engine/auditexport.h"
#include "models/engine/sync/examination.h"
#include "models/n8n/modelcalls.h"
#include "models/n8n/modelreply.h"

namespace belay::engine {
namespace {

using namespace domain;

/// The places of the calls that share the sum of the vendor node at which a retry started.
std::vector<int> resumedShares(const Execution& execution)
{
    const std::vector<ModelCall>& calls = execution.modelCalls;
    const auto first = std::ranges::find(calls, false, &ModelCall::isCopy);
    std::vector<int> places;
    for (auto call = first; call != calls.end(); ++call) {
        if (call->node == first->node && call->startedAt == first->startedAt && n8n::isShareOfSum(*call))
            places.push_back(static_cast<int>(call - calls.begin()));
    }
    return places;
}

void takeOut(Tokens carried, const std::vector<int>& shares, std::vector<store::UsedCall>& calls)
{
    for (store::UsedCall& call : calls) {
        if (!std::ranges::binary_search(shares, call.place))
            continue;
        const Tokens taken{std::min(carried.input, call.tokens.input), std::min(carried.output, call.tokens.output)};
        carried = {carried.input - taken.input, carried.output - taken.output};
        call.tokens = {call.tokens.input - taken.input, call.tokens.output - taken.output};
        if (call.tokens == Tokens() && taken != Tokens())
            call.place = -1;
    }
    std::erase_if(calls, [](const store::UsedCall& call) { return call.place < 0; });
}

} // namespace

std::vector<store::UsedCall> usedCalls(const Execution& execution, const Rules& rules)
{
    std::map<QString, Redacted> names;
    const auto redacted = [&](const QString& name) {
        constexpr qsizetype longestName = 200;
        const auto [entry, isNew] = names.try_emplace(name);
        if (isNew)
            entry->second =
                rules.redactor.redact(name).derive([](const QString& text) { return text.left(longestName); });
        return entry->second;
    };
    std::vector<store::UsedCall> calls;
    for (int place = 0; place < std::ssize(execution.modelCalls); ++place) {
        const ModelCall& call = execution.modelCalls[place];
        if (call.isCopy || (!call.error.isEmpty() && call.tokens == Tokens()))
            continue;
        calls.push_back({redacted(call.provider), redacted(call.address), redacted(call.model),
                         call.startedAt != 0 ? call.startedAt : execution.summary.startedAt, call.tokens,
                         call.isEstimate, n8n::statedCharge(*call.rawUsage), place});
    }
    return calls;
}

RunNote usageNote(const Execution& execution, const Rules& rules)
{
    std::vector<store::UsedCall> used = usedCalls(execution, rules);
    if (used.empty() && std::ranges::none_of(execution.modelCalls, &ModelCall::isCopy))
        return {};
    return [used = std::move(used), shares = resumedShares(execution),
            carriedOn = n8n::tokensCarriedOn(execution)](store::Db& db, const StoredRun& stored) {
        const RunSummary& run = stored.run;
        std::vector<store::UsedCall> calls = used;
        if (run.mode == "retry" && !shares.empty())
            takeOut(store::carriedTokens(db, stored.instance, run.retryOf), shares, calls);
        if (carriedOn != Tokens())
            store::saveCarriedTokens(db, stored.instance, run.id, carriedOn);
        store::saveUsage(db, stored.instance, run.id, stored.workflowKey,
                         run.status != RunStatus::Success || run.retryOf != 0, calls);
    };
}

bool mayCallModels(const Workflow& workflow, const Rules&)
{
    return std::ranges::any_of(workflow.nodes, n8n::mayCallModel);
}

QStringList spendColumns()
{
    return {"input_tokens", "output_tokens", "cost_usd",         "runs",          "calls",          "cached_tokens",
            "lost_usd",     "lost_runs",     "estimated_tokens", "estimated_usd", "unpriced_calls", "unpriced_tokens"};
}

QStringList spendFigures(const store::Spend& spend)
{
    const auto count = [](qint64 number) { return QString::number(number); };
    const auto money = [&](Money amount) { return spend.hasPrice() ? amount.exact() : QString(); };
    return {count(spend.inputTokens),   count(spend.outputTokens),  money(spend.cost),
            count(spend.runs),          count(spend.calls),         count(spend.cachedTokens),
            money(spend.lost),          count(spend.lostRuns),      count(spend.estimatedTokens),
            money(spend.estimatedCost), count(spend.unpricedCalls), count(spend.unpricedTokens)};
}

QString periodKey(const store::CostPeriod& period)
{
    const QDateTime start = QDateTime::fromMSecsSinceEpoch(period.from);
    if (period.to - period.from > hourMs)
        return start.date().toString(Qt::ISODate);
    constexpr qsizetype secondsAt = 16;
    return start.toOffsetFromUtc(start.offsetFromUtc()).toString(Qt::ISODate).remove(secondsAt, 3);
}

QByteArray costCsvLine(QStringList texts, const QStringList& figures)
{
    std::ranges::transform(texts, texts.begin(), csvCell);
    return (texts + figures).join(',').toUtf8() + "\r\n";
}

QByteArray costCsv(const store::CostReport& report, store::CostGroup group)
{
    std::map<QString, QString> labels;
    for (const store::CostRow& row : report.rows(group))
        labels[row.key] = row.label;
    QByteArray csv = csvStart + costCsvLine({}, QStringList{"period", "key", "name"} + spendColumns());
    for (const store::CostPeriod& period : report.periods) {
        const QString when = periodKey(period);
        for (const auto& [key, spend] : period.parts)
            csv += costCsvLine({when, key, labels[key]}, spendFigures(spend));
    }
    return csv;
}

} // namespace belay::engine
