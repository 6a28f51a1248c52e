#pragma once

#include "models/domain/cases/role.h"
#include "models/engine/casefile.h"

// What commands check before they act.
namespace belay::engine {

/// Refuses typed text that is too long, or empty where it `isNeeded`.
Result<> checkReason(const QString& reason, bool isNeeded);

/// Why `person` may not do what takes `role`; empty if they may.
QString whyNotAllowed(store::Db& db, const QString& person, domain::Role role);

/// For a command that is not about a case, in its write transaction: logs the refusal of `what`, and returns it.
Result<> requireRole(store::Db& db, domain::Role role, const QString& what);

/// Why the file's person may not bring `event` about now, by role, state or claim; empty if they may. `seenVersion`
/// as for `act`.
QString whyNotOffered(store::Db& db, const CaseFile& file, domain::Event event, qint64 seenVersion);

/// Why a replay with this verdict may not be sent; empty if it may.
QString whyNotAccepted(const domain::Verdict& verdict, bool acceptsRisk, const QStringList& shownRisks);

} // namespace belay::engine
