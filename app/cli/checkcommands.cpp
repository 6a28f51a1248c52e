#include "app/cli/cases.h"
#include "app/cli/rulesoption.h"
#include "models/engine/workflows/exportcheck.h"
#include "models/store/findings.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using namespace domain;

Json findingJson(const Finding& finding)
{
    return {{"rule", json::from(nameOf(finding.rule))},
            {"node", textOrNull(finding.node)},
            {"message", json::from(finding.message)},
            {"fix", json::from(finding.fix)},
            {"severity", json::from(nameOf(finding.severity))}};
}

Json summaryOf(const QString& id, const QString& name, Tier tier, const Readiness& readiness)
{
    const bool suggests = readiness.suggestedTier != Tier::Unassigned;
    return {{"id", textOrNull(id)},
            {"workflow", textOrNull(name)},
            {"tier", cli::toJson(tier)},
            {"suggested_tier", suggests ? cli::toJson(readiness.suggestedTier) : Json()},
            {"suggested_because", textOrNull(readiness.suggestedBecause)}};
}

Json exportJson(const engine::CheckedExport& file)
{
    Json line = {{"file", json::from(file.path)}};
    if (!file.workflows) {
        line["error"] = json::from(file.workflows.error().message);
        return line;
    }
    Json findings = Json::array();
    Json workflows = Json::array();
    for (const engine::CheckedWorkflow& workflow : *file.workflows) {
        for (const Finding& finding : workflow.readiness.findings) {
            findings.push_back(findingJson(finding));
            findings.back()["workflow"] = textOrNull(workflow.name);
            findings.back()["workflow_index"] = workflows.size();
        }
        workflows.push_back(summaryOf(workflow.id, workflow.name, workflow.tier, workflow.readiness));
        workflows.back()["is_fragment"] = workflow.isFragment;
    }
    line["findings"] = std::move(findings);
    line["workflows"] = std::move(workflows);
    return line;
}

/// The findings of one rule stand together, and those with the same words share them.
void print(const QString& title, const Readiness& readiness)
{
    printLine(title + ": " + (readiness.findings.empty() ? "no findings" : tallyOf(readiness.findings).text()));
    const QString indent(10, ' ');
    for (const FindingGroup& group : foldedByRule(readiness.findings)) {
        const Finding& first = group.front();
        printLine(QString("  %1%2 (%3)")
                      .arg(nameOf(first.severity).leftJustified(8), titleOf(first.rule), nameOf(first.rule)));
        for (const QString& line : linesOf(group))
            printLine(indent + line);
        printLine(indent + "Fix: " + first.fix);
    }
    if (readiness.suggestedTier != Tier::Unassigned)
        printLine(QString("  Suggested tier: %1. %2").arg(nameOf(readiness.suggestedTier), readiness.suggestedBecause));
}

Status check(Call& call)
{
    Status status = Status::Done;
    for (const engine::CheckedExport& file : engine::checkFiles(call.texts("FILE"), rulesFor(call))) {
        const QString path = file.path == "-" ? "standard input" : file.path;
        if (!file.workflows)
            status = report({Error::Code::Failed, path + ": " + file.workflows.error().message});
        if (call.wantsJson()) {
            printJson(exportJson(file));
        } else if (file.workflows) {
            if (file.workflows->empty())
                printLine(path + ": an empty list");
            for (const engine::CheckedWorkflow& workflow : *file.workflows)
                print(path + ", " + workflow.title(), workflow.readiness);
        }
    }
    return status;
}

Status readiness(Call& call)
{
    std::vector<store::WorkflowRow> rows;
    const QHash<qint64, Readiness> byKey = call.read([&](store::Db& db) {
        rows = store::workflows(db);
        return store::readiness(db, rows);
    });
    const auto isNamedBy = [](const store::WorkflowRow& row, const QString& typed) {
        return typed.section('/', 1).trimmed() == row.id &&
               typed.section('/', 0, 0).trimmed().compare(row.instance, Qt::CaseInsensitive) == 0;
    };
    const QStringList asked = call.texts("WORKFLOW");
    std::erase_if(rows, [&](const store::WorkflowRow& row) {
        return !byKey.contains(row.key) ||
               (!asked.isEmpty() && std::ranges::none_of(asked, std::bind_front(isNamedBy, std::cref(row))));
    });
    QHash<qint64, int> weights;
    for (const store::WorkflowRow& row : rows)
        weights.insert(row.key, tallyOf(byKey[row.key].findings).weight());
    std::ranges::stable_sort(rows, std::greater(), [&](const store::WorkflowRow& row) { return weights[row.key]; });

    JsonList list;
    for (const store::WorkflowRow& row : rows) {
        const Readiness found = byKey[row.key];
        if (!call.wantsJson()) {
            print(row.fullId() + ", " + row.name, found);
            continue;
        }
        Json entry = summaryOf(row.fullId(), row.name, row.tier, found);
        Json& findings = entry["findings"] = Json::array();
        for (const Finding& finding : found.findings)
            findings.push_back(findingJson(finding));
        list.add(entry);
    }
    if (call.wantsJson())
        list.end();
    for (const QString& problem : call.read(store::catalogueProblems))
        printNotice(problem);
    if (rows.empty() && asked.isEmpty())
        printNotice("Belay has read no workflow yet. Run `belay-cli sync`.");
    Status status = Status::Done;
    for (const QString& typed : asked) {
        if (std::ranges::none_of(rows, [&](const store::WorkflowRow& row) { return isNamedBy(row, typed); })) {
            status = report({Error::Code::NotFound, typed + " is archived or deleted, or Belay has not read it. Run "
                                                            "`belay-cli sync`, and see `belay-cli workflows`."});
        }
    }
    return status;
}

} // namespace

Commands checkCommands()
{
    using enum Parameter::Count;
    return {
        {"check",
         "Check exported workflows for what makes failures costly; needs no database",
         {{"FILE", "", "A workflow, a list, copied nodes, a folder of such files, or - for standard input", OneOrMore},
          rulesOption()},
         check},
        {"readiness",
         "List the findings of the connected workflows, the gravest first",
         {{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID; all without one", Any}},
         readiness}};
}

} // namespace belay::cli
