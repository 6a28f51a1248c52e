#pragma once

#include "models/tables/caseactions.h"

#include <QElapsedTimer>
#include <QWidget>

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
    struct Command {
        domain::Event event;
        domain::WorkflowChoice workflow;
        QAction* action;
        QPushButton* button;
    };

    void add(domain::Event event, const QString& text, const QKeySequence& key,
             domain::WorkflowChoice workflow = domain::WorkflowChoice::Original);
    void activate(domain::Event event, domain::WorkflowChoice workflow);
    void refresh();
    void fitButtons();

    const tables::OpenCase& m_case;
    tables::CaseActions& m_actions;
    std::vector<Command> m_commands;
    QMenu* m_menu;
    QElapsedTimer m_sinceActivation;
};

} // namespace belay::views
