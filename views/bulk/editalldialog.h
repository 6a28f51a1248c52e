#pragma once

#include "models/domain/verdict/plan.h"
#include "models/store/cases.h"
#include "models/tables/session.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace belay::views {

class EditPanel;
class Notice;

/// Where one edit for many cases is typed, on one of them. Closing it keeps what was typed.
class EditAllDialog : public QDialog {
    Q_OBJECT

public:
    EditAllDialog(tables::Session& session, QWidget* parent);

    /// Asks n8n what can be edited in `sample`, and opens.
    void openOn(const store::CaseRow& sample, domain::ReplayChoice choice);
    domain::Edit edit() const;

private:
    tables::Session& m_session;
    QLabel* m_explanation;
    Notice* m_notice;
    EditPanel* m_panel;
    QPushButton* m_use;
    tables::Job m_job;
};

} // namespace belay::views
