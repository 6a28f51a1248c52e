#pragma once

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

} // namespace belay::domain
