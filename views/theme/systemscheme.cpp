#include "views/theme/systemscheme.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QGuiApplication>
#include <QPalette>

namespace belay::views {
namespace {

constexpr char service[] = "org.freedesktop.portal.Desktop";
constexpr char portalPath[] = "/org/freedesktop/portal/desktop";
constexpr char interface[] = "org.freedesktop.portal.Settings";
constexpr char schemeGroup[] = "org.freedesktop.appearance";
constexpr char schemeKey[] = "color-scheme";
constexpr uint prefersDark = 1;

} // namespace

SystemScheme::SystemScheme(QObject* parent)
    : QObject(parent), m_isDark(QGuiApplication::palette().color(QPalette::Window).lightness() < 128)
{
    // QtDBus looks the types of a slot's parameters up by name.
    qRegisterMetaType<QDBusVariant>();
    QDBusConnection bus = QDBusConnection::sessionBus();
    QDBusMessage read = QDBusMessage::createMethodCall(service, portalPath, interface, "Read");
    read << QString(schemeGroup) << QString(schemeKey);
    bus.callWithCallback(read, this, SLOT(onRead(QDBusVariant)));
    // From any sender: naming one would wait for the bus to look it up.
    bus.connect({}, portalPath, interface, "SettingChanged", this,
                SLOT(onSettingChanged(QString, QString, QDBusVariant)));
}

void SystemScheme::onRead(const QDBusVariant& value)
{
    // `Read` wraps its value twice. With no preference, which is 0, the palette's word stands.
    if (const auto scheme = value.variant().value<QDBusVariant>(); scheme.variant().toUInt() != 0)
        onSettingChanged(schemeGroup, schemeKey, scheme);
}

void SystemScheme::onSettingChanged(const QString& group, const QString& key, const QDBusVariant& value)
{
    if (group != schemeGroup || key != schemeKey)
        return;
    m_isDark = value.variant().toUInt() == prefersDark;
    emit changed();
}

} // namespace belay::views
