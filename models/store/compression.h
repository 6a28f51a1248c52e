#pragma once

#include "models/domain/redact/redacted.h"

namespace belay::store {

/// Redacted JSON, ready for a column. Making it takes time, so do that outside a transaction.
class Packed {
public:
    explicit Packed(const domain::Redacted& json);

    const QByteArray& bytes() const { return m_bytes; }

private:
    QByteArray m_bytes;
};

/// Throws `Abort` where the bytes are damaged.
Json unpack(const QByteArray& bytes);

} // namespace belay::store
