#pragma once

#include "models/engine/auditexport.h"
#include "models/tables/session.h"

#include <QWidget>

class QLineEdit;
class QPushButton;
class QTimer;

namespace belay::views {

class Notice;

/// The audit screen's heading, with verification and export.
class AuditTools : public QWidget {
    Q_OBJECT

public:
    /// An export holds what `filter` lets through at that moment.
    AuditTools(tables::Session& session, std::function<store::AuditFilter()> filter);
    ~AuditTools() override;

private:
    void verify();
    void chooseFile(engine::ExportFormat format);
    void exportTo(const QString& path, engine::ExportFormat format);
    void setExporting(bool isExporting);

    tables::Session& m_session;
    std::function<store::AuditFilter()> m_filter;
    QLineEdit* m_knownHead;
    QPushButton* m_verify;
    QPushButton* m_export;
    Notice* m_verification;
    Notice* m_exporting;
    QTimer* m_progressTimer;
    QString m_head;
    std::shared_ptr<std::atomic<qint64>> m_exported;
    tables::Job m_verifyJob;
    tables::Job m_exportJob;
};

} // namespace belay::views
