#include "views/plan/replaydialog.h"

#include "models/engine/casecommands.h"
#include "views/case/reasondialog.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/plan/editpanel.h"
#include "views/plan/planview.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QSplitter>

namespace belay::views {

using domain::WorkflowChoice;
using tables::ReplayPlanner;

ReplayDialog::ReplayDialog(tables::Session& session, const store::CaseRow& row, const domain::ReplayChoice& choice,
                           bool edits, QWidget* parent)
    : QDialog(parent), m_planner(new ReplayPlanner(session, row, edits, this)),
      m_panel(edits ? new EditPanel : nullptr), m_workflow(new QComboBox),
      m_fromStart(new QCheckBox(tr("From the start"))), m_status(new ElidedLabel(Look::Caption)),
      m_stop(namedButton(tr("Stop"), "stopAskingButton", Look::Link)), m_problem(new Notice("planProblem")),
      m_plan(new PlanView), m_refusal(new Notice("replayRefusal")), m_leaving(new Notice("leaveQuestion")),
      m_reason(new QLineEdit), m_send(namedButton({}, "sendButton", Look::Primary))
{
    setObjectName("replayDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(edits ? tr("Edit and replay") : tr("Plan of the replay"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(10);
    column->addLayout(buildHeader());
    column->addWidget(buildBody(), 1);
    column->addWidget(m_refusal);
    column->addWidget(m_leaving);
    column->addLayout(buildFooter());

    const QSize room = parent->window()->size().expandedTo({1000, 640}) - QSize(48, 48);
    resize((edits ? QSize(1400, 860) : QSize(720, 640)).boundedTo(room).boundedTo(screen()->availableSize()));
    m_workflow->setCurrentIndex(static_cast<int>(choice.workflow));
    m_fromStart->setChecked(choice.fromStart);
    connectParts();
    takeChoice();
    // Keys that are typed before the plan has come must not change the choice.
    setFocus();
}

void ReplayDialog::reject()
{
    if (m_planner->isSending()) {
        m_planner->cancel();
    } else if ((m_panel && m_panel->hasTyping()) || !m_reason->text().trimmed().isEmpty()) {
        // Escape again withdraws the question, so that a held key cannot answer it.
        const bool isAsked = m_leaving->isVisible();
        m_leaving->showMessage(Tone::Warning,
                               isAsked ? QString() : tr("What you typed has not been sent, and is not kept."),
                               tr("&Discard it and close"));
    } else {
        QDialog::reject();
    }
}

QLayout* ReplayDialog::buildHeader()
{
    m_workflow->setObjectName("workflowChoice");
    m_workflow->setAccessibleName(tr("Which workflow"));
    m_workflow->addItems({tr("The workflow as it ran"), tr("The current workflow")});
    m_fromStart->setObjectName("fromStart");
    m_fromStart->setToolTip(tr("From the trigger, with what started the case's first run. Every node runs again."));
    QLabel* subject = new ElidedLabel(Look::Muted);
    subject->setText(subjectOf(m_planner->row()));

    auto* names = new QVBoxLayout;
    names->setSpacing(2);
    names->addWidget(plainLabel(windowTitle(), Look::Title));
    names->addWidget(subject);
    auto* row = new QHBoxLayout;
    row->setSpacing(14);
    row->addLayout(names, 1);
    row->addWidget(m_workflow);
    row->addWidget(m_fromStart);
    return row;
}

QWidget* ReplayDialog::buildBody()
{
    m_status->setObjectName("planStatus");
    m_status->setMinimumHeight(m_stop->sizeHint().height());
    auto* status = new QHBoxLayout;
    status->addWidget(m_status, 1);
    status->addWidget(m_stop);
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(m_panel ? 14 : 0, 0, 0, 0);
    column->setSpacing(4);
    column->addLayout(status);
    column->addWidget(m_problem);
    column->addWidget(inScrollArea(m_plan), 1);
    if (!m_panel)
        return side;

    m_panel->setContentsMargins(0, 0, 14, 0);
    side->setMinimumWidth(380);
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->setHandleWidth(1);
    halves->addWidget(m_panel);
    halves->addWidget(side);
    halves->setSizes({5400, 4600});
    return halves;
}

QLayout* ReplayDialog::buildFooter()
{
    m_reason->setObjectName("replayReason");
    m_reason->setMaxLength(engine::maxReasonLength);
    m_reason->setAccessibleName(tr("Reason, for the audit log"));
    m_send->setToolTip(tr("Ctrl+Enter"));
    QPushButton* cancel = namedButton(tr("Cancel"), "cancelButton");
    connect(cancel, &QPushButton::clicked, this, &ReplayDialog::reject);

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(m_reason, 1);
    row->addWidget(cancel);
    row->addWidget(m_send);
    return row;
}

void ReplayDialog::connectParts()
{
    connect(m_workflow, &QComboBox::currentIndexChanged, this, &ReplayDialog::takeChoice);
    connect(m_fromStart, &QCheckBox::toggled, this, &ReplayDialog::takeChoice);
    connect(m_planner, &ReplayPlanner::changed, this, &ReplayDialog::refresh);
    connect(m_planner, &ReplayPlanner::sent, this, &QDialog::accept);
    connect(m_planner, &ReplayPlanner::interrupted, this,
            [this](const QString& message) { m_refusal->showMessage(Tone::Danger, message, tr("Dismiss")); });
    connect(m_stop, &QPushButton::clicked, m_planner, &ReplayPlanner::cancel);
    connect(m_problem, &Notice::actionTriggered, m_planner, &ReplayPlanner::askAgain);
    connect(m_refusal, &Notice::actionTriggered, m_refusal, &Notice::clear);
    connect(m_leaving, &Notice::actionTriggered, this, [this] { done(Rejected); });
    connect(m_reason, &QLineEdit::textChanged, this, &ReplayDialog::refreshButton);
    connect(m_reason, &QLineEdit::returnPressed, this, [this] {
        if (!m_reason->text().trimmed().isEmpty())
            m_send->click();
    });
    connect(m_send, &QPushButton::clicked, this, [this] {
        m_reason->setFocus();
        m_refusal->clear();
        m_leaving->clear();
        m_planner->send(m_reason->text().trimmed());
    });
    auto* sendKey = new QShortcut(this);
    sendKey->setKeys({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    sendKey->setAutoRepeat(false);
    connect(sendKey, &QShortcut::activated, this, [this] {
        // What is missing is mostly the reason.
        m_send->isEnabled() || !m_planner->plan() ? m_send->click() : m_reason->setFocus();
    });
    if (!m_panel)
        return;
    connect(m_panel, &EditPanel::changed, this, &ReplayDialog::takeChoice);
    connect(m_planner, &ReplayPlanner::editableLoaded, this, [this](const engine::Editable& editable) {
        m_panel->setEditable(editable);
        if (hasFocus())
            m_panel->setFocus();
    });
}

void ReplayDialog::takeChoice()
{
    m_leaving->clear();
    if (m_panel && !m_panel->problem().isEmpty()) {
        m_planner->suspend();
        return;
    }
    m_planner->choose({static_cast<WorkflowChoice>(m_workflow->currentIndex()), m_fromStart->isChecked(),
                       m_panel ? m_panel->edit() : domain::Edit()});
}

void ReplayDialog::refresh()
{
    const domain::Plan* plan = m_planner->plan();
    const bool isSending = m_planner->isSending();
    const bool hasMistake = m_panel && !m_panel->problem().isEmpty();
    m_status->setText(isSending               ? tr("Sending…")
                      : m_planner->isAsking() ? tr("Asking n8n for the plan…")
                      : hasMistake            ? tr("The plan waits until the mistake is corrected")
                      : plan                  ? tr("What will happen")
                                              : tr("There is no plan"));
    m_stop->setVisible(isSending || m_planner->isAsking());
    m_problem->showMessage(Tone::Danger, m_planner->problem(), tr("Try again"));
    if (plan) {
        m_plan->setPlan(*plan);
        m_plan->setCost(m_planner->cost().sentence());
    }
    // The last plan stays, greyed, so that nothing jumps while the person types.
    m_plan->setEnabled(plan != nullptr);
    m_plan->setVisible(m_planner->problem().isEmpty());

    m_workflow->setEnabled(!isSending && !hasMistake);
    m_fromStart->setEnabled(!isSending && !hasMistake);
    m_reason->setReadOnly(isSending);
    if (m_panel)
        m_panel->setEnabled(!isSending);
    else if (plan && hasFocus())
        m_reason->setFocus();
    refreshButton();
}

void ReplayDialog::refreshButton()
{
    const bool needsReason = m_planner->needsReason();
    if (m_planner->plan() || m_send->text().isEmpty()) {
        const bool waits = domain::needsApproval(m_planner->row().tier);
        m_send->setText(waits ? tr("Request approval") : needsReason ? tr("Accept risk and replay") : tr("Replay"));
        m_reason->setPlaceholderText(waits         ? tr("Reason, for the approver and the audit log")
                                     : needsReason ? tr("Check the other side, then say why it is right to replay")
                                                   : tr("Reason, for the audit log (optional)"));
    }
    m_send->setEnabled(m_planner->canSend() && (!needsReason || !m_reason->text().trimmed().isEmpty()));
}

} // namespace belay::views
