#pragma once

#include <QString>

class QSqlDatabase;

namespace belay::store {

/// The parameter of an address that says where its password is kept (see `secrets::read`).
inline constexpr char secretParameter[] = "secret";

/// Whether it is a postgresql:// address rather than a path.
bool isServer(const QString& location);

/// Whether it is meant as an address, and is none that Belay takes. It must not become the name of a file.
bool isMistypedAddress(const QString& location);

bool holdsPassword(const QString& location);

/// Empty where the address has none.
QString parameterOf(const QString& address, const QString& name);
/// An empty value takes the parameter out.
QString withParameter(const QString& address, const QString& name, const QString& value);

/// Puts the password in the place of `secretParameter`. It can wait for the keychain. Throws `Abort`.
QString withKeptPassword(const QString& address);

bool isOnThisMachine(const QString& address);

/// `sslmode` or PGSSLMODE; empty where neither is set.
QString tlsModeOf(const QString& address);

/// Whether the server's certificate and name are checked. They are for any server but one on this machine, unless
/// `sslmode` or PGSSLMODE says otherwise.
bool verifiesServer(const QString& address);

/// Throws `Abort` for an address that is not well formed.
void pointAtServer(QSqlDatabase& database, const QString& address);

/// After `open` has failed: the cause, and what to do about it.
QString whyNotConnected(const QSqlDatabase& database);

} // namespace belay::store
