#include "views/case/stepper.h"

#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSpinBox>

namespace belay::views {

Stepper::Stepper(const QString& noun, const QString& objectName)
    : m_number(new QSpinBox), m_count(plainLabel({}, Look::Muted))
{
    m_number->setObjectName(objectName);
    m_number->setAccessibleName(noun);
    m_number->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_number->setAlignment(Qt::AlignCenter);
    m_number->setKeyboardTracking(false);
    m_number->setStyleSheet("padding: 1px 4px");
    connect(m_number, &QSpinBox::valueChanged, this, &Stepper::stepped);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(plainLabel(noun, Look::Muted));
    row->addWidget(m_number);
    row->addWidget(m_count);
    for (const int step : {-1, 1}) {
        QPushButton* button = namedButton(step < 0 ? "←" : "→", objectName + (step < 0 ? "Back" : "Next"), Look::Link);
        button->setAccessibleName(step < 0 ? tr("Previous") : tr("Next"));
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, this, [this, step] { m_number->setValue(m_number->value() + step); });
        row->addWidget(button);
    }
    hide();
}

void Stepper::setSteps(int count, int current)
{
    const QSignalBlocker quiet(m_number);
    m_number->setRange(1, std::max(count, 1));
    m_number->setValue(current + 1);
    m_count->setText(tr("of %1").arg(countText(count)));
    setVisible(count > 1);
}

int Stepper::current() const
{
    return m_number->value() - 1;
}

bool Stepper::isAtEnd() const
{
    return m_number->value() == m_number->maximum();
}

} // namespace belay::views
