#pragma once

#include "models/domain/result.h"

// Which database both programs open when they are told of none. These calls can wait for a server and the keychain.
namespace belay::engine {

struct DatabaseDraft {
    /// A path or a postgresql:// address; empty for the person's own file.
    QString location;
    /// It goes to the keychain, as does one in the address. Without any, the one that is kept for this role and
    /// server stays.
    QByteArray password;
    /// From `secrets::fromEnvironment` or `secrets::fromFile`.
    QString passwordReference;
    /// The certificate of a private CA.
    QString caFile;
};

struct DatabaseReport {
    enum class Transport { File, Plain, Encrypted, Verified };

    /// Without a password.
    QString location;
    QString user;
    /// Using it would set Belay up there.
    bool isEmpty = false;
    Transport transport = Transport::File;

    QString words() const;
};

/// Changes and creates nothing.
Result<DatabaseReport> testDatabase(const DatabaseDraft& draft);

/// Opens it, and remembers it. Nothing is copied from the database in use.
Result<DatabaseReport> useDatabase(const DatabaseDraft& draft);

} // namespace belay::engine
