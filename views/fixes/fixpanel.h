#pragma once

#include "models/engine/fixes/fixes.h"
#include "models/store/workflows.h"
#include "models/tables/session.h"

#include <QWidget>

class QAction;
class QLabel;
class QListWidget;

namespace belay::views {

/// Where a workflow in n8n departs from its tier, with a fix for each.
class FixPanel : public QWidget {
    Q_OBJECT

public:
    explicit FixPanel(tables::Session& session);

    void setWorkflow(const store::WorkflowRow& workflow);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void load();
    void present(const Result<engine::Fixes>& fixes);
    n8n::Adjustments chosen() const;
    void offer(bool undoes);

    tables::Session& m_session;
    store::WorkflowRow m_workflow;
    engine::Fixes m_fixes;
    tables::Job m_job;
    QLabel* m_summary;
    QListWidget* m_list;
    QAction* m_apply;
    QAction* m_undo;
};

} // namespace belay::views
