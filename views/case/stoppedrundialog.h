#pragma once

#include "models/store/cases.h"
#include "models/tables/session.h"

#include <QDialog>

class QLineEdit;
class QPushButton;

namespace belay::views {

class Notice;

/// Asks for a run that a person stopped in n8n, and gives it a case. It deletes itself when closed.
class StoppedRunDialog : public QDialog {
    Q_OBJECT

public:
    StoppedRunDialog(tables::Session& session, QWidget* parent);
    ~StoppedRunDialog() override;

signals:
    void caseOpened(const belay::store::CaseRow& row);

private:
    void openRun();

    tables::Session& m_session;
    QLineEdit* m_run;
    Notice* m_notice;
    QPushButton* m_open;
    tables::Job m_job;
};

} // namespace belay::views
