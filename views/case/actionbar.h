#pragma once

#include "models/tables/caseactions.h"

#include <QElapsedTimer>
#include <QWidget>

#include <variant>

class QMenu;
class QPushButton;

namespace belay::views {

/// What can be done to the open case, as buttons and as actions with shortcuts.
class ActionBar : public QWidget {
    Q_OBJECT

public:
    /// `others` join the menu at the end of the bar.
    ActionBar(const tables::OpenCase& openCase, tables::CaseActions& caseActions, const QList<QAction*>& others);

    /// One that the case's state has no place for is not visible.
    QList<QAction*> commands() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// What a command does. `Event::Replay` is never one: its ways are.
    using Deed = std::variant<domain::Event, tables::ReplayWay>;

    struct Command {
        Deed deed;
        QAction* action;
        QPushButton* button;
    };

    void add(Deed deed, const QString& name, const QString& text, const QKeySequence& key = {});
    void activate(Deed deed);
    const Command& commandFor(Deed deed) const;
    void refreshTexts();
    void refresh();
    void fitButtons();

    const tables::OpenCase& m_case;
    tables::CaseActions& m_actions;
    std::vector<Command> m_commands;
    QMenu* m_menu;
    QElapsedTimer m_sinceActivation;
};

} // namespace belay::views
