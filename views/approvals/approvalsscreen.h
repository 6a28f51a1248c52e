#pragma once

#include "models/store/approvals.h"
#include "models/tables/session.h"

#include <QWidget>

class QLabel;
class QMenu;
class QStackedLayout;

namespace belay::views {

class ApprovalPane;
class EmptyState;
class Notice;
class WaitList;

/// Gates and replay requests that await a decision, the most urgent first, and the runs that wait for something else.
class ApprovalsScreen : public QWidget {
    Q_OBJECT

public:
    explicit ApprovalsScreen(tables::Session& session);

signals:
    /// To open a case, such as "prod/1234", in the queue.
    void caseRequested(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Content;

    void load();
    void showContent(Content content);
    void showCurrent();
    void offerTemplates();
    void copyTemplate(const QString& instance);

    tables::Session& m_session;
    std::vector<store::Approval> m_approvals;
    bool m_mayApproveOwn = false;
    /// The last one decided here, while its outcome is being told.
    std::optional<store::Approval> m_followed;
    bool m_isLoading = false;
    bool m_isStale = false;
    QStringList m_instances;

    Notice* m_notice;
    QMenu* m_templates;
    QWidget* m_lists;
    WaitList* m_list;
    QLabel* m_waitsCaption;
    WaitList* m_waits;
    QStackedLayout* m_pages;
    ApprovalPane* m_pane;
    EmptyState* m_empty;
};

} // namespace belay::views
