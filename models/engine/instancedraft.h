#pragma once

#include "models/engine/instancecommands.h"

namespace belay::engine {

/// The name without the spaces round it, if it can stand in `name/1234` and on a command line.
Result<QString> checkedName(const QString& typed);

/// The certificates in PEM text and nothing else: a private key in the same file must not reach the database.
Result<QString> certificatesIn(const QString& pem);

/// The roots to try. Refuses a new address for secrets that were saved for another.
Result<QStringList> rootsOf(const InstanceDraft& draft);

/// Looks the secrets up, and leaves the address empty.
Result<n8n::Connection> credentialsOf(const InstanceDraft& draft);

} // namespace belay::engine
