#pragma once

#include "models/engine/workflows/workflowid.h"
#include "models/tables/session.h"
#include "models/tables/workflowmodel.h"

#include <QWidget>

class QMenu;

namespace belay::views {

/// Sets the tier, the owner and the business key of the selected workflows.
class WorkflowTools : public QWidget {
    Q_OBJECT

public:
    WorkflowTools(tables::Session& session, const tables::WorkflowModel& all);

    /// Call it also when the role may have changed.
    void setSelection(std::vector<tables::WorkflowEntry> selection);
    void showMenuAt(const QPoint& globalPosition);
    void setTier(domain::Tier tier);
    void askForOwner();

signals:
    /// The message is empty where a command went well.
    void reported(const QString& problem);

private:
    engine::WorkflowIds selectedIds() const;
    QString subject() const;
    void takeSuggestedTiers();
    void askForKey();
    void run(const std::function<Result<>(store::Store&)>& command);

    tables::Session& m_session;
    const tables::WorkflowModel& m_all;
    std::vector<tables::WorkflowEntry> m_selection;
    QMenu* m_tiers;
    QAction* m_owner;
    QAction* m_key;
    QAction* m_suggested = nullptr;
};

} // namespace belay::views
