#include "models/engine/doctor/doctor.h"

#include "models/engine/doctor/checks.h"
#include "models/store/channels.h"
#include "models/store/leases.h"
#include "models/store/logtables.h"
#include "models/store/schedules.h"
#include "models/store/traces.h"
#include "models/store/watchdogs.h"

#include <future>

namespace belay::engine {
namespace {

void checkWatching(Chart& chart, store::Db& db, const store::Instance& instance)
{
    const QString holder = store::leaseHolder(db, instance.key);
    if (!holder.isEmpty() && store::isStandingHolder(db, instance.key, holder)) {
        chart.add(Grade::Ok, "watcher", "A window or a watcher is at work on it.");
    } else {
        chart.add(Grade::Warning, "watcher", "Nothing watches it, so there are no alerts and no automatic retries.",
                  "Keep the window open, or run `belay-cli watch`.");
    }
    const store::SyncStatus& sync = instance.sync;
    if (!sync.error.isEmpty()) {
        chart.add(Grade::Warning, "sync",
                  QString("The last sync failed, at %1. %2").arg(chartTime(sync.failedAt), sync.error),
                  "Mend that where the watcher runs, or try again with `belay-cli sync`.");
    } else if (sync.completeAt == 0) {
        chart.add(Grade::Note, "sync", "Its history has not been read to the end yet.");
    } else {
        chart.add(Grade::Ok, "sync", QString("Its runs have been read up to %1.").arg(chartTime(sync.completeAt)));
    }
}

Chart checkChannel(const store::Channel& channel)
{
    Chart chart("channel " + channel.name);
    if (!channel.isEnabled) {
        chart.add(Grade::Note, "delivery", "It is switched off.");
        return chart;
    }
    const auto isReadable = [&](const QString& reference) { return chart.checkSecret("secrets", reference); };
    if (!channel.secretReferences.isEmpty() && std::ranges::all_of(channel.secretReferences, isReadable))
        chart.add(Grade::Ok, "secrets", "Its secrets can be read.");
    const store::ChannelHealth& health = channel.health;
    if (health.isFailing()) {
        chart.add(Grade::Problem, "delivery",
                  QString("The last message did not arrive, at %1. %2").arg(chartTime(health.failedAt), health.error),
                  "Mend that, then send a test with `belay-cli channel test`.");
    } else if (health.deliveredAt == 0) {
        chart.add(Grade::Note, "delivery", "Nothing has been sent to it yet.",
                  "Send a test with `belay-cli channel test`.");
    } else {
        chart.add(Grade::Ok, "delivery", QString("The last message arrived at %1.").arg(chartTime(health.deliveredAt)));
    }
    return chart;
}

/// Side by side, since one that does not answer takes its time.
std::vector<Chart> checkInstances(store::Store& store, const std::vector<store::Instance>& instances,
                                  const std::stop_token& stop)
{
    std::vector<std::future<Chart>> asked;
    asked.reserve(instances.size());
    for (const store::Instance& instance : instances) {
        const QString zone =
            store.read([&](store::Db& db) { return store::instanceZone(db, instance.key); }).value_or(QString());
        asked.push_back(std::async(std::launch::async, [&instance, &stop, zone] {
            Chart chart("instance " + instance.settings.name);
            checkN8n(chart, instance.settings, zone, stop);
            return chart;
        }));
    }
    std::vector<Chart> charts;
    charts.reserve(instances.size());
    for (size_t i = 0; i < instances.size(); ++i) {
        Chart& chart = charts.emplace_back(asked[i].get());
        chart.examine(store, "watcher", [&](store::Db& db) { checkWatching(chart, db, instances[i]); });
    }
    return charts;
}

} // namespace

domain::Names namesOf(Grade)
{
    static constexpr const char* names[] = {"ok", "note", "warning", "problem"};
    return names;
}

std::vector<Diagnosis> checkUp(const QString& location, CheckupDepth depth, const std::stop_token& stop)
{
    Chart database("database");
    const std::unique_ptr<store::Store> store = checkDatabase(database, location, depth, stop);
    if (!store)
        return database.diagnoses;

    std::vector<store::Instance> instances;
    database.examine(*store, "instances", [&](store::Db& db) {
        instances = store::instances(db);
        if (instances.empty()) {
            database.add(Grade::Problem, "instances", "No instance is connected.",
                         "Add one in Settings, or with `belay-cli instance add`.");
        }
        for (const QString& left : store::traceWarnings(db))
            database.add(Grade::Warning, "leftovers", left, "Run `belay-cli sync`, which tries again to tidy up.");
        for (const QString& unread : store::logTableWarnings(db))
            database.add(Grade::Warning, "log_table", unread, "Mend that, or disconnect the table in Settings.");
    });
    std::vector<Chart> charts = checkInstances(*store, instances, stop);

    std::vector<store::Channel> channels;
    Chart alerting("channels");
    alerting.examine(*store, "channels", [&](store::Db& db) {
        channels = store::channels(db);
        if (std::ranges::none_of(channels, &store::Channel::isEnabled)) {
            alerting.add(Grade::Note, "channels", "No channel is switched on, so nobody is alerted.",
                         "Add one under Alerts, or with `belay-cli channel add`.");
        }
    });
    charts.push_back(alerting);
    std::ranges::transform(channels, std::back_inserter(charts), checkChannel);

    for (const Chart& chart : charts)
        std::ranges::copy(chart.diagnoses, std::back_inserter(database.diagnoses));
    return database.diagnoses;
}

} // namespace belay::engine
