#pragma once

#include "models/tables/session.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QStackedWidget;
class QTimer;

namespace belay::tables {
class WorkflowFilter;
class WorkflowModel;
} // namespace belay::tables

namespace belay::views {

class EmptyState;
class Notice;
class WorkflowSide;
class WorkflowTable;
class WorkflowTools;

/// The workflows of all instances, with what people have said of each.
class WorkflowsScreen : public QWidget {
    Q_OBJECT

public:
    explicit WorkflowsScreen(tables::Session& session);

signals:
    /// To open a case, such as "prod/1234", in the queue.
    void caseRequested(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void buildLayout();
    void connectParts();
    void load();
    void showRows();
    void showSelection();

    tables::Session& m_session;
    tables::WorkflowModel* m_model;
    tables::WorkflowFilter* m_rows;
    QLabel* m_count;
    QLineEdit* m_search;
    QCheckBox* m_withRetired;
    WorkflowTools* m_tools;
    Notice* m_problems;
    Notice* m_refusal;
    QStackedWidget* m_pages;
    WorkflowTable* m_table;
    EmptyState* m_empty;
    WorkflowSide* m_side;
    QTimer* m_refresh;
    bool m_isLoading = false;
    bool m_isStale = false;
};

} // namespace belay::views
