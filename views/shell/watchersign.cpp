#include "views/shell/watchersign.h"

#include "models/store/server.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"

namespace belay::views {

WatcherSign::WatcherSign(const tables::Session& session, Length length) : m_session(session), m_length(length)
{
    setObjectName(length == Length::Brief ? "watcherSign" : "watcherList");
    setTextFormat(Qt::PlainText);
    setWordWrap(length == Length::Full);
    setLook(this, Look::Muted);
    connect(&session, &tables::Session::instancesChanged, this, &WatcherSign::refresh);
    connect(&session, &tables::Session::databaseError, this, &WatcherSign::refresh);
    refresh();
}

QString WatcherSign::details() const
{
    QStringList lines;
    for (const store::Watcher& watcher : m_session.watchers()) {
        QStringList names;
        for (const store::Instance& instance : m_session.instances()) {
            if (watcher.holds.contains(instance.key))
                names << isolated(instance.settings.name);
        }
        const QString who = tr("A watcher runs on %1 as %2, since %3.")
                                .arg(isolated(watcher.host), isolated(watcher.person), timeWithZone(watcher.startedAt));
        lines << who + ' ' +
                     (!names.isEmpty()              ? tr("It watches %1.").arg(names.join(", "))
                      : !watcher.canServe.isEmpty() ? tr("It stands by.")
                                                    : tr("It has the key of no instance."));
    }
    return lines.isEmpty()
               ? tr("No watcher is alive. “belay-cli watch” syncs, replays and alerts while no window is open.")
               : lines.join('\n');
}

void WatcherSign::refresh()
{
    const std::vector<store::Watcher>& watchers = m_session.watchers();
    const bool isKnown = m_session.isOpen() && m_session.error().isEmpty();
    const bool isMissed = watchers.empty() && store::isServer(m_session.location());
    QString shown;
    if (isKnown && m_length == Length::Full)
        shown = details();
    else if (isKnown && isMissed)
        shown = "▲ " + tr("no watcher");
    else if (isKnown && watchers.size() == 1)
        shown = tr("watcher on %1").arg(isolated(shortened(watchers.front().host, 24)));
    else if (isKnown && watchers.size() > 1)
        shown = tr("%1 watchers").arg(watchers.size());
    if (m_length == Length::Brief)
        setToolTip(plainToolTip(details()));
    if (shown == text())
        return;
    setText(shown);
    setTone(this, isMissed ? Tone::Warning : Tone::Neutral);
}

} // namespace belay::views
