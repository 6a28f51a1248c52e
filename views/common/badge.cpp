#include "views/common/badge.h"

#include "views/common/labels.h"

#include <QPainter>

namespace belay::views {

QSize badgeSize(const QString& text)
{
    const QFontMetrics metrics(font(TextStyle::Badge));
    return {std::max(metrics.horizontalAdvance(text), metrics.horizontalAdvance("L4")) + 12, metrics.height() + 4};
}

QRect paintBadge(QPainter& painter, const QRect& area, const QString& text, Tone tone)
{
    const QSize size = badgeSize(text);
    const QRect badge(QPoint(area.left(), area.top() + (area.height() - size.height()) / 2), size);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors().tone(tone).background);
    painter.drawRoundedRect(badge, 4, 4);
    painter.setPen(colors().tone(tone).foreground);
    painter.setFont(font(TextStyle::Badge));
    painter.drawText(badge, Qt::AlignCenter | Qt::TextSingleLine, text);
    painter.restore();
    return badge;
}

QLabel* badgeLabel(const QString& text, Tone tone)
{
    QLabel* label = plainLabel(text, Look::Badge);
    setTone(label, tone);
    label->setMinimumWidth(badgeSize({}).width());
    label->setAlignment(Qt::AlignCenter);
    label->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return label;
}

} // namespace belay::views
