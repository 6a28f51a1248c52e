#pragma once

#include <QFrame>

class QLabel;
class QVBoxLayout;

namespace belay::views {

/// The list of screens at the window's left edge.
class Rail : public QFrame {
    Q_OBJECT

public:
    Rail();

    /// The button follows `action`, which is checkable.
    void addScreen(const QString& title, QAction* action);
    /// 0 shows none.
    void setCount(int screen, int count);

private:
    QVBoxLayout* m_column;
    QList<QLabel*> m_counts;
};

} // namespace belay::views
