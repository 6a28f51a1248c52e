#include "views/case/reasondialog.h"

#include "models/domain/language.h"
#include "models/engine/casecommands.h"
#include "views/case/cards.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/plan/planview.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace belay::views {

QString subjectOf(const store::CaseRow& row)
{
    return row.id.toString() + " · " + isolated(row.workflowName);
}

ReasonDialog::ReasonDialog(const Question& question, const QString& draft, QWidget* parent)
    : QDialog(parent), m_reason(new QLineEdit(draft))
{
    setObjectName("reasonDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(question.title);
    m_reason->setObjectName("reason");
    m_reason->setMaxLength(engine::maxReasonLength);
    m_reason->installEventFilter(this);

    QLabel* subject = new ElidedLabel(Look::Muted);
    subject->setText(question.subject);
    auto* warnings = new Notice("reasonWarnings");
    QLabel* prompt = plainLabel(question.isReasonOptional ? tr("Reason, for the audit log (optional)")
                                                          : tr("Reason, for the audit log"),
                                Look::Caption);
    prompt->setBuddy(m_reason);
    m_reason->setAccessibleName(prompt->text());
    QPushButton* cancel = namedButton(tr("Cancel"), "cancelButton");
    QPushButton* confirm = namedButton(question.confirm, "confirmButton", Look::Primary);
    confirm->setDefault(true);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(confirm);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(8);
    column->addWidget(plainLabel(question.title, Look::Title));
    column->addWidget(subject);
    column->addWidget(warnings);
    column->addWidget(paragraphLabel(question.explanation));
    if (question.plan) {
        auto* plan = new PlanView;
        plan->setPlan(*question.plan);
        column->addWidget(inScrollArea(plan), 1);
    }
    column->addSpacing(2);
    column->addWidget(prompt);
    column->addWidget(m_reason);
    column->addSpacing(4);
    column->addLayout(buttons);
    warnings->showMessage(Tone::Warning, question.warnings.join('\n'));
    resize(question.plan ? QSize(680, 620) : QSize(540, column->heightForWidth(540)));
    m_reason->setFocus();

    const auto update = [this, confirm, isOptional = question.isReasonOptional] {
        confirm->setEnabled(isOptional || !m_reason->text().trimmed().isEmpty());
    };
    update();
    connect(m_reason, &QLineEdit::textChanged, this, update);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm, &QPushButton::clicked, this, [this] {
        // Answers once, however many clicks are still in the queue.
        setEnabled(false);
        accept();
        emit answered(m_reason->text().trimmed());
    });
}

ReasonDialog::Question ReasonDialog::questionFor(const tables::Decision& decision, const store::CaseDetail& detail,
                                                 const QString& user)
{
    using domain::Event;
    const auto ask = [&](const QString& title, const QString& explanation, const QString& confirm) {
        return Question{title, subjectOf(decision.row), explanation, {}, confirm};
    };
    const std::optional<store::Replay>& replay = detail.latestReplay;
    const bool isRequest = replay && replay->status == store::ReplayStatus::AwaitingApproval;
    switch (decision.event) {
    case Event::Approve: {
        if (!isRequest) {
            return ask(tr("Approve this action"),
                       isolated(domain::translatedHeadline(detail.row.message)) + '\n' +
                           tr("The run goes on at once. This cannot be taken back."),
                       tr("Approve"));
        }
        Question question = ask(tr("Approve this replay"), requestOf(*replay).join('\n'), tr("Approve and replay"));
        question.plan = planOf(*replay, detail.verdict);
        return question;
    }
    case Event::Reject:
        if (!isRequest)
            return ask(tr("Reject this action"), tr("The run takes the gate's other branch."), tr("Reject"));
        if (replay->requestedBy != user)
            return ask(tr("Reject this replay"), requestOf(*replay).join('\n'), tr("Reject"));
        return ask(tr("Take your request back"), tr("Nothing is sent, and the case goes back to the queue."),
                   tr("Take it back"));
    case Event::ConfirmNotSent:
        if (!replay || replay->status != store::ReplayStatus::Unknown)
            return ask(tr("The answer was not sent"), tr("Say how you know that it did not reach the gate."),
                       tr("It was not sent"));
        return ask(tr("The replay was not sent"),
                   tr("The case goes back to the queue, and can be replayed again. If the replay did run, that would "
                      "do its work twice. Say how you know."),
                   tr("It was not sent"));
    case Event::Resolve:
        return ask(tr("Resolve this case"), tr("For work that was done another way. Nothing is sent to n8n."),
                   tr("Resolve"));
    default:
        return ask(tr("Discard this case"), tr("For work that need not be done. Nothing is sent to n8n."),
                   tr("Discard"));
    }
}

ReasonDialog::Question ReasonDialog::revealQuestion(const store::CaseRow& row)
{
    return {.title = tr("Reveal masked values"),
            .subject = subjectOf(row),
            .explanation = tr("Belay fetches this run from n8n and shows it with its secrets and personal data, until "
                              "you leave the case. It is not stored, and the audit log records that you looked."),
            .confirm = tr("Reveal"),
            .isReasonOptional = true};
}

bool ReasonDialog::eventFilter(QObject*, QEvent* event)
{
    // The key that opened the dialog may still be down: it must neither type a reason nor confirm one.
    if (event->type() != QEvent::KeyPress)
        return false;
    if (static_cast<QKeyEvent*>(event)->isAutoRepeat())
        return true;
    m_reason->removeEventFilter(this);
    return false;
}

} // namespace belay::views
