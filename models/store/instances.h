#pragma once

#include "models/store/db.h"

namespace belay::store {

/// How to reach an instance. Secrets are only named here: see `secrets::read`.
struct InstanceSettings {
    QString name;
    QString url;
    QString keyReference;
    /// Names a secret with one `Name: value` a line; empty for none.
    QString headersReference;
    QString caCertificates;

    bool operator==(const InstanceSettings&) const = default;
};

struct SyncStatus {
    /// When the last pass that reached n8n began; 0 before the first.
    qint64 syncedAt = 0;
    /// When the last pass that left nothing to read began.
    qint64 completeAt = 0;
    /// Why the last pass failed, and when; empty and 0 if it did not.
    QString error;
    qint64 failedAt = 0;
    /// Execution ids gone through and in all, while history fills in; else both 0.
    qint64 done = 0;
    qint64 total = 0;

    bool operator==(const SyncStatus&) const = default;
};

struct Instance {
    qint64 key = 0;
    InstanceSettings settings;
    SyncStatus sync;
    /// Some engine holds its lease.
    bool isWatched = false;

    bool operator==(const Instance&) const = default;
};

/// By name, without removed ones.
std::vector<Instance> instances(Db& db);

/// Letter case does not matter. Throws `Abort` with the names there are.
Instance instanceNamed(Db& db, const QString& name);
qint64 instanceKeyEvenIfRemoved(Db& db, const QString& name);

/// Throws `Abort` where it has been removed.
Instance instanceWithKey(Db& db, qint64 key);

/// A removed instance keeps its name and its cases. Its address, if `name` is such a one.
std::optional<QString> urlOfRemovedInstance(Db& db, const QString& name);

/// Adds it, or replaces the settings of the one with that name, removed or not. Returns its key.
qint64 saveInstance(Db& db, const InstanceSettings& settings);
void removeInstance(Db& db, qint64 key);

/// Where the sync goes on from: text that only the engine reads.
QString syncPosition(Db& db, qint64 instance);
void saveSyncPosition(Db& db, qint64 instance, const QString& position);
void saveSyncStatus(Db& db, qint64 instance, const SyncStatus& status);

} // namespace belay::store
