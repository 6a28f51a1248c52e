#pragma once

#include "models/n8n/connection.h"

#include <QStringList>

#include <stop_token>

namespace belay::n8n {

struct Probed {
    QString root;
    /// What will not work, or is unwise.
    QStringList warnings;
};

/// Tries `connection` at each of `roots` until n8n's API answers, and checks what the key may do there. It only
/// reads. An error names the cause.
Result<Probed> probe(Connection connection, const QStringList& roots, const std::stop_token& stop);

} // namespace belay::n8n
