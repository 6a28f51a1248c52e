#pragma once

#include "models/store/audit.h"
#include "models/store/store.h"

#include <stop_token>

class QIODevice;

namespace belay::engine {

enum class ExportFormat { Csv, Jsonl };
domain::Names namesOf(ExportFormat);

/// Writes the entries oldest first, in constant memory, and returns how many. No CSV cell can act as a formula.
/// `progress` gets the count so far.
Result<qint64> exportAudit(store::Store& store, const store::AuditFilter& filter, ExportFormat format, QIODevice& out,
                           const std::stop_token& stop = {}, const std::function<void(qint64)>& progress = {});

} // namespace belay::engine
