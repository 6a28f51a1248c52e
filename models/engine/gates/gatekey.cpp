#include "models/engine/gates/gatekey.h"

#include "models/engine/access.h"
#include "models/engine/guards.h"
#include "models/engine/replay/preflight.h"
#include "models/engine/rulecommands.h"
#include "models/n8n/gates/gatesigning.h"
#include "models/secrets/secrets.h"
#include "models/store/audit.h"
#include "models/store/gates.h"
#include "models/store/instances.h"

#include <QRegularExpression>

#include <mutex>

namespace belay::engine {
namespace {

using store::Db;
using store::GateKey;

Result<GateKey> keyOf(store::Store& store, qint64 instanceKey)
{
    return store.read([&](Db& db) { return store::gateKey(db, instanceKey); });
}

void log(Db& db, bool isByEngine, qint64 instanceKey, const QString& what)
{
    const QString instance = store::instanceWithKey(db, instanceKey).settings.name;
    store::appendAudit(db, {.isByEngine = isByEngine,
                            .action = "gate_secret",
                            .reason = currentRules(db).redactor.redact(instance + ": " + what)});
}

Result<> remember(store::Store& store, const store::Lease& lease, QString GateKey::*field, const QString& value,
                  const QString& what)
{
    return store.write([&](Db& db) {
        store::requireLease(db, lease);
        GateKey key = store::gateKey(db, lease.instance);
        key.*field = value;
        store::saveGateKey(db, lease.instance, key);
        log(db, true, lease.instance, what);
    });
}

} // namespace

Result<QByteArray> gateSecret(store::Store& store, qint64 instanceKey)
{
    return keyOf(store, instanceKey).and_then([](const GateKey& key) -> Result<QByteArray> {
        const QString advice = " Say where it is with `belay-cli gate secret`.";
        if (key.secretReference.isEmpty())
            return fail(Error::Code::Failed, "This database knows no secret for the instance's gates." + advice);
        return secrets::read(key.secretReference).map_error([&](const Error& error) {
            return Error{Error::Code::Failed, "The program that holds the instance's lease cannot read what signs its "
                                              "gates. " +
                                                  error.message + advice};
        });
    });
}

Result<QString> gateCredential(store::Store& store, n8n::Client& client, const store::Lease& lease)
{
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);
    const Result<GateKey> key = keyOf(store, lease.instance);
    if (!key)
        return fail(key.error());
    if (!key->credentialId.isEmpty() && n8n::mayHaveCredential(client, key->credentialId))
        return key->credentialId;

    Result<> hasSecret;
    if (key->secretReference.isEmpty()) {
        hasSecret = secrets::keep(n8n::newGateSecret()).and_then([&](const QString& reference) {
            return remember(store, lease, &GateKey::secretReference, reference, "Made, to sign the answers to gates.");
        });
    }
    return hasSecret.and_then([&] { return gateSecret(store, lease.instance); })
        .and_then([&](const QByteArray& secret) { return n8n::createGateCredential(client, secret); })
        .and_then([&](const QString& id) {
            return remember(store, lease, &GateKey::credentialId, id, "Handed to n8n.").map([&] { return id; });
        });
}

Result<> provideGateCredential(store::Store& store, const store::Lease& lease, const std::stop_token& stop)
{
    const Result<QString> id = holderConnection(store, lease).and_then([&](const n8n::Connection& connection) {
        n8n::Client client(connection, stop);
        return gateCredential(store, client, lease);
    });
    return store.write([&](Db& db) {
        store::requireLease(db, lease);
        GateKey key = store::gateKey(db, lease.instance);
        key.isWanted = false;
        key.error = id ? QString() : id.error().message;
        store::saveGateKey(db, lease.instance, key);
    });
}

Result<> setGateSecret(store::Store& store, const QString& instance, const QString& reference,
                       const QString& credentialId)
{
    static const QRegularExpression idShape("\\A[A-Za-z0-9_-]{0,64}\\z");
    if (!idShape.match(credentialId).hasMatch())
        return fail(Error::Code::BadInput, "Give the credential's id, as it stands in the editor's address.");
    const Result<QByteArray> secret = secrets::read(reference);
    if (!secret)
        return fail(secret.error());
    // Readers of a run see a signed token, against which a short secret could be guessed.
    constexpr qsizetype shortestSecret = 32;
    if (secret->size() < shortestSecret)
        return fail(Error::Code::BadInput, QString("The secret needs at least %1 characters.").arg(shortestSecret));

    return store.write([&](Db& db) {
        return requireRole(db, domain::Role::Admin, "gate secret").map([&] {
            const qint64 instanceKey = store::instanceNamed(db, instance).key;
            GateKey key = store::gateKey(db, instanceKey);
            key.secretReference = reference;
            if (!credentialId.isEmpty())
                key.credentialId = credentialId;
            store::saveGateKey(db, instanceKey, key);
            log(db, false, instanceKey, "Now read from " + secrets::describe(reference) + '.');
        });
    });
}

} // namespace belay::engine
