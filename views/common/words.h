#pragma once

#include "models/domain/cases/tier.h"
#include "models/domain/errorclass.h"
#include "views/theme/colors.h"

namespace belay::views {

/// "Pending manual"
QString wordsFor(domain::CaseState state);
/// "rate limit"
QString wordsFor(domain::ErrorClass errorClass);
/// "L1 · High risk"
QString wordsFor(domain::Tier tier);
/// "L1", or a dash.
QString badgeFor(domain::Tier tier);

Tone toneOf(domain::CaseState state);
Tone toneOf(domain::Tier tier);

/// "12,345"
QString countText(qint64 count);
/// "1 case", "12,345 cases"
QString countText(qint64 count, const QString& one, const QString& many);

} // namespace belay::views
