#include "views/approvals/approvalpane.h"

#include "models/domain/language.h"
#include "models/engine/casecommands.h"
#include "models/engine/reveal.h"
#include "views/approvals/gatecard.h"
#include "views/case/cards.h"
#include "views/case/reasondialog.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/plan/diffview.h"
#include "views/plan/planview.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>

namespace belay::views {

using domain::Event;

ApprovalPane::ApprovalPane(tables::Session& session)
    : m_session(session), m_title(new ElidedLabel(Look::Title)), m_facts(new ElidedLabel(Look::Muted)),
      m_gate(new GateCard(session)), m_planArea(new QScrollArea), m_request(paragraphLabel()), m_plan(new PlanView),
      m_typed(new DiffView), m_hint(paragraphLabel({}, Look::Muted)), m_buttons(new QHBoxLayout)
{
    setObjectName("approvalPane");
    m_facts->setObjectName("approvalFacts");
    m_request->setObjectName("approvalRequest");
    m_hint->setObjectName("approvalHint");
    auto* plan = new QWidget;
    auto* planColumn = new QVBoxLayout(plan);
    planColumn->setContentsMargins({});
    planColumn->addWidget(m_request);
    planColumn->addWidget(m_typed);
    planColumn->addWidget(m_plan);
    m_typed->setObjectName("typedEdit");
    m_typed->hide();
    planColumn->addStretch();
    m_planArea->setAccessibleName(tr("The plan"));
    m_planArea->setWidgetResizable(true);
    m_planArea->setWidget(plan);

    auto* bottom = new QHBoxLayout;
    bottom->addLayout(m_buttons);
    bottom->addSpacing(8);
    bottom->addWidget(m_hint, 1, Qt::AlignVCenter);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_title);
    column->addWidget(m_facts);
    column->addSpacing(4);
    column->addWidget(m_gate, 1);
    column->addWidget(m_planArea, 1);
    column->addStretch();
    column->addSpacing(4);
    column->addLayout(bottom);

    m_approve = addCommand(tr("Approve…"), tr("Approve"), "approveRequest", Qt::Key_A);
    m_reject = addCommand(tr("Reject…"), tr("Reject"), "rejectRequest", Qt::Key_X);
    QAction* open = addCommand(tr("Open the case"), tr("Open the case"), "openApprovalCase", Qt::Key_O);
    m_reveal = addCommand(tr("Reveal the edit"), tr("Reveal what was typed for the replay"), "revealEdit", Qt::Key_V);
    connect(m_reveal, &QAction::triggered, this, &ApprovalPane::revealEdit);
    setLook(m_buttons->itemAt(0)->widget(), Look::Primary);
    connect(m_approve, &QAction::triggered, this, [this] { ask(Event::Approve); });
    connect(m_reject, &QAction::triggered, this, [this] { ask(Event::Reject); });
    connect(open, &QAction::triggered, this, [this] { emit caseRequested(m_approval->row.id.toString()); });
    connect(m_gate, &GateCard::gateShown, this, &ApprovalPane::offerDecisions);
}

QAction* ApprovalPane::addCommand(const QString& label, const QString& text, const QString& name,
                                  const QKeySequence& key)
{
    QAction* action = addAction(text, key);
    action->setAutoRepeat(false);
    QPushButton* button = namedButton(label, name);
    button->setToolTip(key.toString(QKeySequence::NativeText));
    m_buttons->addWidget(button);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
    return action;
}

void ApprovalPane::setApproval(const store::Approval& approval, bool mayApproveOwn)
{
    const bool isNew =
        !m_approval || m_approval->digest() != approval.digest() || m_approval->since() != approval.since();
    m_approval = approval;
    if (isNew)
        maskEdit();
    m_reveal->setVisible(approval.replay && !approval.replay->choice.edit.empty());
    m_mayApproveOwn = mayApproveOwn;
    m_title->setText(isolated(approval.row.workflowName));
    m_facts->setText(
        (approval.gate ? tr("%1 · at a gate since %2 · digest %3") : tr("%1 · replay asked for at %2 · digest %3"))
            .arg(approval.row.id.toString(), localTime(approval.since()), approval.digest().left(12)));
    m_gate->setCase(approval.gate ? approval.row : store::CaseRow());
    m_planArea->setVisible(!approval.gate);
    if (const auto& replay = approval.replay; replay && isNew) {
        const QString request = requestOf(*replay).join('\n');
        m_request->setText(replay->plan ? request : request + '\n' + domain::translated(approval.summary()));
        m_plan->setPlan(replay->plan.value_or(domain::Plan()));
        m_plan->setVisible(replay->plan.has_value());
    }
    offerDecisions();
}

void ApprovalPane::offerDecisions()
{
    if (!m_approval)
        return;
    const bool isApprover = m_session.role() >= domain::Role::Approver;
    const bool isOwn = m_approval->replay && m_approval->replay->requestedBy == m_session.user();
    const bool isShown = !m_approval->gate || m_gate->digest() == m_approval->digest();
    m_approve->setEnabled(isShown && isApprover && (!isOwn || m_mayApproveOwn));
    m_reject->setEnabled(isShown && (isApprover || isOwn));
    if (!isApprover)
        m_hint->setText(tr("Deciding takes the role approver."));
    else if (isOwn)
        m_hint->setText(m_mayApproveOwn ? tr("This is your own request, and the log will say so.")
                                        : tr("This is your own request, so another approver must approve it."));
    else
        m_hint->clear();
}

void ApprovalPane::revealEdit()
{
    m_revealing = m_session.run(
        tables::Lane::Command, this,
        [id = m_approval->row.id](store::Store& store, const std::stop_token&) {
            return engine::revealEdit(store, id, {});
        },
        [this](const Result<domain::Changes>& typed) {
            m_typed->setChanges(typed.value_or(domain::Changes()));
            m_typed->setVisible(typed && !typed->empty());
            if (!typed)
                m_hint->setText(domain::translated(typed.error().message));
        });
}

void ApprovalPane::maskEdit()
{
    m_revealing.cancel();
    m_typed->setChanges({});
    m_typed->hide();
}

void ApprovalPane::ask(Event event)
{
    // The list can move on while the dialog is open, so the decision keeps to what is shown now.
    const store::Approval shown = *m_approval;
    const engine::SeenApproval seen{shown.digest()};
    const bool approves = event == Event::Approve;
    ReasonDialog::Question question{.subject = subjectOf(shown.row),
                                    .explanation = isolated(shown.gate ? domain::translatedHeadline(shown.summary())
                                                                       : domain::translated(shown.summary())),
                                    .confirm = approves ? tr("Approve") : tr("Reject")};
    if (shown.gate) {
        question.title = approves ? tr("Approve this action") : tr("Reject this action");
        question.explanation +=
            '\n' + (approves ? tr("The run goes on at once. This cannot be taken back.")
                             : tr("The run takes the gate's other branch, and the case is closed."));
    } else {
        question.title = approves ? tr("Approve this replay") : tr("Reject this replay");
        question.warnings = approves ? shown.replay->shownRisks : QStringList();
    }
    auto* dialog = new ReasonDialog(question, {}, window());
    connect(dialog, &ReasonDialog::answered, this, [this, shown, seen, event](const QString& reason) {
        m_session.run(
            tables::Lane::Command, this,
            [id = shown.row.id, seen, event, reason](store::Store& store, const std::stop_token&) {
                return engine::decideApproval(store, id, event, reason, seen);
            },
            [this, shown](const Result<>& done) { emit decided(shown, done ? QString() : done.error().message); });
    });
    dialog->open();
}

} // namespace belay::views
