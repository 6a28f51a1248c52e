#include "app/cli/approvaltext.h"

#include "app/cli/output.h"
#include "app/cli/plantext.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

std::shared_ptr<const Json> requestAt(Call& call, const store::Gate& gate)
{
    return call.read([&](store::Db& db) { return store::gateRequest(db, gate.key); });
}

void addRequest(Table& lines, const Json& request)
{
    constexpr size_t maxItems = 20;
    const auto field = [&](std::string_view key) -> const Json& { return json::at(request, key); };
    const QString does = json::text(field("does"));
    lines.add({"", "Action", json::text(field("node")) + (does.isEmpty() ? "" : ": " + does)});
    for (const QString& other : json::texts(field("also")))
        lines.add({"", "And", other});

    const auto items = json::elements(field("items"));
    for (size_t index = 0; index < std::min(items.size(), maxItems); ++index) {
        lines.add({"", QString("Item %1").arg(index + 1), domain::jsonText(items[index]).left(1000)});
        for (const auto& [name, value] : json::members(json::element(field("facts"), index))) {
            if (!value.is_null())
                lines.add({"", "  " + QString::fromStdString(name), json::text(value)});
        }
    }
    if (const qint64 count = json::integer(field("item_count")); count > static_cast<qint64>(maxItems))
        lines.add({"", "Items", QString("%1 in all; --json and `belay-cli reveal` have more.").arg(count)});
}

} // namespace

Json toJson(Call& call, const store::Gate& gate)
{
    Json request = *requestAt(call, gate);
    if (request.is_object())
        request.erase("source");
    return {{"execution", gate.execution},
            {"gate", json::from(gate.node)},
            {"turn", gate.turn},
            {"status", json::from(domain::nameOf(gate.status))},
            {"since", timeOrNull(gate.since)},
            {"deadline", timeOrNull(gate.deadline)},
            {"decided_by", textOrNull(gate.decidedBy)},
            {"outcome", textOrNull(gate.outcome)},
            {"action", std::move(request)}};
}

Json toJson(Call& call, const store::Approval& approval)
{
    const std::optional<store::Replay>& replay = approval.replay;
    return {{"id", json::from(approval.row.id.toString())},
            {"kind", approval.gate ? "gate" : "replay"},
            {"workflow", json::from(approval.row.workflowName)},
            {"summary", json::from(approval.summary())},
            {"since", timeOrNull(approval.since())},
            {"deadline", timeOrNull(approval.deadline())},
            {"digest", json::from(approval.digest())},
            {"requested_by", replay ? json::from(replay->requestedBy) : Json()},
            {"reason", replay ? textOrNull(replay->reason) : Json()},
            {"plan", replay && replay->plan ? domain::toJson(*replay->plan) : Json()},
            {"gate", approval.gate ? toJson(call, *approval.gate) : Json()}};
}

void printApproval(Call& call, const store::Approval& approval)
{
    printLine(QString("%1 of %2 %3")
                  .arg(approval.row.id.toString(), approval.row.workflowName,
                       approval.gate ? "waits at an approval gate" : "waits for approval of a replay"));
    Table lines;
    lines.add({"", "Digest", approval.digest().left(12)});
    if (approval.deadline() != 0)
        lines.add({"", "Expires", localTime(approval.deadline())});
    if (approval.gate) {
        addRequest(lines, *requestAt(call, *approval.gate));
        return lines.print();
    }
    const store::Replay& replay = *approval.replay;
    lines.add({"", "Asked by", replay.requestedBy + ", " + localTime(replay.requestedAt)});
    lines.add({"", "Reason", replay.reason.isEmpty() ? "none given" : replay.reason});
    lines.print();
    replay.plan ? printPlan(*replay.plan) : printLine(approval.summary());
}

} // namespace belay::cli
