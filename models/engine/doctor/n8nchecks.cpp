#include "models/domain/durations.h"
#include "models/engine/doctor/checks.h"
#include "models/engine/instancecommands.h"
#include "models/n8n/about.h"
#include "models/n8n/address.h"
#include "models/n8n/probe.h"
#include "models/n8n/vitals.h"
#include "models/n8n/workflowlist.h"
#include "models/secrets/secrets.h"

#include <QDateTime>

namespace belay::engine {
namespace {

constexpr char newKeyAdvice[] =
    "Create a key in n8n under Settings > n8n API, and give it to `belay-cli instance change`.";

void checkKeyScopes(Chart& chart, n8n::Client& client)
{
    struct Use {
        const char* scopes;
        Grade without;
        const char* loss;
    };
    static constexpr Use uses[] = {
        {"execution:retry", Grade::Warning, "The key lacks %1: Belay can watch, but not replay."},
        {"workflow:read", Grade::Warning, "The key lacks %1: no replay with the current workflow."},
        {"workflow:list", Grade::Warning, "The key lacks %1: Belay knows only the workflows that have run."},
        {"workflow:update", Grade::Note, "The key lacks %1: no edited replay, and no approval gate."},
        {"workflow:create workflow:activate workflow:delete", Grade::Note,
         "The key lacks %1: no replay from the start, and no drill."},
        {"credential:create", Grade::Note, "The key lacks %1: no first approval gate."},
        {"execution:stop", Grade::Note, "The key lacks %1: a stuck run cannot be stopped."},
    };
    const auto held = client.scopes();
    if (!held) {
        return chart.add(
            Grade::Note, "scopes",
            "This n8n does not list a key's scopes, so one that is missing shows when it is first needed.");
    }
    const size_t before = chart.diagnoses.size();
    for (const Use& use : uses) {
        QStringList missing = QString(use.scopes).split(' ');
        missing.removeIf([&](const QString& scope) { return held->contains(scope); });
        if (!missing.isEmpty())
            chart.add(use.without, "scopes", QString(use.loss).arg(missing.join(", ")), newKeyAdvice);
    }
    if (chart.diagnoses.size() == before)
        chart.add(Grade::Ok, "scopes", "The key has the scopes for replays, edits and gates.");
}

void checkN8nVersion(Chart& chart, const QVersionNumber& version)
{
    const QString number = version.toString();
    if (version.isNull()) {
        chart.add(Grade::Note, "version", "n8n's version is not known: its editor and its metrics are out of reach.");
    } else if (version < QVersionNumber(1, 123) || version.majorVersion() > 2) {
        chart.add(Grade::Warning, "version", QString("It is n8n %1, with which Belay has not been tried.").arg(number),
                  "See docs/versions.md for the versions that have.");
    } else if (version.majorVersion() == 1) {
        chart.add(Grade::Note, "version",
                  QString("It is n8n %1, which has no drafts and does not list waiting runs.").arg(number),
                  "See docs/versions.md for what differs.");
    } else {
        chart.add(Grade::Ok, "version", QString("It is n8n %1.").arg(number));
    }
}

/// A workflow's own setting shows in the API. The instance's shows only in what n8n holds.
void checkRunSaving(Chart& chart, n8n::Client& client)
{
    struct Kind {
        const char* check;
        const char* setting;
        domain::RunStatus status;
        Grade unsaved;
        const char* loss;
        const char* unseen;
        const char* seen;
        const char* advice;
        QStringList workflows;
    };
    Kind kinds[] = {
        {"failed_runs", "saveDataErrorExecution", domain::RunStatus::Error, Grade::Warning,
         "Belay cannot see the failures of these published workflows, which do not save them: %1.",
         "n8n holds no failed run: none has failed, or it does not save them.", "n8n holds failed runs.",
         "Save failed executions in each workflow's settings, and keep EXECUTIONS_DATA_SAVE_ON_ERROR=all."},
        {"successful_runs", "saveDataSuccessExecution", domain::RunStatus::Success, Grade::Note,
         "These published workflows do not save successful runs, so their costs and hidden errors are missed: %1.",
         "n8n holds no successful run: none has succeeded, or it does not save them.", "n8n holds successful runs.",
         "Save successful executions in each workflow's settings, and keep EXECUTIONS_DATA_SAVE_ON_SUCCESS=all."},
    };
    QMap<QString, domain::WorkflowFacts> facts;
    const auto listed = n8n::listWorkflows(client, facts, [&](const QString& id, const Json& row) {
        for (Kind& kind : kinds) {
            if (json::isTrue(json::at(row, "active")) && json::text(json::at(row, "settings", kind.setting)) == "none")
                kind.workflows << id;
        }
    });
    if (!listed) {
        chart.add(Grade::Note, "workflows",
                  QString("The workflows' own settings were not checked. %1").arg(listed.error().message));
    }
    for (Kind& kind : kinds) {
        constexpr qsizetype mostNamed = 20;
        kind.workflows.removeDuplicates();
        const QString ids =
            kind.workflows.mid(0, mostNamed).join(", ") + (kind.workflows.size() > mostNamed ? ", …" : "");
        if (!ids.isEmpty())
            chart.add(kind.unsaved, kind.check, QString(kind.loss).arg(ids), kind.advice);
        else if (const auto page = client.listExecutions({.status = kind.status, .limit = 1}); !page)
            chart.add(Grade::Note, kind.check, page.error().message);
        else if (json::elements(*page->rows).empty())
            chart.add(Grade::Note, kind.check, kind.unseen, kind.advice);
        else
            chart.add(Grade::Ok, kind.check, kind.seen);
    }
}

void checkPruning(Chart& chart, n8n::Client& client)
{
    const auto oldest = n8n::oldestExecution(client);
    if (!oldest || !*oldest)
        return;
    const QDateTime start = QDateTime::fromString(json::text(json::at(**oldest, "startedAt")), Qt::ISODateWithMs);
    if (!start.isValid())
        return;
    const QString message =
        QString("The oldest run that n8n holds is of %1.").arg(chartTime(start.toMSecsSinceEpoch()));
    // A few runs that are gone may have been deleted with their workflow.
    constexpr qint64 manyGone = 1000;
    if (json::integer(json::at(**oldest, "id")) > manyGone && start.msecsTo(QDateTime::currentDateTime()) < dayMs) {
        chart.add(
            Grade::Warning, "pruning", message,
            "A pruned run cannot be replayed. Raise EXECUTIONS_DATA_MAX_AGE and EXECUTIONS_DATA_PRUNE_MAX_COUNT.");
    } else {
        chart.add(Grade::Ok, "pruning", message);
    }
}

void checkN8nZone(Chart& chart, const QString& zone)
{
    if (zone.isEmpty()) {
        chart.add(Grade::Note, "time_zone", "Its time zone is not known until a scheduled run shows it.");
    } else if (zone == "America/New_York") {
        chart.add(Grade::Note, "time_zone", "Its schedules go by America/New_York, which is n8n's default.",
                  "If that is not meant, set GENERIC_TIMEZONE.");
    } else {
        chart.add(Grade::Ok, "time_zone", QString("Its schedules go by %1.").arg(zone));
    }
}

} // namespace

void checkN8n(Chart& chart, const store::InstanceSettings& settings, const QString& zone, const std::stop_token& stop)
{
    if (!chart.checkSecret("key", settings.keyReference) ||
        (!settings.headersReference.isEmpty() && !chart.checkSecret("headers", settings.headersReference)))
        return;
    const Result<n8n::Connection> connection = connectionTo(settings);
    const Result<n8n::Probed> probed =
        connection.and_then([&](const n8n::Connection& given) { return n8n::probe(given, {settings.url}, stop); });
    const qint64 expiry = connection ? n8n::expiryOf(connection->apiKey) : 0;
    if (const qint64 left = expiry - QDateTime::currentMSecsSinceEpoch(); expiry != 0 && left < 14 * dayMs) {
        chart.add(left < 0 ? Grade::Problem : Grade::Warning, "key",
                  QString(left < 0 ? "The key expired at %1." : "The key expires at %1.").arg(chartTime(expiry)),
                  newKeyAdvice);
    }
    if (!probed) {
        return chart.add(Grade::Problem, "connection", probed.error().message,
                         "Mend that in n8n, or give another address or key with `belay-cli instance change`.");
    }
    chart.add(Grade::Ok, "connection",
              QString("%1 accepts the key in %2.").arg(settings.url, secrets::describe(settings.keyReference)));
    if (n8n::travelsInClear(settings.url))
        chart.add(Grade::Warning, "tls", "The key and the runs' data travel unencrypted.", "Use an https address.");
    if (n8n::askHealth(*connection, stop) == n8n::HealthAnswer::NotReady) {
        chart.add(Grade::Problem, "health", "n8n answers, but says that it is not ready.",
                  "Check n8n's log, and its connection to its database.");
    }

    n8n::Client client(*connection, stop, {.stall = std::chrono::seconds(15)});
    checkKeyScopes(chart, client);
    const n8n::About about = n8n::askAbout(*connection, stop);
    checkN8nVersion(chart, about.version);
    if (about.clockAheadMs)
        chart.checkClock("n8n", *about.clockAheadMs);
    checkRunSaving(chart, client);
    checkPruning(chart, client);
    checkN8nZone(chart, zone);
}

} // namespace belay::engine
