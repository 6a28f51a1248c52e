#pragma once

#include "models/domain/language.h"

#include <QDateTime>

#include <optional>

namespace belay::views {

/// Nothing stands for the system's language. A choice holds from the next start.
std::optional<domain::Language> chosenLanguage();
void chooseLanguage(std::optional<domain::Language> language);

/// For Belay's texts, Qt's own and dates. It comes before the first widget and the first worker thread.
void installLanguage(domain::Language language);

/// With the names of days and months in the window's language. The format comes from `tr`, for their order.
QString dateText(const QDateTime& time, const QString& format);

} // namespace belay::views
