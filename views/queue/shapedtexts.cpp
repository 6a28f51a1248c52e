#include "views/queue/shapedtexts.h"

namespace belay::views {

QTextLine ShapedTexts::line(const QString& text, TextStyle style)
{
    const std::pair key(text, static_cast<int>(style));
    if (const QTextLayout* known = m_layouts.object(key))
        return known->lineAt(0);

    QTextOption option;
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(QTextOption::NoWrap);
    auto* layout = new QTextLayout(text, font(style));
    layout->setTextOption(option);
    layout->setCacheEnabled(true);
    layout->beginLayout();
    const QTextLine shaped = layout->createLine();
    layout->endLayout();
    m_layouts.insert(key, layout);
    return shaped;
}

} // namespace belay::views
