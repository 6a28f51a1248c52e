#pragma once

#include <QStringList>

#include <string_view>

namespace belay::domain::redaction {

/// Confirms a match, as by its check digits. It takes the text as written, with any separators.
using Check = bool (*)(std::string_view match);

/// Null for an unknown name.
Check findCheck(std::string_view name);
QStringList checkNames();

} // namespace belay::domain::redaction
