#include "views/common/words.h"

#include "models/domain/language.h"

#include <QLocale>

namespace belay::views {

using domain::CaseState;
using domain::Tier;

QString wordsFor(CaseState state)
{
    QString words = domain::nameOf(state).replace('_', ' ');
    words[0] = words[0].toUpper();
    return domain::translated(words);
}

QString wordsFor(domain::ErrorClass errorClass)
{
    return domain::translated(domain::nameOf(errorClass).replace('_', ' '));
}

QString wordsFor(Tier tier)
{
    constexpr const char* words[] = {"L1 · High risk", "L2 · Business critical", "L3 · Ordinary", "No tier",
                                     "L4 · Low value"};
    return domain::translated(words[static_cast<int>(tier)]);
}

QString badgeFor(Tier tier)
{
    return tier == Tier::Unassigned ? "–" : domain::nameOf(tier);
}

Tone toneOf(CaseState state)
{
    switch (state) {
    case CaseState::TakenOver:
    case CaseState::RetryScheduled:
    case CaseState::Replaying:
        return Tone::Accent;
    case CaseState::AwaitingApproval:
        return Tone::Warning;
    case CaseState::OutcomeUnknown:
    case CaseState::DeadLetter:
        return Tone::Danger;
    case CaseState::Resolved:
        return Tone::Good;
    default:
        return Tone::Neutral;
    }
}

Tone toneOf(Tier tier)
{
    constexpr Tone tones[] = {Tone::Danger, Tone::Warning, Tone::Accent, Tone::Neutral, Tone::Neutral};
    return tones[static_cast<int>(tier)];
}

QString countText(qint64 count)
{
    return QLocale(QLocale::English).toString(count);
}

QString countText(qint64 count, const QString& one, const QString& many)
{
    return countText(count) + ' ' + (count == 1 ? one : many);
}

} // namespace belay::views
