#pragma once

#include <QString>

#include <vector>

namespace belay::tables {

struct TextPiece {
    QString text;
    bool isChanged = false;

    bool operator==(const TextPiece&) const = default;
};
using TextPieces = std::vector<TextPiece>;

/// The pieces of each side make up its text, and those that did not change read the same on both.
struct TextDiff {
    TextPieces before;
    TextPieces after;
};

/// Word by word. Where hundreds of words differ, all from the first to the last of them counts as changed.
TextDiff diffTexts(const QString& before, const QString& after);

/// JSON text for reading: a string between quotes but without escapes, an object or a list as an indented outline.
/// Characters that cannot be seen, or that would reorder the text, are spelled out.
QString readableValue(const QString& jsonText);

} // namespace belay::tables
