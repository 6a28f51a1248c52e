#include "views/common/keyboard.h"

#include <QAbstractItemView>
#include <QKeyEvent>

namespace belay::views {

bool isEnter(const QKeyEvent& event)
{
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

void Button::keyPressEvent(QKeyEvent* event)
{
    if (!isEnter(*event) || (event->modifiers() & ~Qt::KeypadModifier))
        QPushButton::keyPressEvent(event);
    else if (!event->isAutoRepeat())
        click();
}

void markCurrentRow(QAbstractItemView& view, const QFocusEvent& event)
{
    if (event.reason() != Qt::MouseFocusReason && !view.selectionModel()->hasSelection())
        view.selectionModel()->select(view.currentIndex(), QItemSelectionModel::Select | QItemSelectionModel::Rows);
}

} // namespace belay::views
