#include "views/case/cards.h"

#include "models/domain/language.h"
#include "models/domain/watch/flagged.h"
#include "models/tables/auditmodel.h"
#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/words.h"
#include "views/plan/verdictcard.h"

#include <QGridLayout>

namespace belay::views {
namespace {

using store::ReplayStatus;

/// The whole of a longer text is under Error or History.
constexpr qsizetype maxShown = 320;
constexpr qsizetype maxReasonShown = 1000;

std::pair<Tone, QString> headlineOf(ReplayStatus status)
{
    switch (status) {
    case ReplayStatus::AwaitingApproval:
        return {Tone::Accent, OutcomeCard::tr("A replay waits for approval")};
    case ReplayStatus::Queued:
        return {Tone::Accent, OutcomeCard::tr("The replay is being checked against n8n")};
    case ReplayStatus::Sent:
    case ReplayStatus::Running:
        return {Tone::Accent, OutcomeCard::tr("The replay is running")};
    case ReplayStatus::Unknown:
        return {Tone::Danger, OutcomeCard::tr("The replay's outcome is unknown")};
    case ReplayStatus::Succeeded:
        return {Tone::Good, OutcomeCard::tr("The replay succeeded")};
    case ReplayStatus::Failed:
        return {Tone::Danger, OutcomeCard::tr("The replay failed")};
    case ReplayStatus::HeldBack:
        return {Tone::Warning, OutcomeCard::tr("The replay was held back, and nothing was sent")};
    case ReplayStatus::NotSent:
        return {Tone::Warning, OutcomeCard::tr("The replay did not start")};
    case ReplayStatus::Abandoned:
        break;
    }
    return {Tone::Neutral, OutcomeCard::tr("The case was closed before the replay's outcome was known")};
}

/// The entry that closed the case, unless a replay did.
const store::AuditEntry* closingEntry(const store::CaseDetail& detail)
{
    for (auto entry = detail.history.rbegin(); entry != detail.history.rend(); ++entry) {
        const auto event = domain::fromName<domain::Event>(entry->action);
        if (event)
            return domain::isOpen(detail.row.state) || event == domain::Event::ReplaySucceeded ? nullptr : &*entry;
    }
    return nullptr;
}

} // namespace

ErrorCard::ErrorCard()
    : m_class(badgeLabel()), m_message(paragraphLabel({}, Look::Strong)), m_advice(paragraphLabel({}, Look::Muted)),
      m_decision(paragraphLabel())
{
    m_class->setObjectName("errorClass");
    m_message->setObjectName("errorMessage");
    m_advice->setObjectName("errorAdvice");
    m_decision->setObjectName("policyDecision");
    QGridLayout* grid = cardGrid(this, "errorCard");
    grid->addWidget(m_class, 0, 0, Qt::AlignTop);
    grid->addWidget(m_message, 0, 1);
    grid->addWidget(m_advice, 1, 0, 1, 2);
    grid->addWidget(m_decision, 2, 0, 1, 2);
    grid->setColumnStretch(1, 1);
}

void ErrorCard::setFailure(const domain::Failure& failure)
{
    m_class->setText(wordsFor(failure.errorClass));
    m_message->setText(shortened(domain::translatedHeadline(failure.message).simplified(), maxShown));
    m_advice->setText(domain::translated(failure.advice));
    m_advice->setVisible(!failure.advice.isEmpty());
}

void ErrorCard::setDecision(const store::CaseDetail& detail)
{
    QString text = tr("Policy: %1").arg(shortened(domain::translated(detail.decision), maxReasonShown));
    if (detail.nextRetryAt != 0)
        text += ' ' + tr("The next retry is due at %1.").arg(localTime(detail.nextRetryAt));
    m_decision->setText(text);
    m_decision->setToolTip(detail.nextRetryAt != 0 ? timeWithZone(detail.nextRetryAt) : QString());
    // Without a failed run there is nothing to retry, and so nothing to decide.
    m_decision->setVisible(!detail.decision.isEmpty() &&
                           !domain::isOnlyFlagged(domain::latestFailure(detail.attempts)));
}

OutcomeCard::OutcomeCard()
    : m_headline(new ElidedLabel(Look::Strong)), m_time(plainLabel({}, Look::Muted)), m_text(paragraphLabel())
{
    m_headline->setObjectName("outcomeHeadline");
    m_text->setObjectName("outcomeText");
    QGridLayout* grid = cardGrid(this, "outcomeCard");
    grid->addWidget(m_headline, 0, 0);
    grid->addWidget(m_time, 0, 1);
    grid->addWidget(m_text, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
}

void OutcomeCard::setCase(const store::CaseDetail& detail)
{
    if (const store::AuditEntry* closing = closingEntry(detail)) {
        const QString state = wordsFor(detail.row.state);
        present(toneOf(detail.row.state),
                closing->actor == store::engineActor ? state : tr("%1 by %2").arg(state, isolated(closing->actor)),
                closing->at, {shortened(tables::reasonOf(*closing).simplified(), maxShown)});
        return;
    }
    if (!detail.latestReplay) {
        hide();
        return;
    }

    const store::Replay& replay = *detail.latestReplay;
    QStringList lines{leftToRight(domain::translated(replay.outcome))};
    if (replay.status == ReplayStatus::AwaitingApproval) {
        lines = requestOf(replay);
        if (detail.row.dueAt > 0)
            lines << tr("The request runs out at %1.").arg(localTime(detail.row.dueAt));
    } else if (replay.status == ReplayStatus::Unknown) {
        lines << tr("Belay keeps looking for the run in n8n, and will not send it again. Check the other side: if the "
                    "work was done, resolve the case; if nothing arrived, choose “It was not sent”, and it can be "
                    "replayed.");
    }
    const auto [tone, headline] = headlineOf(replay.status);
    present(tone, headline, replay.changedAt, lines);
}

void OutcomeCard::present(Tone tone, const QString& headline, qint64 time, QStringList lines)
{
    lines.removeAll(QString());
    setTone(m_headline, tone);
    m_headline->setText(glyphFor(tone) + ' ' + headline);
    m_time->setText(localTime(time));
    m_time->setToolTip(timeWithZone(time));
    m_text->setText(lines.join('\n'));
    m_text->setVisible(!lines.isEmpty());
    show();
}

domain::Plan planOf(const store::Replay& replay, const domain::Verdict& verdict)
{
    return replay.plan.value_or(
        domain::Plan{.execution = replay.execution, .workflow = replay.choice.workflow, .verdict = verdict});
}

QStringList requestOf(const store::Replay& replay)
{
    const QString requester = isolated(replay.requestedBy);
    QStringList lines{replay.reason.isEmpty()
                          ? OutcomeCard::tr("Requested by %1.").arg(requester)
                          : OutcomeCard::tr("Requested by %1: %2")
                                .arg(requester, isolated(shortened(replay.reason, maxReasonShown)))};
    for (const QString& risk : replay.shownRisks)
        lines << OutcomeCard::tr("Accepted risk: %1").arg(domain::translated(risk));
    if (replay.acceptsRisk && replay.shownRisks.isEmpty())
        lines << OutcomeCard::tr("The request accepts any risk.");
    return lines;
}

} // namespace belay::views
