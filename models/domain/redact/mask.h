#pragma once

#include "models/domain/json.h"

#include <QList>
#include <QString>

namespace belay::domain {

/// Where a mask such as `[masked: card …4242]` stands in redacted text.
struct MaskSpan {
    qsizetype start = 0;
    qsizetype length = 0;
    /// What stands after the colon: "card …4242".
    QString label;
};

QList<MaskSpan> findMasks(const QString& text);

/// The masks in all the keys and strings of a document.
int countMasks(const Json& document);

/// The mask for a label, in UTF-8.
std::string maskFor(std::string_view label);

/// The length in bytes of the mask that UTF-8 `text` starts with; zero if it starts with none.
size_t maskLength(std::string_view text);

/// Where the first mask from byte `from` on starts in UTF-8 `text`; npos if there is none.
size_t findMask(std::string_view text, size_t from = 0);

inline bool hasMask(std::string_view text)
{
    return findMask(text) != std::string_view::npos;
}

/// Whether a mask can carry `label`: it is short, and holds nothing that would end a mask or a quoted string.
bool isMaskLabel(std::string_view label);

} // namespace belay::domain
