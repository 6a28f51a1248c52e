#include "views/theme/icons.h"

#include "views/theme/theme.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace belay::views {
namespace {

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, std::function<QColor()> color) : m_name(std::move(name)), m_color(std::move(color)) {}

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_color); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        const QString color = (mode == QIcon::Disabled ? colors().muted : m_color()).name();
        const QString key = QString("icon %1 %2 %3x%4").arg(m_name, color).arg(size.width()).arg(size.height());
        QPixmap drawn;
        if (size.isEmpty() || QPixmapCache::find(key, &drawn))
            return drawn;

        QFile file(":/icons/" + m_name + ".svg");
        if (!file.open(QIODevice::ReadOnly))
            qWarning("The icon %s is not in views/CMakeLists.txt.", qPrintable(m_name));
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        {
            QPainter painter(&drawn);
            QSvgRenderer(file.readAll().replace("currentColor", color.toLatin1())).render(&painter);
        }
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QString m_name;
    std::function<QColor()> m_color;
};

} // namespace

QIcon icon(const QString& name, QColor Colors::*role)
{
    return QIcon(new TintedIcon(name, [role] { return colors().*role; }));
}

QIcon icon(const QString& name, Tone tone)
{
    return QIcon(new TintedIcon(name, [tone] { return colors().tone(tone).foreground; }));
}

} // namespace belay::views
