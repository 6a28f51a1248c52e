#pragma once

#include "models/engine/doctor/doctor.h"
#include "models/tables/session.h"

#include <QDialog>

class QPushButton;
class QScrollArea;

namespace belay::views {

class Notice;

/// The report of `belay-cli doctor`. It starts checking at once, and deletes itself when it closes.
class CheckupDialog : public QDialog {
    Q_OBJECT

public:
    CheckupDialog(tables::Session& session, QWidget* parent);
    ~CheckupDialog() override;

    /// A button that opens it.
    static QWidget* newOpener(tables::Session& session);

private:
    void check();
    void showReport(const std::vector<engine::Diagnosis>& diagnoses);

    tables::Session& m_session;
    Notice* m_summary;
    QScrollArea* m_report;
    tables::Job m_job;
};

} // namespace belay::views
