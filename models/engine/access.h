#pragma once

#include "models/n8n/connection.h"
#include "models/store/instances.h"
#include "models/store/leases.h"
#include "models/store/store.h"

#include <stop_token>

// Which key is used for what. The instance's key is for the holder of its lease. In a team that key stays on the
// watcher's machine, and each person reads with a key of their own, of which the database knows nothing.
namespace belay::engine {

/// With the instance's key. A request that changes anything leaves only while the lease still stands.
Result<n8n::Connection> holderConnection(store::Store& store, const store::Lease& lease);

/// With the person's own key if they have one for that address, or else the instance's.
Result<n8n::Connection> readerConnection(const store::InstanceSettings& settings);
Result<n8n::Connection> readerConnection(store::Store& store, qint64 instanceKey);

/// As in `InstanceDraft`. Without headers, the instance's are used.
struct OwnKey {
    QString keyReference;
    QByteArray key;
    QString headersReference;
    QByteArray headers;
};

/// Where it is kept; empty for none.
QString ownKeyReference(const store::InstanceSettings& settings);

/// Tests it first. It is kept for the instance's present address, and never sent to another.
Result<> saveOwnKey(const store::InstanceSettings& settings, const OwnKey& own, const std::stop_token& stop = {});
Result<> forgetOwnKey(const store::InstanceSettings& settings);

} // namespace belay::engine
