#include "views/shell/rail.h"

#include "views/common/labels.h"
#include "views/common/words.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace belay::views {

Rail::Rail() : m_column(new QVBoxLayout(this))
{
    setObjectName("rail");
    setFrameShape(StyledPanel);
    setAccessibleName(tr("Screens"));
    setFixedWidth(fontMetrics().horizontalAdvance("Approvals 100,000") + 44);
    QLabel* name = plainLabel("Belay", Look::Title);
    name->setContentsMargins(10, 4, 0, 12);
    m_column->setContentsMargins(8, 12, 8, 12);
    m_column->setSpacing(2);
    m_column->addWidget(name);
    m_column->addStretch();
}

void Rail::addScreen(const QString& title, QAction* action)
{
    auto* button = new QPushButton(title);
    button->setObjectName(action->objectName() + "Button");
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    QLabel* count = plainLabel({}, Look::Strong);
    count->setObjectName(action->objectName() + "Count");
    auto* row = new QHBoxLayout(button);
    row->setContentsMargins(0, 0, 10, 0);
    row->addWidget(count, 0, Qt::AlignRight);
    m_counts << count;
    m_column->insertWidget(m_column->count() - 1, button);

    connect(button, &QPushButton::clicked, action, [button, action] {
        button->setChecked(true);
        action->trigger();
    });
    connect(action, &QAction::changed, button, [button, count, action] {
        button->setChecked(action->isChecked());
        button->setEnabled(action->isEnabled());
        setTone(count, action->isChecked() ? Tone::Accent : Tone::Neutral);
    });
}

void Rail::setCount(int screen, int count)
{
    QLabel* label = m_counts.at(screen);
    label->setText(count > 0 ? countText(count) : QString());
    label->parentWidget()->setAccessibleDescription(label->text());
}

} // namespace belay::views
