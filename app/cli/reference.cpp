#include "app/cli/reference.h"

namespace belay::cli {
namespace {

bool isOption(const Parameter& parameter)
{
    return parameter.name.startsWith("--");
}

/// One line that roff prints as it is.
QString roffLine(const QString& text)
{
    QString line = "\\&";
    for (const char32_t character : text.simplified().toUcs4()) {
        if (character == '-')
            line += "\\-";
        else if (character >= 0x7f || QStringView(u"\\'`\"~^").contains(QChar(character)))
            line += "\\[u" + QString::number(character, 16).toUpper().rightJustified(4, '0') + ']';
        else
            line += QChar(character);
    }
    return line + '\n';
}

QString roffParameters(const Command& command)
{
    QString roff;
    for (const Parameter& parameter : command.parameters) {
        if (isOption(parameter) || !parameter.help.isEmpty())
            roff += ".TP\n.B " + roffLine(parameter.name + ' ' + parameter.value) + roffLine(parameter.help);
    }
    return roff;
}

QString synopsisOf(const Command& command)
{
    using enum Parameter::Count;
    QString words;
    for (const Parameter& parameter : command.parameters) {
        const bool isRequired = parameter.count == Required || parameter.count == OneOrMore;
        const QString more = parameter.count == OneOrMore || parameter.count == Any ? "..." : "";
        const QString typed = QString(parameter.name + ' ' + parameter.value).trimmed() + more;
        if (isRequired || !isOption(parameter))
            words += ' ' + (isRequired ? typed : '[' + typed + ']');
    }
    return words;
}

QString roffCommands(const Command& group, const QString& path)
{
    QString roff;
    for (const Command& command : group.subcommands) {
        if (command.run)
            roff += ".SS " + roffLine(path + command.name + synopsisOf(command)) + roffLine(command.help);
        roff += roffParameters(command) + roffCommands(command, path + command.name + ' ');
    }
    return roff;
}

} // namespace

QString manualPage(const Command& root)
{
    return R"(.TH BELAY-CLI 1 "" Belay
.ad l
.nh
.SH NAME
belay\-cli \- operations console for n8n, on the command line
.SH SYNOPSIS
.B belay\-cli
.RI [ OPTION "...] " COMMAND " [" ARGUMENT ...]
.SH DESCRIPTION
)" + roffLine(root.help) +
           ".SH OPTIONS\n" + roffParameters(root) + ".SH COMMANDS\n" + roffCommands(root, {}) + R"(.SH EXIT STATUS
0 done, 1 failed, 2 wrong usage, 3 held back by a guard or waiting.
.SH FILES
.TP
.I ~/.local/share/belay/belay.db
The database, unless \-\-db or BELAY_DB names another.
.SH SEE ALSO
.BR belay (1),
.BR belay\-service (8),
and the manual in
.IR /usr/share/doc/belay\-cli .
)";
}

QString completions(const Command& root, const QStringList& words)
{
    const Command* command = &root;
    std::vector<Parameter> options = root.parameters;
    int valuesDue = 0;
    for (const QString& word : words.first(std::max<qsizetype>(words.size() - 1, 0))) {
        const auto option = std::ranges::find(options, word, &Parameter::name);
        const auto subcommand = std::ranges::find(command->subcommands, word, &Command::name);
        if (valuesDue > 0) {
            // Bash makes a word of the sign in --db=FILE.
            valuesDue -= word == "=" ? 0 : 1;
        } else if (option != options.end()) {
            valuesDue = option->value.isEmpty() ? 0 : std::max(option->valuesEachTime, 1);
        } else if (subcommand != command->subcommands.end()) {
            command = &*subcommand;
            std::ranges::copy_if(command->parameters, std::back_inserter(options), isOption);
        }
    }
    const QString typed = words.value(words.size() - 1);
    QString lines;
    const auto offer = [&](const auto& candidates) {
        for (const auto& candidate : candidates) {
            if (valuesDue == 0 && candidate.name.startsWith(typed))
                lines += candidate.name + '\t' + candidate.help.simplified() + '\n';
        }
    };
    options.push_back({"--help", "", "Print the help"});
    if (typed.startsWith('-'))
        offer(options);
    else
        offer(command->subcommands);
    return lines;
}

} // namespace belay::cli
