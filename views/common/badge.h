#pragma once

#include "views/theme/colors.h"

#include <QRect>

class QLabel;
class QPainter;

namespace belay::views {

QSize badgeSize(const QString& text);

/// Paints it at the left of `area`, centred in its height, and returns where.
QRect paintBadge(QPainter& painter, const QRect& area, const QString& text, Tone tone);

/// The same as a widget. Change it with `setText` and `setTone`.
QLabel* badgeLabel(const QString& text = {}, Tone tone = Tone::Neutral);

} // namespace belay::views
