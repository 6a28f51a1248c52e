#pragma once

#include "models/store/casedetail.h"
#include "views/theme/colors.h"

#include <QFrame>

class QLabel;

namespace belay::views {

/// What broke, and what to do about it.
class ErrorCard : public QFrame {
    Q_OBJECT

public:
    ErrorCard();
    void setFailure(const domain::Failure& failure);
    /// Which rule of the policy decided the case, and when it is retried next.
    void setDecision(const store::CaseDetail& detail);

private:
    QLabel* m_class;
    QLabel* m_message;
    QLabel* m_advice;
    QLabel* m_decision;
};

/// How the latest replay stands or ended, or who closed the case. Hidden where there is nothing to tell.
class OutcomeCard : public QFrame {
    Q_OBJECT

public:
    OutcomeCard();
    void setCase(const store::CaseDetail& detail);

private:
    void present(Tone tone, const QString& headline, qint64 time, QStringList lines);

    QLabel* m_headline;
    QLabel* m_time;
    QLabel* m_text;
};

/// The plan that was shown to whoever asked. A replay for which n8n was not asked has only the case's `verdict`.
domain::Plan planOf(const store::Replay& replay, const domain::Verdict& verdict);

/// Who asked for a replay, why, and what risks they accepted, a sentence a line.
QStringList requestOf(const store::Replay& replay);

} // namespace belay::views
