#include "views/alerts/channellist.h"

#include "models/domain/language.h"
#include "views/alerts/channelform.h"
#include "views/common/emptystate.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"
#include "views/theme/icons.h"
#include "views/workflows/actionbutton.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTableWidget>
#include <QTimer>

namespace belay::views {
namespace {

using store::Channel;

enum Column { Name, Type, Tiers, LastDelivery, State };

void showState(QTableWidgetItem& item, const Channel& channel)
{
    const store::ChannelHealth& health = channel.health;
    const QString lastError = localTime(health.failedAt) + ": " + domain::translated(health.error);
    item.setToolTip(health.failedAt == 0 ? QString() : plainToolTip(ChannelList::tr("Last error, %1").arg(lastError)));
    if (!channel.isEnabled) {
        item.setText(ChannelList::tr("Switched off"));
        item.setIcon({});
    } else if (health.isFailing()) {
        item.setText(ChannelList::tr("Failed at %1").arg(lastError));
        item.setIcon(icon("exclamation-triangle", Tone::Danger));
    } else {
        item.setText(health.deliveredAt == 0 ? ChannelList::tr("Not tried yet") : ChannelList::tr("Works"));
        item.setIcon(health.deliveredAt == 0 ? QIcon() : icon("check-circle", Tone::Good));
    }
}

} // namespace

ChannelList::ChannelList(tables::Session& session, QWidget* parent)
    : QWidget(parent), m_session(session),
      m_reloader(
          session, tables::Lane::Quick, this,
          [](store::Store& store, const std::stop_token&) { return store.read(store::channels); },
          [this](const Result<std::vector<Channel>>& channels) {
              channels ? present(*channels) : showOutcome(fail(channels.error()));
          }),
      m_table(new QTableWidget(0, State + 1)), m_empty(new EmptyState), m_notice(new Notice("channelNotice"))
{
    m_table->setObjectName("channelTable");
    m_table->setAccessibleName(tr("Channels, in the order in which they are tried"));
    m_table->setHorizontalHeaderLabels({tr("Channel"), tr("Type"), tr("Tiers"), tr("Last delivery"), tr("State")});
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setSectionResizeMode(State, QHeaderView::Stretch);
    m_table->horizontalHeader()->setMinimumSectionSize(130);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 20);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setTabKeyNavigation(false);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_empty->setObjectName("noChannels");

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addLayout(buildTools());
    column->addWidget(m_notice);
    column->addWidget(m_table, 1);
    column->addWidget(m_empty, 1);
    m_empty->hide();

    connect(m_table, &QTableWidget::itemSelectionChanged, this, &ChannelList::updateActions);
    connect(m_table, &QTableWidget::activated, m_edit, &QAction::trigger);
    connect(m_empty, &EmptyState::actionTriggered, m_add, &QAction::trigger);
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
    connect(&session, &tables::Session::changed, this, &ChannelList::load);
    // A delivery changes a channel's health without an entry in the log.
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &ChannelList::load);
    clock->start(2000);
    updateActions();
}

QLayout* ChannelList::buildTools()
{
    m_add = addAction(tr("Add a channel…"), this, [this] { openForm(std::nullopt); });
    m_test = addAction(tr("Send a test to the channel"), this, [this] { test(*current()); });
    m_edit = addAction(tr("Change the channel…"), this, [this] { openForm(*current()); });
    m_up = addAction(tr("Move the channel up"), Qt::ALT | Qt::Key_Up, this, [this] { moveBy(-1); });
    m_down = addAction(tr("Move the channel down"), Qt::ALT | Qt::Key_Down, this, [this] { moveBy(1); });
    m_remove = addAction(tr("Remove the channel…"), this, &ChannelList::confirmRemoval);
    for (QAction* action : actions())
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(buttonFor(m_add, m_add->text(), "addChannel", Look::Primary));
    row->addWidget(buttonFor(m_test, tr("Send a test"), "testChannel"));
    row->addWidget(buttonFor(m_edit, tr("Change…"), "editChannel"));
    row->addWidget(buttonFor(m_up, tr("Move up"), "moveChannelUp"));
    row->addWidget(buttonFor(m_down, tr("Move down"), "moveChannelDown"));
    row->addWidget(buttonFor(m_remove, tr("Remove…"), "removeChannel"));
    row->addStretch();
    return row;
}

void ChannelList::showEvent(QShowEvent*)
{
    load();
}

void ChannelList::load()
{
    if (isVisible())
        m_reloader.load();
}

void ChannelList::present(const std::vector<Channel>& channels)
{
    const auto rowOf = [&](qint64 key) { return std::ranges::find(channels, key, &Channel::key) - channels.begin(); };
    qint64 selected = current() ? current()->key : 0;
    if (rowOf(m_wanted) < std::ssize(channels))
        selected = std::exchange(m_wanted, 0);
    m_channels = channels;
    m_table->setRowCount(static_cast<int>(channels.size()));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const auto cell = [&](Column column) -> QTableWidgetItem& {
            if (!m_table->item(row, column))
                m_table->setItem(row, column, new QTableWidgetItem);
            return *m_table->item(row, column);
        };
        const Channel& channel = channels.at(static_cast<size_t>(row));
        const qint64 deliveredAt = channel.health.deliveredAt;
        cell(Name).setText(QString("%1.  %2").arg(QString::number(row + 1), isolated(channel.name)));
        cell(Type).setText(domain::translated(channel.traits().title));
        cell(Tiers).setText(domain::translated(engine::tiersText(channel)));
        cell(LastDelivery).setText(deliveredAt == 0 ? tr("Never") : localTime(deliveredAt));
        cell(LastDelivery).setToolTip(deliveredAt == 0 ? QString() : timeWithZone(deliveredAt));
        showState(cell(State), channel);
    }
    if (!current() || current()->key != selected)
        m_table->selectRow(rowOf(selected) < std::ssize(channels) ? static_cast<int>(rowOf(selected)) : 0);

    const bool isAdmin = m_session.role() == domain::Role::Admin;
    m_empty->setContent(icon("bell"), tr("Nobody is alerted yet"),
                        isAdmin ? tr("Add a chat, e-mail, a webhook or a phone call. If one channel fails, the next "
                                     "one in the order gets the alert.")
                                : tr("An admin can add a channel."),
                        isAdmin ? m_add->text() : QString());
    m_empty->setVisible(channels.empty());
    m_table->setVisible(!channels.empty());
    updateActions();
}

const Channel* ChannelList::current() const
{
    const auto row = static_cast<size_t>(m_table->currentRow());
    return row < m_channels.size() ? &m_channels[row] : nullptr;
}

void ChannelList::updateActions()
{
    const bool isAdmin = m_session.role() == domain::Role::Admin;
    const bool mayAct = isAdmin && current() != nullptr;
    m_add->setEnabled(isAdmin);
    m_edit->setEnabled(mayAct);
    m_remove->setEnabled(mayAct);
    m_test->setEnabled(mayAct && !m_isTesting);
    m_up->setEnabled(mayAct && current() != &m_channels.front());
    m_down->setEnabled(mayAct && current() != &m_channels.back());
}

void ChannelList::openForm(const std::optional<Channel>& saved)
{
    auto* form = new ChannelForm(m_session, saved, this);
    connect(form, &ChannelForm::saved, this, [this](const Channel& channel, bool wantsTest) {
        m_wanted = channel.key;
        showOutcome({});
        if (wantsTest)
            test(channel);
    });
    form->open();
}

void ChannelList::test(const Channel& channel)
{
    m_isTesting = true;
    // From the button that is disabled now, the keyboard would go on to the next.
    m_table->setFocus();
    updateActions();
    m_notice->showMessage(Tone::Neutral, tr("Sending a test to %1…").arg(isolated(channel.name)));
    m_session.run(
        tables::Lane::Network, this,
        [name = channel.name](store::Store& store, const std::stop_token& stop) {
            return engine::testChannel(store, name, stop);
        },
        [this, name = channel.name](const Result<>& done) {
            m_isTesting = false;
            updateActions();
            showOutcome(done, tr("A test was sent to %1. Check that it arrived.").arg(isolated(name)));
        });
}

void ChannelList::moveBy(int places)
{
    QStringList names;
    for (const Channel& channel : m_channels)
        names << channel.name;
    names.move(m_table->currentRow(), m_table->currentRow() + places);
    m_session.run(
        tables::Lane::Command, this,
        [names](store::Store& store, const std::stop_token&) { return engine::orderChannels(store, names); },
        [this](const Result<>& done) { showOutcome(done); });
}

void ChannelList::confirmRemoval()
{
    const QString name = current()->name;
    const QString question =
        tr("Remove %1? No more alerts go there, and Belay forgets the secrets that it kept for it.");
    confirmLoss(this, tr("Remove a channel"), question.arg(isolated(name)), tr("Remove"), [this, name] {
        m_session.run(
            tables::Lane::Network, this,
            [name](store::Store& store, const std::stop_token&) { return engine::removeChannel(store, name); },
            [this](const Result<>& done) { showOutcome(done); });
    });
}

void ChannelList::showOutcome(const Result<>& done, const QString& success)
{
    m_notice->showMessage(done ? Tone::Good : Tone::Danger, done ? success : done.error().message, tr("Dismiss"));
    if (done)
        load();
}

} // namespace belay::views
