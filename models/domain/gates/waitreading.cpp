#include "models/domain/gates/waitreading.h"

#include "models/domain/cases/searchtext.h"
#include "models/domain/edit/diff.h"
#include "models/domain/gates/actionfacts.h"
#include "models/domain/runs/evidence.h"
#include "models/domain/runs/rundata.h"
#include "models/domain/verdict/replayrisk.h"

#include <QCryptographicHash>
#include <QDateTime>

#include <nlohmann/json.hpp>

namespace belay::domain {
namespace {

/// The first node behind the gate that may write; else the first that it feeds, or -1.
int actionOf(const Workflow& workflow, const GateShape& gate, const EffectTable& effects)
{
    std::vector<int> reached = gate.actions;
    for (size_t next = 0; next < reached.size(); ++next) {
        const int place = reached[next];
        if (mayWrite(effectOf(workflow.nodes[place], effects).effect))
            return place;
        for (const Edge& edge : workflow.edges) {
            if (edge.from == place && edge.to != gate.entry && std::ranges::count(reached, edge.to) == 0)
                reached.push_back(edge.to);
        }
    }
    return gate.actions.empty() ? -1 : gate.actions.front();
}

/// Which item of an earlier node the action reads is certain only where that node gave just one.
Json earlierItems(const Json& parameters, const Json& runData)
{
    Json earlier = Json::array();
    for (const Json& node : json::elements(json::at(runData, "nodes"))) {
        const Json& runs = json::at(node, "runs");
        const Json& outputs = json::at(json::element(runs, 0), "output");
        const Json& items = json::element(outputs, 0);
        if (runs.size() == 1 && outputs.size() == 1 && items.size() == 1 &&
            readsFrom(parameters, json::text(json::at(node, "name"))))
            earlier.push_back({{"node", json::at(node, "name")}, {"item", items.front()}});
    }
    return earlier;
}

void addData(Json& request, const Json& runData, size_t maxItems)
{
    const auto source = [&](std::string_view key) {
        return static_cast<int>(json::integer(json::at(request, "source", key)));
    };
    const auto runs = rundata::runs(runData, source("entry"));
    const Json& run = source("turn") < std::ssize(runs) ? runs[source("turn")] : json::null();
    const auto items = json::elements(json::element(json::at(run, "output"), 0));
    const auto kept = items.first(std::min(items.size(), maxItems));
    const Json& parameters = rundata::parameters(runData, source("action"));
    request["parameters"] = parameters;
    request["earlier"] = earlierItems(parameters, runData);
    request["items"] = Json::array_t(kept.begin(), kept.end());
}

Json withFacts(Json request)
{
    // Where other nodes come first, the action's `$json` is not these items.
    const bool isDirect = json::isTrue(json::at(request, "source", "direct"));
    Json list = Json::array();
    for (const Json& item : json::elements(json::at(request, "items"))) {
        const ExpressionScope scope{isDirect ? item : json::null(), json::at(request, "earlier")};
        const ActionFacts facts = actionFactsOf(json::at(request, "parameters"), scope, item);
        const auto orNull = [](const QString& text) { return text.isEmpty() ? Json() : json::from(text); };
        list.push_back(
            {{"recipient", orNull(facts.recipient)}, {"amount", orNull(facts.amount)}, {"text", orNull(facts.text)}});
    }
    request["facts"] = std::move(list);
    return request;
}

QString summaryOf(const Json& request)
{
    const QString node = json::text(json::at(request, "node"));
    const qint64 count = json::integer(json::at(request, "item_count"));
    const Json& facts = json::element(json::at(request, "facts"), 0);
    const auto fact = [&](std::string_view key) {
        return json::text(json::at(facts, key)).remove(fromItemNote).simplified().left(80);
    };
    QStringList parts = {node.isEmpty() ? "Nothing follows the gate" : node};
    if (count != 1)
        parts << QString("%1 items").arg(count);
    else
        parts << fact("amount") << (fact("recipient").isEmpty() ? QString() : "to " + fact("recipient"));
    parts.removeAll(QString());
    return parts.join(" · ");
}

Json requestOf(const Execution& execution, const GateStop& stop, const EffectTable& effects)
{
    const std::vector<Node>& nodes = execution.workflow.nodes;
    const int action = actionOf(execution.workflow, stop.shape, effects);
    QStringList others;
    for (const int place : stop.shape.actions) {
        if (place != action)
            others << nodes[place].name;
    }
    const std::vector<NodeRun>& runs = nodes[stop.shape.entry].runs;
    const bool hasItems = stop.turn < std::ssize(runs) && !runs[stop.turn].outputs.empty();
    Json request = {{"node", action < 0 ? Json() : json::from(nodes[action].name)},
                    {"does", action < 0 ? Json() : json::from(effectOf(nodes[action], effects).action)},
                    {"also", json::from(others)},
                    {"item_count", hasItems ? runs[stop.turn].outputs.front().size() : 0},
                    {"facts", nullptr},
                    {"source",
                     {{"entry", stop.shape.entry},
                      {"turn", stop.turn},
                      {"action", action},
                      {"direct", std::ranges::count(stop.shape.actions, action) > 0}}}};
    addData(request, *runDataOf(execution).document, maxRequestItems);
    return request;
}

GateReading gateReadingOf(const Execution& execution, const GateStop& stop, const Rules& rules)
{
    Redaction redaction(rules.redactor);
    redaction.learn(*execution.body);
    for (const std::shared_ptr<const Json>& caller : execution.callers)
        redaction.learn(*caller);

    // The facts are found after redaction: taken out of its field, a value no longer shows that it is secret.
    const RedactedJson redacted = redaction.redact(requestOf(execution, stop, rules.effects));
    const Json request = withFacts(redacted.value());
    const auto derived = [&](const QString& text) { return redacted.derive([&](const Json&) { return text; }); };
    GateReading reading{.turn = stop.turn,
                        .action = derived(json::text(json::at(request, "node"))),
                        .summary = derived(summaryOf(request)),
                        .request = derived(jsonText(request))};

    constexpr qsizetype maxSearchLength = 1 << 16;
    const QString searchable = redaction.redact(execution.workflow.name).text() + '\n' + reading.summary.text() + '\n' +
                               jsonText(json::at(request, "items")).left(maxSearchLength) + '\n';
    reading.searchText = derived(foldForSearch(searchable));
    const QString approved = answerClaim(execution, stop, true) + '\n' + reading.request.text();
    reading.digest =
        QString::fromLatin1(QCryptographicHash::hash(approved.toUtf8(), QCryptographicHash::Sha256).toHex());
    return reading;
}

qint64 deadlineOf(const Json& body)
{
    const QDateTime time = QDateTime::fromString(json::text(json::at(body, "waitTill")), Qt::ISODateWithMs);
    constexpr int yearThatMeansNever = 3000;
    return time.isValid() && time.date().year() < yearThatMeansNever ? time.toMSecsSinceEpoch() : 0;
}

} // namespace

std::optional<GateStop> gateStopOf(const Execution& execution)
{
    if (execution.summary.status != RunStatus::Waiting)
        return std::nullopt;
    const auto gate = gateAt(execution.workflow, execution.stoppedAt);
    if (!gate || gate->wait != execution.stoppedAt || execution.workflow.nodes[gate->wait].runs.empty())
        return std::nullopt;
    return GateStop{*gate, static_cast<int>(execution.workflow.nodes[gate->wait].runs.size()) - 1};
}

QString answerClaim(const Execution& execution, const GateStop& stop, bool approves)
{
    // The check knows the merge node's name as `$prevNode.name`, which stays true when the node is renamed.
    return QString("%1 %2 %3 ").arg(approves ? "approve" : "reject").arg(execution.summary.id).arg(stop.turn) +
           execution.workflow.nodes[stop.shape.merge].name;
}

std::vector<GateResult> gateResultsOf(const Execution& execution, const Redactor& redactor)
{
    std::vector<GateResult> results;
    const RunStatus status = execution.summary.status;
    if (status != RunStatus::Success && status != RunStatus::Error && status != RunStatus::Waiting)
        return results;
    for (const GateShape& gate : gatesOf(execution.workflow)) {
        const Node& wait = execution.workflow.nodes[gate.wait];
        const QString name = redactor.redact(wait.name).text();
        const bool waitsHere = status == RunStatus::Waiting && execution.stoppedAt == gate.wait;
        for (int turn = 0; turn < std::ssize(wait.runs) - (waitsHere ? 1 : 0); ++turn) {
            const std::vector<Items>& outputs = wait.runs[turn].outputs;
            if (outputs.empty() || outputs.front().empty())
                continue;
            const QString claim = json::text(json::at(*outputs.front().front().value, "jwtPayload", "answer"));
            results.push_back({name, turn, claim == answerClaim(execution, {gate, turn}, true)});
        }
    }
    return results;
}

WaitReading waitReadingOf(const Execution& execution, const Rules& rules)
{
    WaitReading reading{.workflowName = rules.redactor.redact(execution.workflow.name)};
    if (execution.body)
        reading.deadline = deadlineOf(*execution.body);
    if (execution.stoppedAt >= 0)
        reading.node = rules.redactor.redact(execution.workflow.nodes[execution.stoppedAt].name);
    if (const auto stop = gateStopOf(execution))
        reading.gate = gateReadingOf(execution, *stop, rules);
    return reading;
}

Json revealedRequest(Json request, const Json& runData)
{
    addData(request, runData, std::numeric_limits<size_t>::max());
    return withFacts(std::move(request));
}

} // namespace belay::domain
