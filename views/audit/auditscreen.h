#pragma once

#include "models/tables/auditmodel.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedLayout;
class QTableView;
class QTextEdit;

namespace belay::views {

class AuditFilterBar;
class EmptyState;

/// The audit log, live, with filters, verification and export.
class AuditScreen : public QWidget {
    Q_OBJECT

public:
    explicit AuditScreen(tables::Session& session, QWidget* parent = nullptr);

signals:
    /// Such as "prod/1234".
    void caseRequested(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void buildTable();
    void buildDetails();
    const store::AuditEntry* currentEntry() const;
    void showState(const QString& problem);
    void showDetails();
    void openCase();

    tables::AuditModel* m_model;
    AuditFilterBar* m_filters;
    QStackedLayout* m_pages;
    QTableView* m_table;
    EmptyState* m_empty;
    QWidget* m_details;
    QLabel* m_heading;
    QPushButton* m_openCase;
    QTextEdit* m_fields;
};

} // namespace belay::views
