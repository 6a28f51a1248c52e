#include "models/engine/drills/drillcommands.h"

#include "app/cli/command.h"
#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "app/cli/process.h"
#include "models/engine/alarm.h"
#include "models/engine/engine.h"
#include "models/n8n/templates.h"

#include <QDeadlineTimer>

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using namespace std::chrono_literals;

Json drillJson(const store::Drill& drill)
{
    Json checks = Json::array();
    for (const store::DrillCheck& check : drill.checks) {
        checks.push_back({{"drill", json::from(check.scenario)},
                          {"case", textOrNull(check.caseName)},
                          {"aspect", json::from(check.aspect)},
                          {"expected", json::from(check.expected)},
                          {"happened", json::from(check.happened)},
                          {"passed", check.hasPassed}});
    }
    return {{"id", drill.key},
            {"instance", json::from(drill.instance)},
            {"tier", json::from(domain::nameOf(drill.tier))},
            {"by", json::from(drill.requestedBy)},
            {"at", timeOrNull(drill.requestedAt)},
            {"status", json::from(domain::nameOf(drill.status))},
            {"problem", textOrNull(drill.problem.trimmed())},
            {"cleaned_up", drill.dueAt == 0},
            {"checks", std::move(checks)}};
}

Status print(const Call& call, const store::Drill& drill)
{
    if (call.wantsJson()) {
        printJson(drillJson(drill));
    } else {
        Table table({"DRILL", "", "RESULT", "EXPECTED", "HAPPENED"});
        for (const store::DrillCheck& check : drill.checks)
            table.add(
                {check.scenario, check.aspect, check.hasPassed ? "ok" : "FAILED", check.expected, check.happened});
        table.print();
        printLine(engine::outcomeOf(drill));
    }
    return drill.status == store::DrillStatus::Failed ? Status::Failed : Status::Done;
}

Status startDrill(Call& call)
{
    const std::vector<store::Instance> instances = call.read(store::instances);
    if (!call.has("INSTANCE") && instances.size() != 1)
        quit(Error::Code::BadInput, instances.empty() ? noInstanceYet : "Name the instance to drill on.");
    const qint64 instance = call.has("INSTANCE") ? instanceKeyIn(call, "INSTANCE") : instances.front().key;
    const domain::Tier tier = call.choice<domain::Tier>("--tier").value_or(domain::Tier::L2);
    const Interruption interruption;
    const auto isWatched = [&] {
        return call.read([&](store::Db& db) { return engine::isWatchedStanding(db, instance); });
    };
    const auto pause = [&] {
        engine::Alarm().sleep(100ms, interruption.token());
        return !interruption.token().stop_requested();
    };

    std::optional<engine::Engine> own;
    if (call.has("--with-watch"))
        own.emplace(call.location(), engine::Engine::Options{.instance = instance, .isStanding = true});
    for (const QDeadlineTimer patience(own ? 10s : 2s); !isWatched() && !patience.hasExpired() && pause();) {
    }
    const qint64 key = must(engine::requestDrill(call.store(), instance, tier));
    printNotice(QString("Drill %1 has started. It takes a minute at most, unless a retry is due later.").arg(key));
    const auto drill = [&] { return call.read([&](store::Db& db) { return store::drillWithKey(db, key); }); };
    const auto isOver = [](const store::Drill& now) { return now.dueAt == 0 || now.dueAt > now.requestedAt; };
    while (!isOver(drill()) && isWatched() && pause()) {
    }
    own.reset();
    if (!drill().hasEnded())
        quit(Error::Code::Failed, QString("It has not ended. `belay-cli drill show %1` tells how it stands.").arg(key));
    return print(call, drill());
}

Status showDrill(Call& call)
{
    return print(call, call.read([key = call.count("ID")](store::Db& db) { return store::drillWithKey(db, key); }));
}

Status listDrills(Call& call)
{
    JsonList list;
    Table table({"ID", "WHEN", "INSTANCE", "TIER", "BY", "RESULT"});
    for (const store::Drill& drill : call.read([](store::Db& db) { return store::latestDrills(db, 100); })) {
        call.wantsJson() ? list.add(drillJson(drill))
                         : table.add({QString::number(drill.key), localTime(drill.requestedAt), drill.instance,
                                      domain::nameOf(drill.tier), drill.requestedBy, engine::outcomeOf(drill)});
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status printDrillTemplate(Call& call)
{
    JsonList list;
    Table table;
    QStringList names;
    for (const n8n::WorkflowTemplate& each : n8n::workflowTemplates()) {
        if (each.name.compare(call.text("NAME"), Qt::CaseInsensitive) == 0) {
            printBytes(each.json);
            return Status::Done;
        }
        names << each.name;
        if (!call.has("NAME"))
            call.wantsJson() ? list.add({{"name", json::from(each.name)}, {"title", json::from(each.title)}})
                             : table.add({each.name, each.title});
    }
    if (call.has("NAME"))
        quit(Error::Code::BadInput, "The templates are " + names.join(", ") + '.');
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

} // namespace

Commands drillCommands()
{
    return {{.name = "drill",
             .help = "Prove, with harmless workflows, that failures are caught and alerts arrive",
             .subcommands = {{"run",
                              "Run the five drills, and remove their workflows",
                              {{"INSTANCE", "", "Needed where there are several"},
                               {"--tier", "TIER", "L1, L2 or L3; by default L2. L1 also calls and pages"},
                               {"--with-watch", "",
                                "Watch the instance meanwhile, which acts on the policy for all its cases"}},
                              startDrill},
                             {"list", "List the latest drills", {}, listDrills},
                             {"show",
                              "Show what a drill expected, and what happened",
                              {{"ID", "", "Its number", Parameter::Count::Required}},
                              showDrill}}},
            {"template",
             "Print a workflow to import into n8n, or list them",
             {{"NAME", "", "Such as idempotency-guard"}},
             printDrillTemplate}};
}

} // namespace belay::cli
