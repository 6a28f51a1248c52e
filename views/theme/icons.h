#pragma once

#include "views/theme/colors.h"

#include <QIcon>

namespace belay::views {

/// A Bootstrap icon from the list in `views/CMakeLists.txt`. It takes its colour when painted, so it follows the theme.
QIcon icon(const QString& name, QColor Colors::*role = &Colors::muted);
QIcon icon(const QString& name, Tone tone);

} // namespace belay::views
