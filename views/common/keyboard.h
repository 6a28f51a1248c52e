#pragma once

#include <QPushButton>

class QAbstractItemView;

namespace belay::views {

bool isEnter(const QKeyEvent& event);

/// Enter presses it while it has the keyboard, without its becoming a dialog's default button.
class Button : public QPushButton {
public:
    using QPushButton::QPushButton;

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

/// After the view's own `focusInEvent`, which leaves the row that keys act on unmarked.
void markCurrentRow(QAbstractItemView& view, const QFocusEvent& event);

} // namespace belay::views
