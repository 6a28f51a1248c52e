#pragma once

#include <QString>

#include <tl/expected.hpp>

namespace belay {

struct Error {
    enum class Code {
        Failed,
        /// What was typed or read is not acceptable.
        BadInput,
        NotFound,
        /// A guard refused: nothing is broken, and nothing was done.
        HeldBack,
    };

    Code code = Code::Failed;
    /// A sentence for a person. It never quotes a run's data or a secret.
    QString message;
};

template <typename T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected(std::move(error));
}

inline tl::unexpected<Error> fail(Error::Code code, QString message)
{
    return fail({code, std::move(message)});
}

} // namespace belay
