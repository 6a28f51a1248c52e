#pragma once

#include "models/engine/bulk/preview.h"
#include "models/tables/session.h"

#include <atomic>

namespace belay::tables {

/// What a bulk replay of the queue's selection would do. A plain one follows the database; one for which n8n is asked
/// stays as it was made.
class QueuePreview : public QObject {
    Q_OBJECT

public:
    QueuePreview(Session& session, QObject* parent);

    /// Each drops the preview at once, so that no command can act on an earlier one. An empty selection ends the work.
    void setSelection(store::Selection selection);
    void setChoice(domain::ReplayChoice choice);
    void redo();

    const store::Selection& selection() const { return m_selection; }
    const domain::ReplayChoice& choice() const { return m_choice; }
    /// Null while it is being made, or where that failed.
    const std::shared_ptr<const engine::BulkPreview>& preview() const { return m_preview; }
    const QString& error() const { return m_error; }
    bool isBusy() const { return m_isBusy; }
    /// How many cases the preview in the making has judged.
    int judged() const { return *m_judged; }

signals:
    void changed();

private:
    void follow();
    void load();

    Session& m_session;
    store::Selection m_selection;
    domain::ReplayChoice m_choice;
    std::shared_ptr<const engine::BulkPreview> m_preview;
    QString m_error;
    std::shared_ptr<std::atomic<int>> m_judged = std::make_shared<std::atomic<int>>(0);
    Job m_job;
    QTimer* m_pause;
    bool m_isBusy = false;
    bool m_isStale = false;
};

} // namespace belay::tables
