#include "views/charts/figuretile.h"

#include "views/common/labels.h"

#include <QBoxLayout>
#include <QStyle>

namespace belay::views {

FigureTile::FigureTile(const QString& title, const QString& objectName)
    : m_value(new ElidedLabel), m_note(new ElidedLabel(Look::Muted))
{
    setObjectName(objectName);
    setAccessibleName(title);
    setLook(this, Look::Card);
    // Tiles in a row share its width evenly, whatever they say.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* caption = new ElidedLabel(Look::Caption);
    caption->setText(title);
    QFont large = views::font(TextStyle::Title);
    large.setPointSizeF(large.pointSizeF() * 1.4);
    m_value->setFont(large);
    // A unit in a fallback font, such as a Chinese one, would make this tile taller than its neighbours.
    m_value->setFixedHeight(QFontMetrics(large).height());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 11, 14, 11);
    column->setSpacing(3);
    column->addWidget(caption);
    column->addWidget(m_value);
    column->addWidget(m_note);
    setFigure("–");
}

void FigureTile::setFigure(const QString& value, const QString& note, Tone tone)
{
    m_value->setText(value);
    m_note->setText(note);
    if (tone != Tone::Neutral) {
        setTone(m_value, tone);
    } else if (m_value->property("tone").isValid()) {
        m_value->setProperty("tone", {});
        m_value->style()->unpolish(m_value);
        m_value->style()->polish(m_value);
    }
    setAccessibleDescription(note.isEmpty() ? value : value + ", " + note);
}

QString FigureTile::value() const
{
    return m_value->text();
}

QString FigureTile::note() const
{
    return m_note->text();
}

} // namespace belay::views
