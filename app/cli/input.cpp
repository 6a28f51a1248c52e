#include "app/cli/input.h"

#include "app/cli/status.h"
#include "models/secrets/secrets.h"

#include <unistd.h>

namespace belay::cli {

QString readSettingsFile(const QString& path)
{
    const Result<QString> text = readText(path, 1);
    if (!text)
        quit(Error::Code::Failed,
             QString("Cannot read %1. %2").arg(path == "-" ? "standard input" : path, text.error().message));
    return *text;
}

QByteArray secretFromStandardInput(const char* prompt)
{
    return isatty(STDIN_FILENO) ? QByteArray(getpass(prompt)) : readSettingsFile("-").toUtf8();
}

bool hasOneOf(const Call& call, const QStringList& options)
{
    const auto given = std::ranges::count_if(options, [&](const QString& option) { return call.has(option); });
    if (given > 1)
        quit(Error::Code::BadInput, "Give only one of " + options.join(", ") + '.');
    return given == 1;
}

QString referenceIn(const Call& call, const QString& prefix)
{
    if (call.has(prefix + "-env"))
        return secrets::fromEnvironment(call.text(prefix + "-env"));
    return call.has(prefix + "-file") ? secrets::fromFile(call.text(prefix + "-file")) : QString();
}

} // namespace belay::cli
