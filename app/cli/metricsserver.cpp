#include "app/cli/metricsserver.h"

#include "models/engine/health/overview.h"

#include <QMap>
#include <QRegularExpression>

#include <microhttpd.h>
#include <netdb.h>

namespace belay::cli {
namespace {

using namespace domain;

constexpr qint64 staleAfterMs = 60'000;
constexpr size_t maxRequestBytes = 16 << 10;
constexpr unsigned maxConnections = 32;
constexpr unsigned idleSeconds = 5;

struct Page {
    unsigned status = MHD_HTTP_OK;
    QString text;
};

QString label(const char* name, QString value)
{
    return QString("%1=\"%2\"").arg(name, value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"));
}

/// Prometheus' text format, which wants a metric's samples together.
class Gauges {
public:
    /// A value that is not known gets no sample.
    void add(const QString& name, const char* help, const QStringList& labels, std::optional<double> value)
    {
        if (!value)
            return;
        QString& text = m_texts[name];
        if (text.isEmpty())
            text = QString("# HELP belay_%1 %2\n# TYPE belay_%1 gauge\n").arg(name, help);
        text += QString("belay_%1{%2} %3\n").arg(name, labels.join(','), QString::number(*value, 'g', 15));
    }

    QString text() const { return m_texts.values().join(QString()); }

private:
    QMap<QString, QString> m_texts;
};

std::optional<double> inSeconds(std::optional<qint64> ms)
{
    return ms ? std::optional(static_cast<double>(*ms) / 1000) : std::nullopt;
}

void addFigures(Gauges& gauges, const QString& prefix, const QStringList& labels,
                const engine::OverviewFigures& figures)
{
    const auto with = [&](const char* name, const QString& value) { return labels + QStringList(label(name, value)); };
    for (const auto& [tier, backlog] : figures.backlogs) {
        gauges.add(prefix + "open_cases", "Cases in the queue.", with("tier", nameOf(tier)), backlog.open);
        gauges.add(prefix + "overdue_cases", "Cases past their deadline.", with("tier", nameOf(tier)), backlog.overdue);
    }
    const Tally& tally = figures.runs.tally;
    for (const auto& [outcome, runs] : {std::pair("succeeded", tally.succeeded),
                                        {"failed", tally.failed + tally.unlisted},
                                        {"broken", tally.broken},
                                        {"stopped", tally.stopped}})
        gauges.add(prefix + "runs", "Saved runs of the last 24 hours.", with("outcome", outcome), runs);
    gauges.add(prefix + "success_ratio", "Of the last 24 hours.", labels, figures.runs.rate.successShare());
    for (const int percent : {50, 95}) {
        const QString rank = QString("p%1_").arg(percent);
        gauges.add(prefix + "run_duration_" + rank + "seconds", "Of the last 24 hours.", labels,
                   inSeconds(tally.durations.percentile(percent)));
        gauges.add(prefix + "time_to_resolve_" + rank + "seconds", "Of the last 24 hours.", labels,
                   inSeconds(tally.resolutions.percentile(percent)));
    }
}

bool isStale(const store::SyncStatus& sync, qint64 now)
{
    return now - sync.syncedAt > staleAfterMs;
}

Page metricsPage(store::Db& db)
{
    const engine::Overview overview = engine::overviewWithoutCauses(db, {engine::lastDays(1, db.now())});
    Gauges gauges;
    for (const auto& [instance, health, figures] : overview.instances) {
        const QStringList labels = {label("n8n", instance.settings.name)};
        gauges.add("sync_up", "Whether the sync has reached n8n within a minute.", labels,
                   isStale(instance.sync, db.now()) ? 0 : 1);
        gauges.add("sync_timestamp_seconds", "When the sync last reached n8n.", labels,
                   inSeconds(instance.sync.syncedAt));
        if (health.state != store::N8nState::Unknown && health.state != store::N8nState::Hidden)
            gauges.add("n8n_ready", "Whether n8n says that it is ready.", labels,
                       health.state == store::N8nState::Ready);
        engine::OverviewFigures withEveryTier = figures;
        for (const Tier tier : allOf<Tier>())
            withEveryTier.backlogs.try_emplace(tier);
        addFigures(gauges, {}, labels, withEveryTier);
    }
    for (const engine::WorkflowOverview& workflow : overview.workflows) {
        addFigures(
            gauges, "workflow_",
            {label("n8n", workflow.instance), label("workflow_id", workflow.id), label("workflow", workflow.name)},
            workflow.figures);
    }
    for (const engine::NamedBreach& named : overview.breaches) {
        gauges.add("rule_firing", "1 for a health rule that fires, 0 for one that is about to.",
                   {label("n8n", named.instance), label("workflow_id", named.workflowId),
                    label("measure", nameOf(named.measure))},
                   named.breach.isFiring);
    }
    return {.text = gauges.text()};
}

Page healthPage(store::Db& db)
{
    QString problems;
    for (const store::Instance& instance : store::instances(db)) {
        if (isStale(instance.sync, db.now()))
            problems += instance.settings.name + " has not been synced within a minute.\n";
    }
    return problems.isEmpty() ? Page{.text = "ok\n"} : Page{MHD_HTTP_SERVICE_UNAVAILABLE, problems};
}

Page pageFor(std::string_view method, std::string_view path, const QString& location)
{
    if (method != "GET" && method != "HEAD")
        return {MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n"};
    if (path != "/metrics" && path != "/healthz")
        return {MHD_HTTP_NOT_FOUND, "Only /metrics and /healthz are served.\n"};
    // Why it failed is for the watcher's log.
    const Page unreadable{MHD_HTTP_SERVICE_UNAVAILABLE, "The database cannot be read.\n"};
    return store::Store::open(location)
        .and_then([&](const auto& opened) { return opened->read(path == "/metrics" ? metricsPage : healthPage); })
        .value_or(unreadable);
}

// It answers once the headers are in, so no body is ever read.
MHD_Result answer(void* location, MHD_Connection* connection, const char* path, const char* method, const char*,
                  const char*, size_t*, void**)
{
    const Page page = pageFor(method, path, *static_cast<const QString*>(location));
    QByteArray body = page.text.toUtf8();
    MHD_Response* response = MHD_create_response_from_buffer(body.size(), body.data(), MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Allow", "GET, HEAD");
    const MHD_Result queued = MHD_queue_response(connection, page.status, response);
    MHD_destroy_response(response);
    return queued;
}

} // namespace

Result<std::unique_ptr<MetricsServer>> MetricsServer::start(const QString& address, const QString& location)
{
    static const QRegularExpression form(R"(\A(?:(\[[^\]]+\]|[^:\[\]]+):)?([0-9]{1,5})\z)");
    const QRegularExpressionMatch match = form.match(address.trimmed());
    if (!match.hasMatch() || match.captured(2).toInt() > 65'535)
        return fail(Error::Code::BadInput, "--serve-metrics takes a port, or an address and a port: 0.0.0.0:9464.");
    const QString host = match.hasCaptured(1) ? match.captured(1) : "127.0.0.1";

    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(QString(host).remove('[').remove(']').toUtf8().constData(),
                                      match.captured(2).toUtf8().constData(), &hints, &found))
        return fail(Error::Code::BadInput, QString("%1 is no address: %2.").arg(host, gai_strerror(error)));
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);

    std::unique_ptr<MetricsServer> server(new MetricsServer(location));
    const unsigned flags = MHD_USE_AUTO_INTERNAL_THREAD | (found->ai_family == AF_INET6 ? MHD_USE_IPv6 : MHD_NO_FLAG);
    server->m_daemon =
        MHD_start_daemon(flags, 0, nullptr, nullptr, answer, &server->m_location, MHD_OPTION_SOCK_ADDR, found->ai_addr,
                         MHD_OPTION_CONNECTION_MEMORY_LIMIT, maxRequestBytes, MHD_OPTION_CONNECTION_LIMIT,
                         maxConnections, MHD_OPTION_CONNECTION_TIMEOUT, idleSeconds, MHD_OPTION_END);
    if (!server->m_daemon) {
        const QString why = qt_error_string();
        return fail(Error::Code::Failed, QString("Cannot listen on %1:%2: %3.").arg(host, match.captured(2), why));
    }
    const auto port = MHD_get_daemon_info(server->m_daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    server->m_url = "http://" + host + ':' + QString::number(port);
    return server;
}

MetricsServer::~MetricsServer()
{
    if (m_daemon)
        MHD_stop_daemon(m_daemon);
}

} // namespace belay::cli
