#include "models/engine/replay/driftreport.h"

#include "models/domain/gates/gateshape.h"
#include "models/domain/green/hiddenerrors.h"
#include "models/domain/verdict/drift.h"
#include "models/domain/verdict/replayrisk.h"
#include "models/n8n/replay/draftnote.h"

#include "models/n8n/replay/workflowjson.h"
#include "models/n8n/runversion.h"

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;

Json nodesAndConnections(const Json& workflow)
{
    return n8n::withoutNote(
        {{"nodes", json::at(workflow, "nodes")}, {"connections", json::at(workflow, "connections")}});
}

/// The snapshot stands in where n8n no longer has the version that ran. That of a copy has only some of the nodes.
Json workflowAsItRan(const Findings& findings, const Json& now)
{
    if (findings.workflowThatRan)
        return nodesAndConnections(*findings.workflowThatRan);
    Json ran = withoutDefaults(nodesAndConnections(json::at(*findings.execution->body, "workflowData")), now);
    if (findings.execution->summary.workflowId == findings.workflowId)
        return ran;
    Json whole = now;
    for (Json& node : whole["nodes"]) {
        const Json* own = n8n::nodeNamed(ran, json::text(json::at(node, "name")));
        if (own && !n8n::hasId(*own, recordedId) && json::at(*own, "type") == json::at(node, "type"))
            node["parameters"] = json::at(*own, "parameters");
    }
    return whole;
}

Changes redacted(const Changes& changes, const Json& before, const Json& after, const Findings& findings)
{
    if (changes.empty())
        return {};
    Redaction redaction(findings.rules.redactor);
    findings.execution->teach(redaction);
    redaction.learn(after);
    const RedactedJson shownBefore = redaction.redact(before);
    Changes shown = workflowChanges(shownBefore.value(), redaction.redact(after).value());
    for (const Change& change : changes) {
        const QString subject = redaction.redact(change.subject).text();
        if (std::ranges::count(shown, subject, &Change::subject) == 0)
            shown.push_back({subject, {}, "\"a masked value\"", "\"another\""});
    }
    return shown;
}

/// The nodes still to run whose parameters an earlier replay edited, and that nobody has changed in n8n since.
QStringList editedAhead(const Execution& execution, QStringList edited, const Changes& changesSince)
{
    const std::vector<bool> mayRun = execution.workflow.runFrom(execution.startsIn(execution.workflow, false));
    edited.removeIf([&](const QString& name) {
        const int place = execution.workflow.find(name);
        return place < 0 || !mayRun[place] || std::ranges::count(changesSince, name, &Change::subject) > 0;
    });
    return edited;
}

/// A request that was rejected as wrong is rejected again as it is, so a fix of its node cannot be undercut.
Changes changesThatMatter(const Execution& execution, const ReplayChoice& choice, Changes changes)
{
    static const QStringList rejections = {"400", "404", "405", "410", "415", "422"};
    if (choice == ReplayChoice() && execution.stoppedAt >= 0 && execution.resumeInput.size() <= 1 &&
        rejections.contains(json::text(json::at(*execution.error, "httpCode")))) {
        for (Change& change : changes) {
            if (change.subject == execution.workflow.nodes[execution.stoppedAt].name)
                change.subject.clear();
        }
    }
    return changes;
}

QStringList writesOfAttempts(const Attempts& attempts)
{
    QStringList names;
    for (const Attempt& attempt : attempts) {
        if (attempt.failure && !attempt.isSubRun)
            names << attempt.failure->outline.writesDone;
    }
    return names;
}

} // namespace

DriftReport driftOf(const Findings& findings, const ReplayChoice& choice)
{
    const Execution& execution = *findings.execution;
    const bool runsCurrent = choice.workflow == WorkflowChoice::Current;
    if (!findings.current) {
        const QString why =
            findings.isWorkflowDeleted ? "The workflow has been deleted" : "The API key may not read the workflow";
        return {runsCurrent ? Check{driftTitle, Safety::Blocked, why + '.'}
                            : Check{driftTitle, Safety::Safe, why + ", so it runs as it ran, unchecked.",
                                    Check::Note::Caution}};
    }
    const CurrentWorkflow& current = *findings.current;
    if (runsCurrent && n8n::noteIn(*current.body))
        return {{driftTitle, Safety::Blocked,
                 "The draft holds an edit that Belay made for another replay. Take it out in n8n first."}};

    const Json now = nodesAndConnections(runsCurrent ? *current.body : current.inForce());
    const Json then = workflowAsItRan(findings, now);
    const Changes changes = execution.isReadable ? workflowChanges(then, now) : Changes();

    DriftReport report{.changes = redacted(changes, then, now, findings)};
    if (!runsCurrent)
        report.check = checkOutdated(execution.workflow, execution.startsIn(execution.workflow, choice.fromStart),
                                     changesThatMatter(execution, choice, changes), findings.rules.effects);
    else if (choice.fromStart)
        report.check = checkUnpublished(current);
    else
        report.check = checkDrift(execution, current, writesOfAttempts(findings.attempts), findings.rules.effects);

    if (runsCurrent && report.check.safety == Safety::Safe)
        report.check.detail.prepend(changes.empty() ? "It has not changed since the run. "
                                                    : "It has changed since the run. ");
    const auto addRisk = [&](const QString& words) {
        const bool hasOther = report.check.safety != Safety::Safe;
        report.check = {driftTitle, std::max(report.check.safety, Safety::Risky),
                        hasOther ? report.check.detail + ' ' + words : words};
    };
    const auto note = choice.fromStart ? std::nullopt : n8n::noteIn(json::at(*execution.body, "workflowData"));
    const QStringList edited =
        note ? editedAhead(execution, note->editedNodes, runsCurrent ? changes : Changes()) : QStringList();
    if (!edited.isEmpty() && runsCurrent)
        addRisk("What was edited in " + listed(edited) + " for the last replay is not in the current workflow.");
    else if (!edited.isEmpty())
        report.check.detail += " What was edited in " + listed(edited) + " for the last replay stays edited.";
    if (!runsCurrent && gateNodes(current.draft).size() > gateNodes(execution.workflow).size())
        addRisk("An approval gate has been added since the run, and the workflow as it ran does not stop there.");
    return report;
}

Check checkCalledWorkflows(const Findings& findings)
{
    const Execution* child = findings.execution->child.get();
    const QString ran = child && child->body ? n8n::versionOfRun(*child->body) : QString();
    Check check{"Sub-workflows", Safety::Safe, {}, Check::Note::Idle};
    QStringList names;
    for (const CurrentWorkflow& called : findings.called) {
        const bool hasChanged = child && !ran.isEmpty() &&
                                json::text(json::at(*called.body, "id")) == child->summary.workflowId &&
                                json::text(json::at(called.inForce(), "versionId")) != ran;
        names << called.draft.name + (hasChanged ? " (changed since the run)" : "");
        check.note = hasChanged ? Check::Note::Caution : check.note;
    }
    if (!names.isEmpty())
        check.detail = "Run as they are published now: " + listed(names) + '.';
    return check;
}

} // namespace belay::engine
