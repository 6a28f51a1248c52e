#include "views/case/actionbar.h"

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
using domain::WorkflowChoice;

/// Shows its key after its text.
class KeyButton : public QPushButton {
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
    add(Event::Replay, {}, Qt::CTRL | Qt::Key_R);
    add(Event::Replay, tr("With current workflow"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, WorkflowChoice::Current);
    // No key: a sentence typed with the focus in the wrong place would approve, with its rest as the reason.
    add(Event::Approve, tr("Approve"), {});
    add(Event::Reject, tr("Reject"), {});
    add(Event::ConfirmNotSent, tr("It was not sent"), {});
    add(Event::TakeOver, tr("Take over"), Qt::Key_T);
    add(Event::Release, tr("Release"), Qt::SHIFT | Qt::Key_T);
    add(Event::Reopen, tr("Reopen"), {});
    row->addStretch();
    add(Event::Resolve, tr("Resolve"), Qt::Key_S);
    add(Event::Discard, tr("Discard"), Qt::Key_D);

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

void ActionBar::add(Event event, const QString& text, const QKeySequence& key, WorkflowChoice workflow)
{
    const bool isCurrent = workflow == WorkflowChoice::Current;
    const QString name = domain::nameOf(event) + (isCurrent ? "_current" : "");
    QAction* action = m_menu->addAction(text, key);
    action->setObjectName(name);
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this, [this, event, workflow] { activate(event, workflow); });

    const bool isPrimary = (event == Event::Replay && !isCurrent) || event == Event::Approve;
    const bool showsKey = isPrimary || event == Event::TakeOver;
    auto* button = new KeyButton(showsKey ? key.toString() : QString(), isPrimary);
    button->setObjectName(name + "Button");
    button->setText(text);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    layout()->addWidget(button);
    m_commands.push_back({event, workflow, action, button});
}

void ActionBar::activate(Event event, WorkflowChoice workflow)
{
    // By the second half of a double click, another button or another case can stand where the first one was.
    const bool isSameGesture =
        m_sinceActivation.isValid() && m_sinceActivation.elapsed() < QApplication::doubleClickInterval();
    m_sinceActivation.start();
    if (!isSameGesture)
        m_actions.begin(event, workflow);
}

void ActionBar::refresh()
{
    const store::CaseDetail* detail = m_case.detail();
    const bool needsApproval = detail && domain::needsApproval(detail->row.tier);
    const QString replay = needsApproval ? tr("Request approval to replay") : tr("Replay");
    const bool isBlocked = detail && detail->verdict.safety() == domain::Safety::Blocked;

    for (const Command& command : m_commands) {
        QString tip;
        if (command.event == Event::Replay) {
            const bool isCurrent = command.workflow == WorkflowChoice::Current;
            command.action->setText(isCurrent ? tr("%1 with the current workflow").arg(replay) : replay);
            if (!isCurrent)
                command.button->setText(replay);
            tip = isCurrent ? tr("Goes on from the failed node, with the workflow as it is in n8n's editor now.")
                            : tr("Goes on from the failed node, with the workflow as it was in this run.");
            if (isBlocked)
                tip = detail->verdict.reasons().join('\n');
        }
        command.action->setVisible(m_actions.offers(command.event));
        command.action->setEnabled(m_actions.allows(command.event));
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
    int needed = height();
    for (const Command& command : m_commands)
        needed += command.action->isVisible() ? command.button->sizeHint().width() + layout()->spacing() : 0;
    // Where room is short, the replay with the current workflow is left to the menu.
    for (const Command& command : m_commands)
        command.button->setVisible(command.action->isVisible() &&
                                   (command.workflow == WorkflowChoice::Original || needed <= width()));
}

} // namespace belay::views
