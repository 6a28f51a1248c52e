#pragma once

#include <QStringList>

namespace belay::domain {

/// Takes out what a searcher does not type alike: case, accents, full width, the script of digits, letter variants.
QString foldForSearch(const QString& text);

/// The folded words of a query, with "a phrase in quotes" as one. A case matches when its text holds them all.
QStringList searchTerms(const QString& query);

} // namespace belay::domain
