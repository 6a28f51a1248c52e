#pragma once

#include "models/tables/replayplanner.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace belay::views {

class EditPanel;
class Notice;
class PlanView;

/// Shows the plan of a case's replay, beside its edit if it `edits`, and sends it. It is accepted once the replay or
/// the request for approval is committed, and deletes itself when closed.
class ReplayDialog : public QDialog {
    Q_OBJECT

public:
    ReplayDialog(tables::Session& session, const store::CaseRow& row, const domain::ReplayChoice& choice, bool edits,
                 QWidget* parent);

    /// Asks first, where an edit or a reason would be lost.
    void reject() override;

private:
    QLayout* buildHeader();
    QWidget* buildBody();
    QLayout* buildFooter();
    void connectParts();
    void takeChoice();
    void refresh();
    void refreshButton();

    tables::ReplayPlanner* m_planner;
    /// Null without edits.
    EditPanel* m_panel;
    QComboBox* m_workflow;
    QCheckBox* m_fromStart;
    QLabel* m_status;
    QPushButton* m_stop;
    Notice* m_problem;
    PlanView* m_plan;
    Notice* m_refusal;
    Notice* m_leaving;
    QLineEdit* m_reason;
    QPushButton* m_send;
};

} // namespace belay::views
