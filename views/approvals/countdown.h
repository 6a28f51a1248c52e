#pragma once

#include "views/theme/colors.h"

#include <QString>

namespace belay::views {

/// "23:59:07 left", "3 d left", "expired", or "no deadline" for 0.
QString countdownText(qint64 deadline);
Tone countdownTone(qint64 deadline);

} // namespace belay::views
