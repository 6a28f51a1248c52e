#include "app/cli/approvaltext.h"
#include "app/cli/cases.h"
#include "models/domain/gates/waitreading.h"
#include "models/domain/runs/reading.h"
#include "models/domain/runs/rundata.h"
#include "models/domain/watch/flagged.h"
#include "models/engine/auditexport.h"
#include "models/engine/auto/casepolicy.h"
#include "models/engine/reveal.h"
#include "models/store/casedetail.h"
#include "models/store/costs.h"
#include "models/store/retention.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using domain::nameOf;
using store::CaseDetail;

struct Shown {
    CaseDetail detail;
    /// The attempt that a replay would go on from.
    domain::Attempt latest;
    domain::Failure failure;
    store::Spend spend;
    std::optional<store::Approval> approval;
    std::vector<store::Gate> gates;
    bool hasLostEvidence = false;
};

store::Spend spendOf(store::Db& db, const CaseDetail& detail)
{
    store::Spend spend = store::caseSpend(db, detail.row.key);
    if (spend.calls > 0)
        return spend;
    // Of a run that was read before Belay kept costs, only the evidence has the tokens.
    for (const domain::Attempt& attempt : detail.attempts) {
        const domain::Outline* outline = attempt.failure ? &attempt.failure->outline : nullptr;
        if (outline && outline->inputTokens + outline->outputTokens > 0) {
            spend += {.calls = 1,
                      .inputTokens = outline->inputTokens,
                      .outputTokens = outline->outputTokens,
                      .unpricedCalls = 1};
        }
    }
    return spend;
}

Shown load(Call& call)
{
    const domain::RunId id = must(domain::RunId::parse(call.text("CASE")));
    Shown shown{
        call.read([&](store::Db& db) { return engine::caseDetailWithDecision(db, store::caseOf(db, id).key); })};
    if (const domain::Attempt* latest = domain::latestFailure(shown.detail.attempts))
        shown.latest = *latest;
    else if (!shown.detail.attempts.empty())
        shown.latest = shown.detail.attempts.back();
    call.read([&](store::Db& db) {
        shown.approval = store::approvalOf(db, shown.detail.row);
        shown.gates = store::gatesOfCase(db, shown.detail.row.key);
        shown.spend = spendOf(db, shown.detail);
        shown.hasLostEvidence = store::hasLostEvidence(db, shown.detail.row.instanceKey, shown.latest.run.id);
    });
    shown.failure = shown.latest.failure.value_or(domain::Failure{});
    return shown;
}

QString nameOfRun(const CaseDetail& detail, const domain::Attempt& attempt)
{
    return domain::RunId{detail.row.id.instance, attempt.run.id}.toString();
}

Json shownJson(Call& call, const Shown& shown)
{
    const CaseDetail& detail = shown.detail;
    Json object = cli::toJson(detail.row);
    object["advice"] = textOrNull(shown.failure.advice);
    object["decision"] = textOrNull(detail.decision);
    object["next_retry_at"] = timeOrNull(detail.nextRetryAt);
    object["link"] = json::from(detail.linkTo(shown.latest));
    addJudgement(object, detail.verdict, shown.failure.outline.writesDone, shown.spend);

    Json& runs = object["runs"] = Json::array();
    for (const domain::Attempt& attempt : detail.attempts) {
        runs.push_back({{"id", json::from(nameOfRun(detail, attempt))},
                        {"status", json::from(nameOf(attempt.run.status))},
                        {"started_at", timeOrNull(attempt.run.startedAt)},
                        {"sub_workflow", attempt.isSubRun},
                        {"pruned", attempt.isPruned}});
    }
    object["approval"] = shown.approval ? toJson(call, *shown.approval) : Json();
    Json& gates = object["gates"] = Json::array();
    for (const store::Gate& gate : shown.gates)
        gates.push_back(toJson(call, gate));
    Json& history = object["history"] = Json::array();
    for (const store::AuditEntry& entry : detail.history)
        history.push_back(engine::toJson(entry));
    const auto data =
        call.read([&](store::Db& db) { return store::runData(db, detail.row.instanceKey, shown.latest.run.id); });
    object["evidence"] = domain::evidenceDocument(domain::toJson(shown.failure.outline), *data);
    object["evidence_removed"] = shown.hasLostEvidence;
    return object;
}

/// What Belay found wrong with a run that n8n calls a success, such as its failed items.
QStringList detailsOf(Call& call, const Shown& shown)
{
    const auto data =
        call.read([&](store::Db& db) { return store::runData(db, shown.detail.row.instanceKey, shown.latest.run.id); });
    const Json& error = domain::rundata::error(*data);
    if (json::at(error, "name") != "SilentFailure")
        return {};
    return json::text(json::at(error, "description")).split('\n', Qt::SkipEmptyParts);
}

void printFacts(Call& call, const Shown& shown)
{
    const store::CaseRow& row = shown.detail.row;
    const QStringList& writes = shown.failure.outline.writesDone;
    Table facts;
    facts.add({"Case", row.id.toString()});
    facts.add({"State", nameOf(row.state) + (row.owner.isEmpty() ? "" : " by " + row.owner)});
    facts.add({"Workflow", QString("%1 (%2, tier %3)").arg(row.workflowName, row.workflowId, nameOf(row.tier))});
    if (!store::isGateCase(row)) {
        facts.add({"Failed", localTime(row.failedAt) + (row.failedNode.isEmpty() ? "" : " at " + row.failedNode)});
        facts.add({"Error", nameOf(row.errorClass) + ": " + row.message});
        for (const QString& line : detailsOf(call, shown))
            facts.add({"Detail", line});
        facts.add({"Advice", shown.failure.advice});
        if (!shown.detail.decision.isEmpty())
            facts.add({"Policy", shown.detail.decision});
        if (shown.detail.nextRetryAt != 0)
            facts.add({"Next retry", localTime(shown.detail.nextRetryAt)});
        if (!domain::isOnlyFlagged(&shown.latest)) {
            const QString nothing =
                shown.latest.failure && domain::knowsItsNodes(shown.latest.failure->outline) ? "none" : "not known";
            facts.add({"Writes done", writes.isEmpty() ? nothing : writes.join(", ")});
        }
    }
    if (shown.spend.calls > 0)
        facts.add({"Tokens", describe(shown.spend)});
    for (const QString& gap : shown.failure.outline.leftOut)
        facts.add({"Left out", gap});
    if (shown.hasLostEvidence)
        facts.add({"Evidence", "Removed: the case was closed for longer than `belay-cli retention` keeps it."});
    facts.add({"In n8n", shown.detail.linkTo(shown.latest)});
    facts.print();
}

void printSection(const QString& title, Table& table)
{
    printLine();
    printLine(title);
    table.print();
}

void printText(Call& call, const Shown& shown)
{
    const CaseDetail& detail = shown.detail;
    printFacts(call, shown);

    Table table;
    if (shown.approval) {
        printLine();
        printApproval(call, *shown.approval);
    } else if (!store::isGateCase(detail.row)) {
        for (const domain::Check& check : detail.verdict.checks)
            table.add({"", nameOf(check.safety), check.title, check.detail});
        printSection("A replay is " + nameOf(detail.verdict.safety()), table);
    }

    table = {};
    for (const store::Gate& gate : shown.gates)
        table.add({"", localTime(gate.since), nameOf(gate.status), gate.summary});
    if (!shown.gates.empty())
        printSection("Gates", table);

    table = {};
    for (const domain::Attempt& attempt : detail.attempts) {

        table.add({"", nameOfRun(detail, attempt), localTime(attempt.run.startedAt),
                   nameOf(attempt.run.status) + (attempt.isSubRun ? ", sub-workflow" : "") +
                       (attempt.isPruned ? ", pruned" : ""),
                   attempt.failure ? attempt.failure->message : QString()});
    }
    if (detail.row.id.execution > 0)
        printSection("Runs", table);

    table = {};
    for (const store::AuditEntry& entry : detail.history)
        table.add({"", localTime(entry.at), entry.actor, entry.action, describeChange(entry)});
    printSection("History", table);
}

Status showCase(Call& call)
{
    const Shown shown = load(call);
    if (call.wantsJson())
        printJson(shownJson(call, shown));
    else
        printText(call, shown);
    return Status::Done;
}

Status reveal(Call& call)
{
    const domain::RunId id = must(domain::RunId::parse(call.text("CASE")));
    const auto data = must(engine::reveal(call.store(), id, call.text("--reason")));
    const auto request = call.read([&](store::Db& db) {
        const auto gates = store::gatesOfRun(db, store::caseOf(db, id).instanceKey, id.execution);
        return gates.empty() ? nullptr : store::gateRequest(db, gates.back().key);
    });
    const domain::Changes typed = must(engine::revealEdit(call.store(), id, call.text("--reason")));
    Json whole = request || !typed.empty() ? *data : Json();
    if (request && !request->is_null())
        whole["gate"] = domain::revealedRequest(*request, *data);
    if (!typed.empty())
        whole["edit"] = toJson(typed);
    printJson(whole.is_null() ? *data : whole, call.wantsJson() ? -1 : 2);
    return Status::Done;
}

} // namespace

Commands showCommands()
{
    return {{"show", "What broke, what was done, and whether a replay is safe", {oneCase()}, showCase},
            {"reveal",
             "Fetch an execution from n8n and print it with nothing masked; this is logged",
             {{"CASE", "", "A case, or one of its later executions", Parameter::Count::Required}, reasonOption()},
             reveal}};
}

} // namespace belay::cli
