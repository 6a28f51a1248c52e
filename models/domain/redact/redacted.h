#pragma once

#include "models/domain/json.h"

#include <QString>

#include <memory>

namespace belay::domain {

/// Text that holds no secret. Only the redactor makes one from run-time text, and the store accepts nothing else.
class Redacted {
public:
    Redacted() = default;

    /// For the program's own words.
    template <size_t Size>
    static Redacted literal(const char (&text)[Size])
    {
        return Redacted(QString::fromUtf8(text));
    }

    const QString& text() const { return m_text; }

    /// Reshapes the text, as by folding or shortening it. `reshape` must add nothing that came from a run.
    template <typename Reshape>
    Redacted derive(Reshape reshape) const
    {
        return Redacted(reshape(m_text));
    }

private:
    friend class Redaction;
    friend class RedactedJson;
    explicit Redacted(QString text) : m_text(std::move(text)) {}

    QString m_text;
};

/// A document that holds no secret.
class RedactedJson {
public:
    const Json& value() const { return *m_value; }

    /// Takes text out of the document. `extract` must add nothing that came from a run.
    template <typename Extract>
    Redacted derive(Extract extract) const
    {
        return Redacted(extract(*m_value));
    }

private:
    friend class Redaction;
    explicit RedactedJson(std::shared_ptr<const Json> value) : m_value(std::move(value)) {}

    std::shared_ptr<const Json> m_value;
};

} // namespace belay::domain
