#pragma once

#include "models/domain/redact/redacted.h"

#include <memory>

namespace belay::domain {

/// The compiled redaction rules. Immutable, cheap to copy, and safe to share between threads.
class Redactor {
public:
    /// `userRules` is a list, or null; they add to the built-in ones.
    static Result<Redactor> create(const Json& userRules);

    /// For text that stands alone, such as a note. Masks already in it stay as they are.
    Redacted redact(const QString& text) const;

private:
    friend class Redaction;
    struct Rules;
    std::shared_ptr<const Rules> m_rules;
};

/// Redacts the parts of one execution, remembering each secret so that it is also masked where it is echoed.
class Redaction {
public:
    explicit Redaction(Redactor redactor);
    ~Redaction();
    Q_DISABLE_COPY_MOVE(Redaction)

    /// Notes the secrets of a part that is not kept. Call it before redacting the parts that may echo them.
    void learn(const Json& document);

    /// Learns from the whole document first. Its shape stays, except that a masked number becomes a string.
    RedactedJson redact(Json document);
    Redacted redact(const QString& text);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace belay::domain
