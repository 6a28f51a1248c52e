#pragma once

#include "views/common/parts.h"

#include <QAction>
#include <QPushButton>

namespace belay::views {

/// A button for an action that the command palette lists too. It follows whether that is enabled and visible.
inline QPushButton* buttonFor(QAction* action, const QString& text, const QString& objectName, Look look = Look::Plain)
{
    QPushButton* button = namedButton(text, objectName, look);
    button->setAccessibleName(action->text());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

} // namespace belay::views
