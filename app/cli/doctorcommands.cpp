#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/engine/doctor/doctor.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

void printDiagnoses(const std::vector<engine::Diagnosis>& diagnoses)
{
    QString subject;
    for (const engine::Diagnosis& diagnosis : diagnoses) {
        if (std::exchange(subject, diagnosis.subject) != diagnosis.subject)
            printLine(subject);
        printLine("  " + domain::nameOf(diagnosis.grade).leftJustified(9) + diagnosis.message);
        if (!diagnosis.advice.isEmpty())
            printLine(QString(11, ' ') + "-> " + diagnosis.advice);
    }
}

Status doctor(Call& call)
{
    using enum engine::CheckupDepth;
    const std::vector<engine::Diagnosis> diagnoses =
        engine::checkUp(call.location(), call.has("--thorough") ? Thorough : Quick);
    const auto countOf = [&](engine::Grade grade) {
        return std::ranges::count(diagnoses, grade, &engine::Diagnosis::grade);
    };
    if (call.wantsJson()) {
        JsonList list;
        for (const engine::Diagnosis& diagnosis : diagnoses) {
            list.add({{"subject", json::from(diagnosis.subject)},
                      {"check", json::from(diagnosis.check)},
                      {"status", json::from(domain::nameOf(diagnosis.grade))},
                      {"message", json::from(diagnosis.message)},
                      {"advice", textOrNull(diagnosis.advice)}});
        }
        list.end();
    } else {
        printDiagnoses(diagnoses);
        printLine();
        printLine(QString("Problems: %1. Warnings: %2.")
                      .arg(countOf(engine::Grade::Problem))
                      .arg(countOf(engine::Grade::Warning)));
    }
    return countOf(engine::Grade::Problem) > 0 ? Status::Failed : Status::Done;
}

} // namespace

Commands doctorCommands()
{
    return {{"doctor",
             "Check the database, keys, n8n and channels, changing nothing",
             {{"--thorough", "", "Read the whole database file and the whole log, however large"}},
             doctor}};
}

} // namespace belay::cli
