#pragma once

#include <string_view>

// Belay's own parsers, each followed by what the product does with its result. A broken invariant aborts.
namespace belay::fuzz {

/// The reader of an execution, with the verdict, the redaction and the evidence.
void execution(std::string_view bytes);

/// The redactor, on text that stands alone.
void text(std::string_view bytes);

/// A workflow's triggers, or a bare cron expression, and the runs that are due by them.
void schedule(std::string_view bytes);

/// Each kind of file that can be imported: prices, a policy, rules and exported workflows.
void importedFile(std::string_view bytes);

} // namespace belay::fuzz
