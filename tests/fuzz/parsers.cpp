#include "tests/fuzz/parsers.h"

#include "models/domain/costs/pricefiles.h"
#include "models/domain/costs/pricetable.h"
#include "models/domain/gates/waitreading.h"
#include "models/domain/green/hiddenerrors.h"
#include "models/domain/green/outputguard.h"
#include "models/domain/policy/policy.h"
#include "models/domain/readiness/readiness.h"
#include "models/domain/runs/evidence.h"
#include "models/domain/runs/reading.h"
#include "models/domain/watch/pauses.h"
#include "models/domain/watch/timetable.h"
#include "models/n8n/designreader.h"
#include "models/n8n/reader.h"
#include "models/n8n/vitals.h"

#include <nlohmann/json.hpp>

namespace belay::fuzz {
namespace {

using namespace domain;

const Rules& builtInRules()
{
    static const Rules rules = *Rules::create({});
    return rules;
}

void require(bool holds, const char* invariant)
{
    if (!holds)
        qFatal("Broken: %s", invariant);
}

QString decoded(std::string_view bytes)
{
    return QString::fromUtf8(bytes.data(), std::ssize(bytes));
}

void followTimetable(const std::vector<TickRule>& rules, const QString& zone)
{
    const Timetable timetable(rules, zone);
    // The night before clocks go forward in Europe.
    qint64 time = 1'774'735'200'000;
    for (int ticks = 0; ticks < 3; ++ticks) {
        const std::optional<DueRun> due = timetable.nextAfter(time, ticks > 0);
        if (!due)
            return;
        require(due->at > time && due->deadline >= due->at && due->rule < rules.size(), "a due run lies ahead");
        time = due->at;
    }
}

} // namespace

void execution(std::string_view bytes)
{
    Result<Json> body = json::parse(bytes);
    if (!body)
        return;
    const Rules& rules = builtInRules();
    Execution run = n8n::readExecution(std::make_shared<const Json>(std::move(*body)));
    gateResultsOf(run, rules.redactor);
    itemFlowOf(run);
    hasRunToItsEnd(*run.body);
    if (run.summary.status == RunStatus::Waiting)
        waitReadingOf(run, rules);
    if (const std::optional<Lapse> lapse = hiddenErrorLapse(run, rules.redactor))
        run = withLapse(std::move(run), *lapse);

    const RunReading reading = readingOf(run, rules);
    require(reading.errorClass.has_value() == run.isFailure(), "each failure has a class");
    Result<Json> outline = json::parse(reading.outline.text().toStdString());
    Result<Json> data = json::parse(reading.data.text().toStdString());
    require(outline && data, "evidence can be read back");
    outlineFromJson(*outline);
    evidenceDocument(std::move(*outline), std::move(*data));
}

void text(std::string_view bytes)
{
    const QString secret = "q7Vx" + QString::number(0x1234abcd) + "zR";
    const QString masked = builtInRules().redactor.redact("password=" + secret + '\n' + decoded(bytes)).text();
    require(!masked.startsWith("password=" + secret), "what follows a secret cannot unmask it");
    builtInRules().redactor.redact(decoded(bytes));
}

void schedule(std::string_view bytes)
{
    const Result<Json> workflow = json::parse(bytes);
    if (!workflow)
        return followTimetable({{.cron = decoded(bytes)}}, "Europe/Berlin");
    const Publication publication = Publication::fromText(Publication::of(*workflow).toText());
    followTimetable(publication.rules, publication.zone);
    lastPublishedAt(*workflow);
    pausesOf(*workflow, [&](const QString&) -> const Json& { return *workflow; });
}

void importedFile(std::string_view bytes)
{
    const QString file = decoded(bytes);
    readPriceFile(file);
    readGenaiPrices(file).map([](const PriceList& list) { return PriceTable(list); });
    n8n::readSuccessCounters(bytes);
    if (const Result<Policy> policy = policyFromJson(file)) {
        const Result<Policy> again = policyFromJson(QString::fromStdString(json::dump(toJson(*policy))));
        require(again && policyChanges(*policy, *again).empty(), "a policy can be exported and imported again");
    }
    if (file.contains("\"errors\""))
        Rules::create(file).map([](const Rules& rules) { rules.redactor.redact("token: a-1 b@example.com"); });
    const Result<Json> document = json::parse(bytes);
    if (!document)
        return;
    for (const Json* workflow : n8n::exportedWorkflows(*document).value_or(std::vector<const Json*>()))
        readinessOf(surveyFromJson(surveyOf(n8n::readDesign(*workflow, *workflow), builtInRules()).value()), {});
}

} // namespace belay::fuzz
