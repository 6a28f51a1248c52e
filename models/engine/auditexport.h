#pragma once

#include "models/store/audit.h"
#include "models/store/store.h"

#include <stop_token>

class QIODevice;

namespace belay::engine {

enum class ExportFormat { Csv, Jsonl };
domain::Names namesOf(ExportFormat);

/// Without the byte order mark, Excel reads UTF-8 as the local code page.
inline constexpr char csvStart[] = "\xEF\xBB\xBF";

/// Quoted, and so that it cannot act as a formula.
QString csvCell(QString text);

/// ISO 8601 in UTC, with milliseconds.
QString isoTime(qint64 millisecondsSince1970);

/// An entry as a line of JSON Lines holds it: enough to work its hash out again.
Json toJson(const store::AuditEntry& entry);

/// Hands out the entries oldest first, outside any transaction, until `visit` fails. The last page can be empty.
Result<> forEachAuditPage(store::Store& store, const store::AuditFilter& filter,
                          const std::function<Result<>(const std::vector<store::AuditEntry>&)>& visit);

/// Writes the entries oldest first, in constant memory, and returns how many. No CSV cell can act as a formula.
/// `progress` gets the count so far. The export is then logged, also where it was stopped or failed on the way.
Result<qint64> exportAudit(store::Store& store, const store::AuditFilter& filter, ExportFormat format, QIODevice& out,
                           const std::stop_token& stop = {}, const std::function<void(qint64)>& progress = {});

} // namespace belay::engine
