#pragma once

#include "views/theme/theme.h"

#include <QCache>
#include <QTextLayout>

namespace belay::views {

/// Shaping text is most of the cost of painting a row, and rows repeat their words.
class ShapedTexts {
public:
    /// On one line, left to right. Valid until the next call.
    QTextLine line(const QString& text, TextStyle style);

private:
    QCache<std::pair<QString, int>, QTextLayout> m_layouts{512};
};

} // namespace belay::views
