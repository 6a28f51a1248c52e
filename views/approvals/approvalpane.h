#pragma once

#include "models/store/approvals.h"
#include "models/tables/session.h"

#include <QWidget>

class QLabel;
class QScrollArea;

namespace belay::views {

class DiffView;
class GateCard;
class PlanView;

/// One thing that awaits approval, with the buttons that decide it.
class ApprovalPane : public QWidget {
    Q_OBJECT

public:
    explicit ApprovalPane(tables::Session& session);

    /// `mayApproveOwn` where there is no second approver.
    void setApproval(const store::Approval& approval, bool mayApproveOwn);

signals:
    void caseRequested(const QString& name);
    /// The decision is committed, or `refusal` says why not.
    void decided(const store::Approval& approval, const QString& refusal);

protected:
    void hideEvent(QHideEvent*) override { maskEdit(); }

private:
    QAction* addCommand(const QString& label, const QString& text, const QString& name, const QKeySequence& key);
    void offerDecisions();
    void revealEdit();
    void maskEdit();
    void ask(domain::Event event);

    tables::Session& m_session;
    std::optional<store::Approval> m_approval;
    bool m_mayApproveOwn = false;

    QLabel* m_title;
    QLabel* m_facts;
    GateCard* m_gate;
    QScrollArea* m_planArea;
    QLabel* m_request;
    PlanView* m_plan;
    DiffView* m_typed;
    tables::Job m_revealing;
    QLabel* m_hint;
    QLayout* m_buttons;
    QAction* m_approve;
    QAction* m_reject;
    QAction* m_reveal;
};

} // namespace belay::views
