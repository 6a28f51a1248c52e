#include "views/common/labels.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace belay::views {

QLabel* plainLabel(const QString& text, Look look, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setLook(label, look);
    return label;
}

QString plainToolTip(const QString& text)
{
    if (text.isEmpty())
        return {};
    return QString("<p style='white-space:%1'>%2</p>").arg(text.size() > 80 ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

QString withoutBidiControls(QString text)
{
    return text.removeIf([](QChar c) {
        return (c >= QChar(0x202a) && c <= QChar(0x202e)) || (c >= QChar(0x2066) && c <= QChar(0x2069));
    });
}

QString isolated(const QString& text)
{
    // Embeddings, overrides and isolates of its own could reach past the fence.
    const QString line = withoutBidiControls(text.simplified());
    return line.isEmpty() ? line : QChar(0x2068) + line + QChar(0x2069);
}

ElidedLabel::ElidedLabel(Look look, QWidget* parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setLook(this, look);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, QLabel::minimumSizeHint().height()};
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || shownText() == text())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

void ElidedLabel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setLayoutDirection(layoutDirection());
    painter.drawText(contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine, shownText());
}

QString ElidedLabel::shownText() const
{
    return fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1);
}

} // namespace belay::views
