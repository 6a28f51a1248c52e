#pragma once

#include "models/n8n/client.h"
#include "models/store/leases.h"
#include "models/store/store.h"

// An instance's gates share one secret. Belay keeps it as it keeps an API key, and n8n keeps it in a credential.
namespace belay::engine {

Result<QByteArray> gateSecret(store::Store& store, qint64 instanceKey);

/// For the holder of the lease: the credential's id. Makes the secret and the credential where there is none.
Result<QString> gateCredential(store::Store& store, n8n::Client& client, const store::Lease& lease);

/// Likewise, for someone who has asked for it and waits.
Result<> provideGateCredential(store::Store& store, const store::Lease& lease, const std::stop_token& stop);

/// An admin's command. Says where the secret is from now on (see `secrets::read`) and, if `credentialId` is not empty,
/// which credential holds it.
Result<> setGateSecret(store::Store& store, const QString& instance, const QString& reference,
                       const QString& credentialId);

} // namespace belay::engine
