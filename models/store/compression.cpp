#include "models/store/compression.h"

#include "models/store/db.h"

#include <nlohmann/json.hpp>
#include <zstd.h>

namespace belay::store {

Packed::Packed(const domain::Redacted& json)
{
    const QByteArray text = json.text().toUtf8();
    m_bytes.resize(static_cast<qsizetype>(ZSTD_compressBound(text.size())));
    m_bytes.resize(static_cast<qsizetype>(ZSTD_compress(m_bytes.data(), m_bytes.size(), text.data(), text.size(), 1)));
    m_bytes.squeeze();
}

Json unpack(const QByteArray& bytes)
{
    // The values that stand for an error are far above this.
    constexpr unsigned long long maxSize = 1ULL << 30;
    if (const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size()); size <= maxSize) {
        std::string text(size, '\0');
        ZSTD_decompress(text.data(), text.size(), bytes.data(), bytes.size());
        if (Result<Json> document = json::parse(text))
            return std::move(*document);
    }
    throw Abort{{Error::Code::Failed, "The stored evidence is damaged."}};
}

} // namespace belay::store
