#pragma once

#include <QFrame>
#include <QPointer>

class QLineEdit;
class QTreeWidget;

namespace belay::views {

/// Finds and runs any action that applies in what its window shows now. It deletes itself when it closes.
class CommandPalette : public QFrame {
    Q_OBJECT

public:
    explicit CommandPalette(QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Command {
        QString title;
        QPointer<QAction> action;
    };

    void collect(const QWidget& window);
    void showMatches();
    void runCurrent();

    std::vector<Command> m_commands;
    QLineEdit* m_search;
    QTreeWidget* m_list;
};

} // namespace belay::views
