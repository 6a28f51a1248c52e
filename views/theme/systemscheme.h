#pragma once

#include <QDBusVariant>
#include <QObject>

namespace belay::views {

/// Whether the desktop asks for dark windows: by its settings portal, or else by the palette that it gives Qt.
class SystemScheme : public QObject {
    Q_OBJECT

public:
    /// Create it before the application's palette is replaced.
    explicit SystemScheme(QObject* parent);

    bool isDark() const { return m_isDark; }

signals:
    void changed();

private slots:
    void onRead(const QDBusVariant& value);
    void onSettingChanged(const QString& group, const QString& key, const QDBusVariant& value);

private:
    bool m_isDark;
};

} // namespace belay::views
