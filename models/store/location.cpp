#include "models/store/location.h"

#include "models/store/server.h"
#include "models/store/store.h"

#include <QFileInfo>
#include <QStandardPaths>
#include <QUrl>

namespace belay::store {
namespace {

constexpr char rememberedLocationKey[] = "database/location";

} // namespace

QSettings localSettings()
{
    return QSettings("belay", "local");
}

Result<> saveLocalSettings(QSettings& settings)
{
    settings.sync();
    if (settings.status() != QSettings::NoError)
        return fail(Error::Code::Failed, QString("Cannot write the settings in %1.").arg(settings.fileName()));
    return {};
}

QString privateLocation()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/belay/belay.db";
}

QString rememberedLocation()
{
    return localSettings().value(rememberedLocationKey).toString();
}

Result<> rememberLocation(const QString& location)
{
    if (holdsPassword(location))
        return fail(Error::Code::BadInput, "An address with a password in it is not remembered.");
    QSettings settings = localSettings();
    settings.setValue(rememberedLocationKey, location);
    return saveLocalSettings(settings);
}

QString defaultLocation()
{
    if (QString given = qEnvironmentVariable("BELAY_DB"); !given.isEmpty())
        return given;
    const QString remembered = rememberedLocation();
    return remembered.isEmpty() ? privateLocation() : remembered;
}

bool exists(const QString& location)
{
    return isServer(location) || isMistypedAddress(location) || QFileInfo::exists(location);
}

QString displayName(const QString& location)
{
    // There is no telling where its password is.
    if (isMistypedAddress(location))
        return QStringLiteral("…");
    return isServer(location) ? QUrl(location).toString(QUrl::RemovePassword | QUrl::RemoveQuery) : location;
}

} // namespace belay::store
