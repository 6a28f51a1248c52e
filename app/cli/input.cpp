#include "app/cli/input.h"

#include "app/cli/status.h"

namespace belay::cli {

QString readSettingsFile(const QString& path)
{
    const Result<QString> text = readText(path, 1);
    if (!text)
        quit(Error::Code::Failed,
             QString("Cannot read %1. %2").arg(path == "-" ? "standard input" : path, text.error().message));
    return *text;
}

} // namespace belay::cli
