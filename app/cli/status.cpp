#include "app/cli/status.h"

#include "app/cli/output.h"

namespace belay::cli {

Status report(const Error& error)
{
    printNotice("belay-cli: " + error.message);
    if (error.code == Error::Code::BadInput)
        return Status::WrongUsage;
    return error.code == Error::Code::HeldBack ? Status::HeldBack : Status::Failed;
}

Status worse(Status first, Status second)
{
    if (first == Status::Done || second == Status::Done)
        return std::max(first, second);
    return std::min(first, second);
}

void quit(Error::Code code, const QString& message)
{
    throw Quit{{code, message}};
}

} // namespace belay::cli
