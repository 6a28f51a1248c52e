#include "views/shell/statusbar.h"

#include "models/domain/language.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"
#include "views/shell/watchersign.h"

#include <QAction>
#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

using namespace std::chrono_literals;

namespace belay::views {
namespace {

constexpr qint64 staleAfter = 30'000;

} // namespace

StatusBar::StatusBar(const tables::Session& session, QAction* palette, QWidget* pauseSign)
    : m_session(session), m_instances(new QHBoxLayout), m_user(plainLabel({}, Look::Muted))
{
    setObjectName("statusBar");
    setAccessibleName(tr("Status"));
    auto* commands = new QPushButton(tr("%1 commands").arg(palette->shortcut().toString(QKeySequence::NativeText)));
    commands->setFocusPolicy(Qt::NoFocus);
    setLook(commands, Look::Flat);
    connect(commands, &QPushButton::clicked, palette, &QAction::trigger);
    m_user->setObjectName("actingUser");
    m_user->setToolTip(
        plainToolTip(tr("The audit log names you so.\nDatabase: %1").arg(store::displayName(session.location()))));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 1, 14, 1);
    row->setSpacing(14);
    m_instances->setSpacing(22);
    row->addLayout(m_instances);
    row->addStretch();
    row->addWidget(pauseSign);
    row->addWidget(new WatcherSign(session, WatcherSign::Length::Brief));
    row->addWidget(commands);
    row->addWidget(m_user);

    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &StatusBar::refresh);
    clock->start(1s);
    connect(&session, &tables::Session::instancesChanged, this, &StatusBar::refresh);
    connect(&session, &tables::Session::databaseError, this, &StatusBar::refresh);
    refresh();
}

StatusBar::Status StatusBar::statusOf(const store::Instance& instance)
{
    const store::SyncStatus& sync = instance.sync;
    const qint64 age = currentTime() - sync.syncedAt;
    // A steady text while all is well: a count of seconds would flicker.
    const QString synced = sync.syncedAt == 0 ? tr("not synced yet")
                           : age < 5000       ? tr("synced just now")
                                              : tr("synced %1").arg(agoText(sync.syncedAt));
    Status status{.text = synced, .details = instance.settings.url};
    if (sync.syncedAt != 0)
        status.details += '\n' + tr("Last synced %1").arg(timeWithZone(sync.syncedAt));

    if (!sync.error.isEmpty()) {
        status.tone = Tone::Danger;
        status.text += " · " + domain::translated(sync.error.simplified());
        status.details += '\n' + domain::translated(sync.error);
    } else if (sync.total > 0) {
        status.tone = Tone::Accent;
        status.progress = static_cast<int>(1000 * sync.done / sync.total);
        status.text = tr("reading history, %1%").arg(*status.progress / 10);
    } else if (age > staleAfter) {
        status.tone = sync.syncedAt == 0 ? Tone::Neutral : Tone::Warning;
        if (!instance.isWatched)
            status.text += tr(" · not watched");
    }
    status.text.prepend(instance.settings.name + " · ");
    return status;
}

StatusBar::Slot StatusBar::addSlot()
{
    const Slot slot{new QWidget, plainLabel(), new ElidedLabel(Look::Muted), new QProgressBar};
    slot.text->setObjectName("instanceStatus");
    slot.progress->setObjectName("syncProgress");
    slot.progress->setAccessibleName(tr("History read"));
    slot.progress->setRange(0, 1000);
    slot.progress->setTextVisible(false);
    slot.progress->setFixedWidth(110);
    auto* row = new QHBoxLayout(slot.whole);
    row->setContentsMargins({});
    row->setSpacing(6);
    row->addWidget(slot.mark);
    row->addWidget(slot.text);
    row->addWidget(slot.progress);
    row->addStretch();
    m_instances->addWidget(slot.whole);
    return slot;
}

void StatusBar::refresh()
{
    m_user->setText(m_session.user());
    std::vector<Status> statuses;
    if (m_session.error().isEmpty())
        std::ranges::transform(m_session.instances(), std::back_inserter(statuses), statusOf);
    else if (m_session.isOpen())
        statuses.push_back(
            {Tone::Danger, tr("What you see may be out of date. %1").arg(domain::translated(m_session.error()))});

    for (; m_slots.size() > statuses.size(); m_slots.pop_back())
        delete m_slots.back().whole;
    while (m_slots.size() < statuses.size())
        m_slots.push_back(addSlot());
    for (size_t i = 0; i < statuses.size(); ++i) {
        const Status& status = statuses[i];
        const Slot& slot = m_slots[i];
        const bool isTrouble = status.tone == Tone::Danger || status.tone == Tone::Warning;
        slot.mark->setText(isTrouble ? "▲" : "●");
        setTone(slot.mark, status.tone);
        slot.text->setText(status.text);
        slot.text->setToolTip(plainToolTip(status.details));
        setTone(slot.text, isTrouble ? status.tone : Tone::Neutral);
        slot.progress->setVisible(status.progress.has_value());
        slot.progress->setValue(status.progress.value_or(0));
    }
}

} // namespace belay::views
