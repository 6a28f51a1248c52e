#pragma once

#include "models/domain/result.h"

namespace belay::cli {

enum class Status { Done = 0, Failed = 1, WrongUsage = 2, HeldBack = 3 };

/// Prints the error, and returns the exit status that it stands for.
Status report(const Error& error);

/// For a command on several things: a failure outranks being held back, which outranks success.
Status worse(Status first, Status second);

/// Ends the command. `runCommandLine` reports it.
struct Quit {
    Error error;
};

[[noreturn]] void quit(Error::Code code, const QString& message);

/// The value, or else ends the command.
template <typename T>
T must(Result<T> result)
{
    if (!result)
        throw Quit{result.error()};
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

} // namespace belay::cli
