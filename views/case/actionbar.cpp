#include "views/case/actionbar.h"

#include "views/common/keyboard.h"
#include "views/common/labels.h"
#include "views/theme/icons.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QStyleOptionButton>
#include <QStylePainter>
#include <QToolButton>

namespace belay::views {
namespace {

using domain::Event;
using tables::ReplayWay;

QString purposeOf(ReplayWay way)
{
    const QString purposes[] = {
        ActionBar::tr("Goes on from the failed node, with the workflow as it was in this run."),
        ActionBar::tr("Goes on from the failed node, with the workflow as it is in n8n's editor now."),
        ActionBar::tr("Changes the input or a node's parameters, for one replay."),
        ActionBar::tr("Runs the workflow again from its trigger. The plan first lists what that would repeat."),
        ActionBar::tr("Asks n8n what a replay would do now.")};
    return purposes[static_cast<int>(way)];
}

/// Shows its key after its text.
class KeyButton : public Button {
public:
    KeyButton(QString key, bool isPrimary) : m_key(std::move(key)), m_isPrimary(isPrimary)
    {
        setLook(this, isPrimary ? Look::Primary : Look::Plain);
        // A click must not take the keyboard from the queue.
        setFocusPolicy(Qt::TabFocus);
    }

    QSize sizeHint() const override { return QPushButton::sizeHint() + QSize(keyWidth(), 0); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QStylePainter painter(this);
        QStyleOptionButton option;
        initStyleOption(&option);
        painter.drawControl(QStyle::CE_PushButtonBevel, option);
        option.rect.adjust(0, 0, -keyWidth(), 0);
        painter.drawControl(QStyle::CE_PushButtonLabel, option);
        painter.setFont(views::font(TextStyle::Small));
        painter.setPen(m_isPrimary && isEnabled() ? colors().onAccent : colors().muted);
        painter.setOpacity(0.8);
        painter.drawText(rect().adjusted(0, 0, -11, 0), Qt::AlignRight | Qt::AlignVCenter, m_key);
    }

private:
    int keyWidth() const
    {
        return m_key.isEmpty() ? 0 : QFontMetrics(views::font(TextStyle::Small)).horizontalAdvance(m_key) + 6;
    }

    QString m_key;
    bool m_isPrimary;
};

} // namespace

ActionBar::ActionBar(const tables::OpenCase& openCase, tables::CaseActions& caseActions, const QList<QAction*>& others)
    : m_case(openCase), m_actions(caseActions), m_menu(new QMenu(this))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(8);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    // Not a bare letter: a word typed with the focus in the wrong place would send a replay.
    add(ReplayWay::Plain, "replay", {}, Qt::CTRL | Qt::Key_R);
    add(ReplayWay::FromStart, "replay_from_start", tr("Replay from the start…"));
    add(ReplayWay::Edited, "edit_replay", tr("Edit and replay…"), Qt::CTRL | Qt::Key_E);
    add(ReplayWay::Current, "replay_current", tr("With current workflow"), Qt::CTRL | Qt::SHIFT | Qt::Key_R);
    add(ReplayWay::Reviewed, "show_plan", tr("Show the plan…"), Qt::CTRL | Qt::Key_P);
    const auto addEvent = [this](Event event, const QString& text, const QKeySequence& key = {}) {
        add(event, domain::nameOf(event), text, key);
    };
    // No key: a sentence typed with the focus in the wrong place would approve, with its rest as the reason.
    addEvent(Event::Approve, tr("Approve"));
    addEvent(Event::Reject, {});
    addEvent(Event::ConfirmNotSent, tr("It was not sent"));
    addEvent(Event::Wake, tr("Wake"), Qt::SHIFT | Qt::Key_Z);
    addEvent(Event::TakeOver, tr("Take over"), Qt::Key_T);
    addEvent(Event::Release, tr("Release"), Qt::SHIFT | Qt::Key_T);
    addEvent(Event::Reopen, tr("Reopen"));
    row->addStretch();
    addEvent(Event::Resolve, tr("Resolve"), Qt::Key_S);
    addEvent(Event::Discard, tr("Discard"), Qt::Key_D);

    m_menu->setToolTipsVisible(true);
    m_menu->addSeparator();
    m_menu->addActions(others);
    auto* more = new QToolButton;
    more->setObjectName("moreButton");
    more->setAccessibleName(tr("All actions"));
    more->setToolTip(tr("All actions"));
    more->setIcon(icon("three-dots"));
    more->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Minimum);
    connect(more, &QToolButton::clicked, this, [this, more] {
        m_menu->popup(more->mapToGlobal(QPoint(more->width() - m_menu->sizeHint().width(), more->height() + 2)));
    });
    row->addWidget(more);

    connect(&caseActions, &tables::CaseActions::changed, this, &ActionBar::refresh);
    refresh();
}

QList<QAction*> ActionBar::commands() const
{
    QList<QAction*> all = m_menu->actions();
    all.removeIf([](const QAction* action) { return action->isSeparator(); });
    return all;
}

void ActionBar::resizeEvent(QResizeEvent*)
{
    fitButtons();
}

void ActionBar::add(Deed deed, const QString& name, const QString& text, const QKeySequence& key)
{
    QAction* action = m_menu->addAction(text, key);
    action->setObjectName(name);
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this, [this, deed] { activate(deed); });

    const bool isPrimary =
        deed == Deed(ReplayWay::Plain) || deed == Deed(ReplayWay::FromStart) || deed == Deed(Event::Approve);
    const bool showsKey = isPrimary || deed == Deed(Event::TakeOver);
    auto* button = new KeyButton(showsKey ? key.toString() : QString(), isPrimary);
    button->setObjectName(name + "Button");
    button->setText(text);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    layout()->addWidget(button);
    m_commands.push_back({deed, action, button});
}

void ActionBar::activate(Deed deed)
{
    // By the second half of a double click, another button or another case can stand where the first one was.
    const bool isSameGesture =
        m_sinceActivation.isValid() && m_sinceActivation.elapsed() < QApplication::doubleClickInterval();
    m_sinceActivation.start();
    if (!isSameGesture)
        std::visit([this](auto what) { m_actions.begin(what); }, deed);
}

const ActionBar::Command& ActionBar::commandFor(Deed deed) const
{
    return *std::ranges::find(m_commands, deed, &Command::deed);
}

void ActionBar::refreshTexts()
{
    const bool needsApproval = m_case.detail() && domain::needsApproval(m_case.detail()->row.tier);
    const QString replay = needsApproval ? tr("Request approval to replay") : tr("Replay");
    commandFor(ReplayWay::Plain).action->setText(replay);
    commandFor(ReplayWay::Plain).button->setText(needsApproval ? tr("Request approval") : replay);
    commandFor(ReplayWay::Current).action->setText(tr("%1 with the current workflow").arg(replay));
    const Command& reject = commandFor(Event::Reject);
    reject.action->setText(m_actions.isOwnRequest() ? tr("Take the request back") : tr("Reject"));
    reject.button->setText(reject.action->text());

    // The key follows the main action.
    const bool startsAfresh = m_actions.needsFreshStart();
    const QKeySequence mainKey = Qt::CTRL | Qt::Key_R;
    commandFor(ReplayWay::Plain).action->setShortcut(startsAfresh ? QKeySequence() : mainKey);
    commandFor(ReplayWay::FromStart).action->setShortcut(startsAfresh ? mainKey : QKeySequence());
}

void ActionBar::refresh()
{
    refreshTexts();
    for (const Command& command : m_commands) {
        const auto* way = std::get_if<ReplayWay>(&command.deed);
        QString tip = std::visit([this](auto what) { return m_actions.whyNot(what); }, command.deed);
        if (tip.isEmpty() && way)
            tip = purposeOf(*way);
        command.action->setVisible(m_actions.offers(way ? Event::Replay : std::get<Event>(command.deed)));
        command.action->setEnabled(std::visit([this](auto what) { return m_actions.allows(what); }, command.deed));
        command.action->setToolTip(plainToolTip(tip));
        // Qt would hand the keyboard to the next button, and a second key press would hit that.
        if (command.button->hasFocus() && !command.action->isEnabled())
            setFocus();
        command.button->setEnabled(command.action->isEnabled());
        command.button->setToolTip(plainToolTip(tip));
        command.button->setAccessibleName(command.action->text());
        command.button->setAccessibleDescription(tip);
    }
    fitButtons();
}

void ActionBar::fitButtons()
{
    std::vector<Deed> inMenuOnly{ReplayWay::Reviewed, ReplayWay::FromStart};
    if (m_actions.needsFreshStart())
        inMenuOnly = {ReplayWay::Reviewed, ReplayWay::Plain, ReplayWay::Current};
    const auto shows = [&](const Command& command) {
        return command.action->isVisible() && std::ranges::count(inMenuOnly, command.deed) == 0;
    };
    // Where room is short, these follow, in this order.
    for (const Deed spare :
         {Deed(ReplayWay::Current), Deed(Event::TakeOver), Deed(Event::Discard), Deed(Event::Resolve)}) {
        int needed = height();
        for (const Command& command : m_commands)
            needed += shows(command) ? command.button->sizeHint().width() + layout()->spacing() : 0;
        if (needed > width())
            inMenuOnly.push_back(spare);
    }
    for (const Command& command : m_commands)
        command.button->setVisible(shows(command));
}

} // namespace belay::views
