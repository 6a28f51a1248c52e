#pragma once

#include "models/engine/workflows/inspection.h"
#include "models/store/workflows.h"
#include "models/tables/session.h"

#include <QWidget>

class QLabel;
class QTimer;
class QTreeWidget;

namespace belay::views {

class Notice;

/// A workflow's nodes as n8n has them now, and what can be said of each: that it is idempotent, or needs a gate.
class NodeList : public QWidget {
    Q_OBJECT

public:
    explicit NodeList(tables::Session& session);
    ~NodeList() override;

    void setWorkflow(const store::WorkflowRow& workflow);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addNodeActions();
    void load();
    void present(std::vector<engine::WorkflowNode> nodes);
    const engine::WorkflowNode* currentNode() const;
    void showCurrentNode();
    void askToDeclare(bool withdraws);

    tables::Session& m_session;
    engine::WorkflowId m_workflow;
    qint64 m_workflowKey = 0;
    std::vector<engine::WorkflowNode> m_nodes;
    QTreeWidget* m_list;
    QLabel* m_description;
    Notice* m_loading;
    Notice* m_refusal;
    QAction* m_declare = nullptr;
    QAction* m_withdraw = nullptr;
    QAction* m_addGate = nullptr;
    QAction* m_removeGate = nullptr;
    QTimer* m_pause;
    tables::Job m_job;
    bool m_isLoading = false;
};

} // namespace belay::views
