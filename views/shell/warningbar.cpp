#include "views/shell/warningbar.h"

#include "models/domain/language.h"
#include "models/store/channels.h"
#include "models/store/logtables.h"
#include "models/store/traces.h"

#include <QTimer>

namespace belay::views {
namespace {

QStringList warningsIn(store::Db& db)
{
    QStringList warnings = store::traceWarnings(db) + store::logTableWarnings(db);
    for (const store::Channel& channel : store::channels(db)) {
        if (channel.isEnabled && channel.health.isFailing())
            warnings << WarningBar::tr("Alerts do not reach the channel %1. %2")
                            .arg(channel.name, domain::translated(channel.health.error));
    }
    return warnings;
}

} // namespace

WarningBar::WarningBar(tables::Session& session) : Notice("warnings"), m_session(session)
{
    // By the clock, because an edit that cannot be taken out logs nothing as it grows old.
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &WarningBar::refresh);
    timer->start(std::chrono::seconds(2));
}

void WarningBar::refresh()
{
    m_job.cancel();
    m_job = m_session.run(
        tables::Lane::Quick, this, [](store::Store& store, const std::stop_token&) { return store.read(warningsIn); },
        [this](const Result<QStringList>& warnings) {
            if (warnings && domain::translated(warnings->join('\n')) != text())
                showMessage(Tone::Warning, warnings->join('\n'));
        });
}

} // namespace belay::views
