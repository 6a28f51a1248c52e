#pragma once

#include "models/engine/casefile.h"

// What commands check before they act.
namespace belay::engine {

/// Refuses typed text that is too long, or empty where it `isNeeded`.
Result<> checkReason(const QString& reason, bool isNeeded);

/// Why this person may not bring `event` about now; empty if they may. `seenVersion` as for `act`.
QString whyNotOffered(store::Db& db, const store::CaseRow& row, domain::Event event, qint64 seenVersion);

/// Why a replay with this verdict may not be sent; empty if it may.
QString whyNotAccepted(const domain::Verdict& verdict, bool acceptsRisk, const QStringList& shownRisks);

} // namespace belay::engine
