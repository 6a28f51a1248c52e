#include "models/engine/replay/preparation.h"

#include "models/domain/edit/editor.h"
#include "models/domain/edit/references.h"
#include "models/domain/green/hiddenerrors.h"
#include "models/domain/verdict/replayrisk.h"
#include "models/domain/verdict/restart.h"
#include "models/engine/replay/driftreport.h"
#include "models/n8n/replay/copy.h"
#include "models/store/restored.h"

#include "models/n8n/replay/standins.h"
#include "models/n8n/replay/workflowjson.h"
#include "models/store/casedetail.h"
#include "models/store/executions.h"

#include <QUrl>

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;

bool wroteInAny(const Attempts& attempts, const QString& name)
{
    const auto isWriter = [&](const OutlineNode& node) { return node.wrote && node.name == name; };
    return std::ranges::any_of(attempts, [&](const Attempt& attempt) {
        return !attempt.isSubRun && attempt.failure && std::ranges::any_of(attempt.failure->outline.nodes, isWriter);
    });
}

std::vector<ReusedResult> reusedResults(const Execution& execution, const EffectTable& effects)
{
    std::vector<ReusedResult> results;
    // After a hidden error the run went on, and those nodes run again.
    const std::vector<bool> runsAgain =
        execution.workflow.runFrom(execution.lapse ? std::vector{execution.stoppedAt} : std::vector<int>());
    for (int place = 0; place < std::ssize(execution.workflow.nodes); ++place) {
        const Node& node = execution.workflow.nodes[place];
        if (runsAgain[place] || execution.workflow.isSubNode(place) ||
            std::ranges::all_of(node.runs, &NodeRun::hasFailed))
            continue;
        ReusedResult result{node.name, node.runs.front().startedAt, 0, hasFinishedWrite(node, effectOf(node, effects))};
        for (const NodeRun& run : node.runs) {
            for (const Items& output : run.outputs)
                result.items += std::ssize(output);
        }
        results.push_back(std::move(result));
    }
    std::ranges::stable_sort(results, {}, &ReusedResult::at);
    return results;
}

class Preparer {
public:
    Preparer(const Findings& findings, const ReplayChoice& choice)
        : m_findings(findings), m_choice(choice), m_redaction(findings.rules.redactor)
    {
        const Attempt* latest = latestFailure(findings.attempts);
        m_result.plan = {
            .execution = latest ? latest->run.id : 0, .workflow = choice.workflow, .fromStart = choice.fromStart};
        m_result.variation.fromStart = choice.fromStart;
        m_result.workflowVersion = findings.current ? findings.current->version : QString();
        for (const CurrentWorkflow& called : findings.called)
            m_result.workflowVersion += called.version;
        if (findings.execution)
            findings.execution->teach(m_redaction);
    }

    Result<Preparation> run(n8n::Client& client)
    {
        for (const QString& obstacle : m_findings.obstacles)
            block(obstacle);
        if (!m_findings.execution || isBlocked())
            return m_result;
        const Execution& execution = *m_findings.execution;
        if (!m_choice.fromStart) {
            const Verdict own = verdictOfRun(execution, m_findings.rules.effects);
            // The stored verdict on a failure says so itself.
            if (!execution.isFailure() && execution.ending != Ending::StoppedByHand)
                block(own.reasons().join(' '));
            if (own.safety() == Safety::Blocked)
                return m_result;
        }
        const DriftReport drift = driftOf(m_findings, m_choice);
        add(drift.check);
        m_result.plan.drift = drift.changes;
        if (const Check called = checkCalledWorkflows(m_findings); !called.detail.isEmpty())
            add(called);
        if (isBlocked())
            return m_result;
        describeStart();
        return applyEdit().and_then([&] { return chooseRoute(client); }).map([&] { return m_result; });
    }

private:
    const Workflow& workflow() const { return *workflowToRun(m_findings, m_choice.workflow); }
    bool isBlocked() const
    {
        return std::ranges::count(m_result.plan.verdict.checks, Safety::Blocked, &Check::safety) > 0;
    }
    /// The run succeeded, so n8n refuses to retry it.
    bool resendsFailedItems() const { return m_findings.execution->lapse && !m_choice.fromStart; }
    void block(const QString& why) { add({"Run", Safety::Blocked, why}); }

    void add(Check check)
    {
        check.detail = m_redaction.redact(check.detail).text();
        m_result.plan.verdict.checks.push_back(std::move(check));
    }

    void describeStart()
    {
        const Execution& execution = *m_findings.execution;
        Plan& plan = m_result.plan;
        if (m_choice.fromStart || execution.stoppedAt < 0) {
            plan.startsAt = m_choice.fromStart ? m_redaction.redact(execution.triggerName()).text() : QString();
            return;
        }
        m_failedNode = execution.workflow.nodes[execution.stoppedAt].name;
        plan.startsAt = m_redaction.redact(m_failedNode).text();
        plan.items = std::ssize(execution.resumeInput);
        plan.reused = reusedResults(execution, m_findings.rules.effects);
        for (ReusedResult& result : plan.reused) {
            result.node = m_redaction.redact(result.node).text();
            // In a temporary copy, a Code node of the same name stands for the one that wrote.
            result.wrote = result.wrote || wroteInAny(m_findings.attempts, result.node);
        }
        const Node& next = workflow().nodes[workflow().find(m_failedNode)];
        m_result.mayPassNow = next.isDisabled || !next.type.endsWith(".stopAndError");
    }

    Result<> applyEdit()
    {
        if (m_choice.edit.empty())
            return {};
        const Execution& execution = *m_findings.execution;
        Result<AppliedEdit> applied =
            Editor(execution, workflow(), m_choice.fromStart, m_findings.rules.redactor).apply(m_choice.edit);
        if (!applied)
            return fail(applied.error());
        m_edit = std::move(*applied);
        m_result.plan.edits = m_edit.changes;
        m_result.variation.changesRequest = m_edit.inputRecipe || m_edit.parameters.contains(m_failedNode);
        if (m_edit.inputRecipe) {
            m_result.plan.items = std::ssize(m_edit.itemOrigins);
            checkThatInputIsRead();
        }

        // Of several items, n8n names the one that failed. With only that one left, the others cannot be repeated.
        const Json& failedItem = json::at(*execution.error, "context", "itemIndex");
        if (m_edit.inputRecipe && !execution.lapse && execution.resumeInput.size() > 1 &&
            (!execution.workflow.nodes[execution.stoppedAt].runsOnce || m_edit.itemOrigins.front() != 0)) {
            Execution narrowed = execution;
            narrowed.resumeInput.resize(m_edit.itemOrigins.size(), execution.resumeInput.front());
            if (!failedItem.is_number() || m_edit.itemOrigins != std::vector{json::integer(failedItem)})
                narrowed.error = &json::null();
            m_result.variation.ownVerdict = verdictOfRun(narrowed, m_findings.rules.effects);
            for (Check& check : m_result.variation.ownVerdict->checks)
                check.detail = m_redaction.redact(check.detail).text();
        }
        return {};
    }

    /// An approver would otherwise see one amount in the diff, and the service get another.
    void checkThatInputIsRead()
    {
        const Node& node = workflow().nodes[workflow().find(m_failedNode)];
        const Json& parameters =
            m_edit.parameters.contains(node.name) ? *m_edit.parameters.at(node.name) : *node.parameters;
        const std::set<QString> others = referencesIn(parameters).nodes;
        const auto setsValue = [](const Change& change) {
            return change.subject == "Input" && !change.after.isEmpty();
        };
        if (others.empty() || std::ranges::none_of(m_edit.changes, setsValue))
            return;
        const bool readsInput =
            !node.type.endsWith(".httpRequest") || mentions(parameters, "$json") || mentions(parameters, "$input");
        add({"Edit", readsInput ? Safety::Safe : Safety::Risky,
             node.name + (readsInput ? " also reads " : " does not read its input, but ") +
                 listed({others.begin(), others.end()}) + ", which the edit does not change.",
             Check::Note::Caution});
    }

    /// With each node under its own name, and its parameters edited.
    Json editedWorkflow()
    {
        const bool runsCurrent = m_choice.workflow == WorkflowChoice::Current;
        Json edited = n8n::withoutNote(runsCurrent ? *m_findings.current->body
                                                   : json::at(*m_findings.execution->body, "workflowData"));
        // n8n checks that a group's nodes hang together, and the groups come back with the draft.
        edited.erase("nodeGroups");
        // An agent leaves this on its tools in the snapshot, and the API refuses it.
        for (Json& node : edited["nodes"])
            node.erase("rewireOutputLogTo");
        for (const auto& [name, parameters] : m_edit.parameters) {
            Json& node = *n8n::nodeNamed(edited, name);
            const auto hostOf = [](const Json& of) {
                return QUrl(json::text(json::at(of, "url"))
                                .remove(0, json::text(json::at(of, "url")).startsWith('=') ? 1 : 0))
                    .host();
            };
            if (!json::at(node, "credentials").empty() && hostOf(*parameters) != hostOf(json::at(node, "parameters")))
                add({"Edit", Safety::Risky, name + " would send its credential to another host."});
            node["parameters"] = *parameters;
        }
        return edited;
    }

    Result<> chooseRoute(n8n::Client& client)
    {
        const Execution& execution = *m_findings.execution;
        const bool runsCurrent = m_choice.workflow == WorkflowChoice::Current;
        const bool ranInCopy = execution.summary.workflowId != m_findings.workflowId;
        const bool needsOwnWorkflow =
            m_choice.fromStart || !m_edit.changes.empty() || resendsFailedItems() ||
            (runsCurrent && (ranInCopy || n8n::hasStandIns(json::at(*execution.bodyAsRun, "workflowData"))));
        if (!needsOwnWorkflow)
            return {};
        if (!execution.isReadable) {
            block("Belay could not read this run, so it can only have n8n retry it as it is.");
            return {};
        }

        m_result.origin.madeFrom =
            runsCurrent ? json::text(json::at(*m_findings.current->body, "versionId")) : m_findings.versionThatRan;
        if (const auto earlier = n8n::noteIn(json::at(*execution.body, "workflowData")); earlier && !runsCurrent)
            m_result.origin.editedNodes = earlier->editedNodes;
        for (const auto& entry : m_edit.parameters)
            m_result.origin.editedNodes << entry.first;
        m_result.origin.editedNodes.removeDuplicates();
        if (resendsFailedItems()) {
            useCopyForFailedItems();
            return {};
        }
        const Json edited = m_choice.fromStart
                                ? editedWorkflow()
                                : n8n::withStandIns(editedWorkflow(), *execution.bodyAsRun, m_edit.inputRecipe.get());
        n8n::ApiResult<bool> hasDraft = false;
        if (!m_choice.fromStart && !ranInCopy && m_findings.current &&
            !json::isTrue(json::at(*m_findings.current->body, "isArchived")))
            hasDraft = client.canSaveDrafts();
        if (!hasDraft)
            return fail(Error::Code::Failed, hasDraft.error().message);
        if (*hasDraft) {
            m_result.route = Route::EditedDraft;
            m_result.workflow = std::make_shared<const Json>(edited);
        } else {
            useCopy(edited, m_choice.fromStart ? *execution.body : *execution.bodyAsRun);
        }
        return {};
    }

    /// The earlier nodes give back all their items, and a stand-in lets through those that failed.
    void useCopyForFailedItems()
    {
        const Execution& execution = *m_findings.execution;
        const HiddenErrors hidden = hiddenErrorsAt(execution, execution.stoppedAt);
        const Json stopped = n8n::asIfStoppedAt(*execution.bodyAsRun, m_failedNode);
        if (!m_edit.inputRecipe && std::ssize(hidden.items) == hidden.itemsIn)
            return useCopy(n8n::withStandIns(editedWorkflow(), stopped, nullptr), stopped);
        if (const QString why = Editor(execution, workflow(), false, m_findings.rules.redactor).whyNoInput();
            !why.isEmpty())
            return block("The failed items cannot be handed over alone. " + why);

        // An edit counts places among the failed items, and the stand-in among all.
        Json recipe = m_edit.inputRecipe ? *m_edit.inputRecipe : Json{{"list", Json::array()}};
        for (size_t index = 0; index < hidden.items.size() && !m_edit.inputRecipe; ++index)
            recipe["list"].push_back(Json::array({index, true}));
        for (Json& entry : recipe["list"]) {
            if (!entry[0].is_null())
                entry[0] = hidden.items[entry[0].get<size_t>()].place;
        }
        useCopy(n8n::withStandIns(editedWorkflow(), stopped, &recipe), stopped);
    }

    void useCopy(const Json& edited, const Json& run)
    {
        const Execution& execution = *m_findings.execution;
        const QString trigger = m_choice.fromStart ? execution.triggerName() : QString();
        if (m_choice.fromStart && trigger.isEmpty())
            return block("n8n did not keep what started the run.");
        for (const CurrentWorkflow& called : m_findings.called) {
            if (json::at(*called.body, "settings", "callerPolicy") == "workflowsFromAList")
                return block("This takes a temporary copy of the workflow, and " + called.draft.name +
                             " lets only the workflows on its list call it.");
        }
        const Result<n8n::Copy> copy =
            n8n::copyOf({edited, run, m_findings.workflowId,
                         m_findings.current ? m_findings.current->draft.name : execution.workflow.name, trigger});
        if (!copy)
            return block(copy.error().message);
        m_result.route = Route::Copy;
        m_result.plan.usesCopy = true;
        m_result.workflow = copy->workflow;
        m_result.results = copy->results;
    }

    const Findings& m_findings;
    const ReplayChoice& m_choice;
    Redaction m_redaction;
    Preparation m_result;
    QString m_failedNode;
    AppliedEdit m_edit;
};

} // namespace

Plan Preparation::planFor(store::Db& db, const store::CaseRow& row) const
{
    const Attempts attempts = store::attemptsOf(db, row.key);
    const CaseFacts facts = store::caseFacts(db, row);
    Plan whole = plan;
    whole.verdict = store::withLostTime(db, row, verdictOfCase(attempts, facts, variation));
    for (const Check& check : plan.verdict.checks) {
        if (check.title == driftTitle)
            whole.verdict.put(check);
        else
            whole.verdict.checks.push_back(check);
    }
    if (const Check* outcome = whole.verdict.find(outcomeTitle); outcome && !mayPassNow)
        whole.failsAgain = outcome->detail;
    std::erase_if(whole.verdict.checks, [](const Check& check) { return check.title == outcomeTitle; });
    if (plan.fromStart)
        whole.repeats = repeatsFromStart(attempts, facts).lines;
    return whole;
}

Result<Preparation> prepare(const Findings& findings, const ReplayChoice& choice, n8n::Client& client)
{
    return Preparer(findings, choice).run(client);
}

const Workflow* workflowToRun(const Findings& findings, WorkflowChoice choice)
{
    if (choice == WorkflowChoice::Current)
        return findings.current ? &findings.current->draft : nullptr;
    return findings.execution ? &findings.execution->workflow : nullptr;
}

} // namespace belay::engine
