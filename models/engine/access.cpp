#include "models/engine/access.h"

#include "models/engine/instancedraft.h"
#include "models/secrets/secrets.h"
#include "models/store/location.h"
#include "models/store/server.h"

#include <QCryptographicHash>

namespace belay::engine {
namespace {

bool isLeaseStanding(const QString& location, const store::Lease& lease)
{
    const auto store = store::Store::open(location, store::Store::Opening::AsItIs);
    for (int tries = 0; store && tries < 3; ++tries) {
        // This clock goes on while a laptop sleeps.
        const auto askedAt = std::chrono::system_clock::now();
        if (!(*store)->read([&](store::Db& db) { store::requireLease(db, lease); }))
            return false;
        // After a pause the answer is out of date.
        if (std::chrono::system_clock::now() - askedAt < std::chrono::seconds(1))
            return true;
    }
    return false;
}

Result<store::InstanceSettings> settingsWithKey(store::Store& store, qint64 instanceKey)
{
    return store.read([&](store::Db& db) { return store::instanceWithKey(db, instanceKey).settings; });
}

/// Its value is the references to the key and to the headers.
QString ownKeyEntry(const store::InstanceSettings& settings)
{
    const QByteArray hash = QCryptographicHash::hash(settings.url.toUtf8(), QCryptographicHash::Sha256);
    return "ownKeys/" + QString::fromLatin1(hash.toHex().left(32));
}

QStringList ownReferences(const store::InstanceSettings& settings)
{
    return store::localSettings().value(ownKeyEntry(settings)).toStringList();
}

Result<> replaceOwnReferences(const store::InstanceSettings& settings, const QStringList& references)
{
    const QStringList earlier = ownReferences(settings);
    QSettings local = store::localSettings();
    references.isEmpty() ? local.remove(ownKeyEntry(settings)) : local.setValue(ownKeyEntry(settings), references);
    Result<> saved = store::saveLocalSettings(local);
    std::ranges::for_each(saved ? earlier : references, secrets::forget);
    return saved;
}

} // namespace

Result<n8n::Connection> holderConnection(store::Store& store, const store::Lease& lease)
{
    Result<n8n::Connection> connection =
        settingsWithKey(store, lease.instance).and_then([](const auto& settings) { return connectionTo(settings); });
    if (connection)
        connection->mayWrite = [location = store.location(), lease] { return isLeaseStanding(location, lease); };
    return connection;
}

Result<n8n::Connection> readerConnection(const store::InstanceSettings& settings)
{
    const QStringList own = ownReferences(settings);
    store::InstanceSettings used = settings;
    used.keyReference = own.value(0, settings.keyReference);
    used.headersReference = own.value(1, settings.headersReference);
    return connectionTo(used);
}

Result<n8n::Connection> readerConnection(store::Store& store, qint64 instanceKey)
{
    return settingsWithKey(store, instanceKey).and_then([&](const store::InstanceSettings& settings) {
        return readerConnection(settings).map_error([&](Error error) {
            if (store::isServer(store.location()) && ownKeyReference(settings).isEmpty())
                error.message += " Give a read-only key of your own, in Settings or with `belay-cli instance my-key`.";
            return error;
        });
    });
}

QString ownKeyReference(const store::InstanceSettings& settings)
{
    return ownReferences(settings).value(0);
}

Result<> saveOwnKey(const store::InstanceSettings& settings, const OwnKey& own, const std::stop_token& stop)
{
    InstanceDraft draft = draftOf(settings);
    draft.keyReference = own.keyReference;
    draft.key = own.key;
    const bool hasHeaders = !own.headersReference.isEmpty() || !own.headers.isEmpty();
    if (hasHeaders) {
        draft.headersReference = own.headersReference;
        draft.headers = own.headers;
    }
    if (const Result<ConnectionReport> tested = testInstance(draft, stop); !tested)
        return fail(tested.error());

    const Result<QString> key = own.key.isEmpty() ? own.keyReference : secrets::keep(own.key);
    if (!key)
        return fail(key.error());
    if (!hasHeaders)
        return replaceOwnReferences(settings, {*key});
    const Result<QString> headers = own.headers.isEmpty() ? own.headersReference : secrets::keep(own.headers);
    if (!headers) {
        secrets::forget(*key);
        return fail(headers.error());
    }
    return replaceOwnReferences(settings, {*key, *headers});
}

Result<> forgetOwnKey(const store::InstanceSettings& settings)
{
    return replaceOwnReferences(settings, {});
}

} // namespace belay::engine
