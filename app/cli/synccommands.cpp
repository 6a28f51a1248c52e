#include "app/cli/command.h"
#include "app/cli/instances.h"
#include "app/cli/metricsserver.h"
#include "app/cli/output.h"
#include "app/cli/process.h"
#include "models/domain/language.h"
#include "models/domain/policy/policy.h"
#include "models/engine/alarm.h"
#include "models/engine/alerts/heartbeat.h"
#include "models/engine/engine.h"
#include "models/engine/exitdeadline.h"
#include "models/engine/oneshot.h"
#include "models/secrets/secrets.h"
#include "models/store/channels.h"
#include "models/store/dialect.h"
#include "models/store/grants.h"
#include "models/store/logtables.h"
#include "models/store/seal.h"
#include "models/store/traces.h"

#include <QDateTime>
#include <QDeadlineTimer>

namespace belay::cli {
namespace {

using namespace std::chrono_literals;

Status sync(Call& call)
{
    call.read(store::requireUnsealed);
    const qint64 only = instanceKeyIn(call, "INSTANCE");
    if (call.read(store::instances).empty())
        quit(Error::Code::Failed, noInstanceYet);

    QMap<qint64, qint64> tenthsShown;
    const auto showProgress = [&](const store::Instance& instance) {
        const qint64 tenths = instance.sync.total > 0 ? instance.sync.done * 10 / instance.sync.total : 0;
        if (tenths > tenthsShown.value(instance.key)) {
            tenthsShown[instance.key] = tenths;
            printNotice(QString("%1: %2% of the history read").arg(instance.settings.name).arg(tenths * 10));
        }
    };
    const Interruption interruption;
    const std::vector<store::Instance> instances =
        must(engine::syncOnce(call.store(), only, interruption.token(), showProgress));

    Status status = Status::Done;
    for (const store::Instance& instance : instances) {
        if (!instance.sync.error.isEmpty())
            status = report({Error::Code::Failed, instance.settings.name + ": " + instance.sync.error});
        else if (!call.wantsJson())
            printLine(instance.settings.name + " is up to date.");
    }
    for (const QString& warning : call.read(store::traceWarnings) + call.read(store::logTableWarnings))
        printNotice(warning);
    if (call.wantsJson())
        printInstances(call, instances);
    return status;
}

/// Prints how each thing stands whenever that changes.
class StatusLog {
public:
    void note(const QString& subject, const QString& error)
    {
        if (std::exchange(m_errors[subject], error) != error)
            print(subject + ": " + (error.isEmpty() ? "working again." : error));
    }

    static void print(const QString& line) { printNotice(localTime(QDateTime::currentMSecsSinceEpoch()) + ' ' + line); }

private:
    QMap<QString, QString> m_errors;
};

/// Null unless the options name a dead-man's switch.
std::unique_ptr<engine::Heartbeat> heartbeatIn(const Call& call)
{
    const bool isInFile = call.has("--ping-file");
    if (call.has("--ping-env") == isInFile) {
        if (isInFile || call.has("--ping-every"))
            quit(Error::Code::BadInput, "Say where the switch's address is: either --ping-env or --ping-file.");
        return {};
    }
    const std::chrono::milliseconds interval(
        call.has("--ping-every") ? domain::durationFrom(call.text("--ping-every")).value_or(0) : 60'000);
    if (interval < 1s || interval > 24h)
        quit(Error::Code::BadInput, "--ping-every takes a time from 1s to 24h.");
    const QString reference =
        isInFile ? secrets::fromFile(call.text("--ping-file")) : secrets::fromEnvironment(call.text("--ping-env"));
    return std::make_unique<engine::Heartbeat>(call.location(), must(engine::Heartbeat::addressIn(reference)),
                                               interval);
}

Status watch(Call& call)
{
    // For the alerts. What is printed stays English.
    domain::useLanguage(domain::systemLanguage());
    const Interruption interruption;
    if (!call.read(store::mayRunEngine)) {
        quit(Error::Code::HeldBack,
             QString("The role %1 may not do a watcher's work. Give the watcher a login role of its own, and run "
                     "`belay-cli people set NAME watcher`.")
                 .arg(call.store().user()));
    }
    // A database that hangs must not keep it from ending.
    const std::stop_callback limitEnd(interruption.token(), [] { engine::exitAtTheLatestIn(15s); });
    QStringList names;
    for (const store::Instance& instance : call.read(store::instances))
        names << instance.settings.name;
    call.read(store::requireUnsealed);
    const qint64 startedAt = call.read(std::mem_fn(&store::Db::now));
    const std::unique_ptr<engine::Heartbeat> heartbeat = heartbeatIn(call);
    std::unique_ptr<MetricsServer> metrics;
    if (call.has("--serve-metrics")) {
        metrics = must(MetricsServer::start(call.text("--serve-metrics"), call.location()));
        StatusLog::print("Serving /metrics and /healthz at " + metrics->url());
    }
    engine::Engine engine(call.location(), {.isStanding = true, .isWatcher = true});
    StatusLog::print(names.isEmpty() ? noInstanceYet : "Watching " + names.join(", ") + '.');

    StatusLog log;
    while (!interruption.token().stop_requested()) {
        const auto instances = call.store().read(store::instances);
        log.note("The database", instances ? QString() : instances.error().message);
        for (const store::Instance& instance : instances.value_or(std::vector<store::Instance>())) {
            if (std::max(instance.sync.syncedAt, instance.sync.failedAt) >= startedAt)
                log.note(instance.settings.name, instance.sync.error);
            log.note("This watcher, for " + instance.settings.name, engine.obstacle(instance.key));
        }
        log.note("The dead-man's switch", heartbeat ? heartbeat->problem() : QString());
        for (const store::Channel& channel : call.store().read(store::channels).value_or(std::vector<store::Channel>()))
            log.note("The channel " + channel.name, channel.health.isFailing() ? channel.health.error : QString());
        log.note("Log tables", call.store().read(store::logTableWarnings).value_or(QStringList()).join(' '));
        log.note("Left in n8n", call.store().read(store::traceWarnings).value_or(QStringList()).join(' '));
        engine::Alarm().sleep(2 * store::dialectAt(call.location()).quietInterval, interruption.token());
    }

    // A replay that is hung up on stays unknown until a sync finds its run, so a short one is waited for.
    for (const QDeadlineTimer patience(5s); !engine.drain() && !patience.hasExpired();)
        std::this_thread::sleep_for(50ms);
    return Status::Done;
}

} // namespace

Commands syncCommands()
{
    return {{"sync", "Read new executions from n8n, once", {{"INSTANCE", "", "By default, all"}}, sync},
            {"watch",
             "Keep reading, act on the policy, carry out replays and send alerts, until SIGTERM or SIGINT",
             {{"--ping-env", "VAR", "The environment variable that holds the address of a dead-man's switch"},
              {"--ping-file", "FILE", "The same, in a file"},
              {"--ping-every", "TIME", "By default 1m"},
              {"--serve-metrics", "[ADDRESS:]PORT", "Serve /metrics and /healthz; by default, on loopback"}},
             watch}};
}

} // namespace belay::cli
