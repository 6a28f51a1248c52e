#include "views/common/emptystate.h"

#include "models/domain/language.h"
#include "views/common/labels.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace belay::views {
namespace {

constexpr int iconSize = 32;
constexpr int iconGap = 14;

} // namespace

EmptyState::EmptyState(QWidget* parent)
    : QWidget(parent), m_title(plainLabel({}, Look::Strong)), m_advice(plainLabel({}, Look::Muted)),
      m_action(new QPushButton)
{
    m_title->setObjectName("emptyTitle");
    m_advice->setObjectName("emptyAdvice");
    m_action->setObjectName("emptyAction");
    m_advice->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(36, iconSize + iconGap, 36, 24);
    column->setSpacing(6);
    column->addStretch(2);
    for (QLabel* label : {m_title, m_advice}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        column->addWidget(label);
    }
    column->addSpacing(8);
    column->addWidget(m_action, 0, Qt::AlignHCenter);
    column->addStretch(3);
    m_action->hide();
    connect(m_action, &QPushButton::clicked, this, &EmptyState::actionTriggered);
}

void EmptyState::setContent(const QIcon& icon, const QString& title, const QString& advice, const QString& action)
{
    m_icon = icon;
    m_title->setText(title);
    m_advice->setText(domain::translated(advice));
    m_action->setText(withoutMnemonics(action));
    m_action->setVisible(!action.isEmpty());
    update();
}

void EmptyState::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    m_icon.paint(&painter, (width() - iconSize) / 2, m_title->y() - iconGap - iconSize, iconSize, iconSize);
}

} // namespace belay::views
