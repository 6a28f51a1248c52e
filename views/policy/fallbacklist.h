#pragma once

#include "models/domain/policy/policy.h"

#include <QWidget>

class QPushButton;

namespace belay::views {

class FlowLayout;

/// A rule's fallbacks in their order. Each has a menu to edit, move or remove it.
class FallbackList : public QWidget {
    Q_OBJECT

public:
    FallbackList();
    void setFallbacks(const std::vector<domain::Fallback>& fallbacks);

signals:
    void edited(const std::vector<domain::Fallback>& fallbacks);

private:
    void offerActions(size_t place);
    /// A place past the last adds one.
    void edit(size_t place);
    void swapWithNext(size_t place);

    std::vector<domain::Fallback> m_fallbacks;
    std::vector<QPushButton*> m_buttons;
    QPushButton* m_add;
};

} // namespace belay::views
