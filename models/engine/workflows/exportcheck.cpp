#include "models/engine/workflows/exportcheck.h"

#include "models/engine/textfile.h"
#include "models/n8n/designreader.h"
#include "models/n8n/workflowlist.h"

#include <QDirIterator>

#include <nlohmann/json.hpp>

#include <atomic>
#include <thread>

namespace belay::engine {
namespace {

using namespace domain;

struct Surveyed {
    CheckedWorkflow workflow;
    Survey survey;
    WorkflowStatus status = WorkflowStatus::Unknown;
};
using SurveyedExport = Result<std::vector<Surveyed>>;

Surveyed surveyed(const Json& workflow, const Rules& rules)
{
    // An import takes the draft, whatever was published where it came from.
    const Design design = n8n::readDesign(workflow, workflow);
    const WorkflowFacts facts = n8n::readWorkflowFacts(workflow);
    Survey survey = surveyFromJson(surveyOf(design, rules).value());
    const bool saysStatus = json::at(workflow, "active").is_boolean() || facts.status == WorkflowStatus::Archived;
    const QString name = survey.name;
    return {{name, rules.redactor.redact(json::text(json::at(workflow, "id"))).text(), design.isFragment,
             tierFloorOf(facts).tier},
            std::move(survey),
            saysStatus ? facts.status : WorkflowStatus::Unknown};
}

SurveyedExport surveyedText(const Result<QString>& text, const Rules& rules)
{
    const Result<Json> document = text.map(&QString::toStdString).and_then(json::parse);
    if (!document)
        return fail(document.error());
    return n8n::exportedWorkflows(*document).map([&](const std::vector<const Json*>& workflows) {
        std::vector<Surveyed> all;
        all.reserve(workflows.size());
        for (const Json* workflow : workflows)
            all.push_back(surveyed(*workflow, rules));
        return all;
    });
}

/// Exports of different instances can share an id. Where they disagree, its status is not known.
void addStatuses(const SurveyedExport& file, QHash<QString, WorkflowStatus>& statuses)
{
    if (!file)
        return;
    for (const Surveyed& each : *file) {
        if (const QString& id = each.workflow.id; !id.isEmpty())
            statuses.insert(id, statuses.value(id, each.status) == each.status ? each.status : WorkflowStatus::Unknown);
    }
}

CheckedExport judged(const QString& path, SurveyedExport file, const QHash<QString, WorkflowStatus>& elsewhere)
{
    if (!file)
        return {path, fail(file.error())};
    QHash<QString, WorkflowStatus> here;
    addStatuses(file, here);
    std::vector<CheckedWorkflow> workflows;
    for (Surveyed& each : *file) {
        const QString& id = each.survey.errorWorkflowId;
        each.workflow.readiness = readinessOf(
            each.survey, {.tier = each.workflow.tier, .errorWorkflow = here.value(id, elsewhere.value(id))});
        workflows.push_back(std::move(each.workflow));
    }
    return {path, std::move(workflows)};
}

/// Hidden files and links to folders are left out.
QStringList filesBelow(const QString& folder, const std::stop_token& stop)
{
    QStringList files;
    for (QDirIterator walk(folder, {"*.json"}, QDir::Files, QDirIterator::Subdirectories);
         walk.hasNext() && !stop.stop_requested();)
        files << walk.next();
    files.sort();
    return files;
}

struct File {
    QString path;
    SurveyedExport surveyed;
};

/// Those that have no error yet. Few threads, since each holds a whole file.
void surveyAll(std::vector<File>& files, const Rules& rules, const std::stop_token& stop)
{
    constexpr size_t mostThreads = 4;
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t i = next++; i < files.size() && !stop.stop_requested(); i = next++) {
            if (files[i].surveyed)
                files[i].surveyed = surveyedText(readText(files[i].path, maxExportMebibytes), rules);
        }
    };
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min({files.size(), mostThreads, size_t{std::thread::hardware_concurrency()}}))
        others.emplace_back(work);
    work();
}

} // namespace

std::vector<CheckedExport> checkFiles(const QStringList& paths, const Rules& rules, const std::stop_token& stop)
{
    std::vector<File> files;
    for (const QString& given : paths) {
        const QStringList found =
            given != "-" && QFileInfo(given).isDir() ? filesBelow(given, stop) : QStringList{given};
        if (found.isEmpty())
            files.push_back({given, fail(Error::Code::Failed, "It is a folder with no .json file in it.")});
        for (const QString& path : found)
            files.push_back({path, std::vector<Surveyed>()});
    }
    surveyAll(files, rules, stop);
    QHash<QString, WorkflowStatus> statuses;
    for (const File& file : files)
        addStatuses(file.surveyed, statuses);
    std::vector<CheckedExport> checked;
    checked.reserve(files.size());
    for (auto& [path, file] : files)
        checked.push_back(judged(path, std::move(file), statuses));
    return checked;
}

CheckedExport checkText(const QString& name, const QString& text, const Rules& rules)
{
    if (text.size() > maxExportMebibytes << 20)
        return {name,
                fail(Error::Code::Failed, QString("It is larger than the limit of %1 MiB.").arg(maxExportMebibytes))};
    return judged(name, surveyedText(text, rules), {});
}

} // namespace belay::engine
