#include "app/cli/commandline.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/reference.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace belay::cli {
namespace {

Command program()
{
    Command root{
        "belay-cli",
        "Belay, an operations console for n8n: see a failure, understand it, replay it once.",
        {{"--db", "PATH|URL", "A SQLite file or a postgresql:// address; by default BELAY_DB, then `database use`"},
         {"--json", "", "Print results as JSON"}}};
    for (const auto group :
         {instanceCommands, syncCommands,     queueCommands,    showCommands,    replayCommands, caseCommands,
          bulkCommands,     gateCommands,     workflowCommands, peopleCommands,  policyCommands, breakerCommands,
          checkCommands,    applyCommands,    costCommands,     priceCommands,   limitCommands,  healthCommands,
          guardCommands,    watchdogCommands, logTableCommands, channelCommands, alertCommands,  reportCommands,
          drillCommands,    ruleCommands,     auditCommands,    dataCommands,    doctorCommands, databaseCommands})
        std::ranges::move(group(), std::back_inserter(root.subcommands));
    root.subcommands.push_back({"manual", "Print the manual page, for `man -l -`", {}, [](const Call&) {
                                    printBytes(manualPage(program()).toUtf8());
                                    return Status::Done;
                                }});
    return root;
}

void declare(CLI::App& parser, const Command& command)
{
    using enum Parameter::Count;
    parser.require_subcommand(0, 1);
    for (const Parameter& parameter : command.parameters) {
        const std::string name = parameter.name.toStdString();
        const std::string help = parameter.help.toStdString();
        if (name.starts_with("--") && parameter.value.isEmpty()) {
            // Otherwise --accept-risk=false would count as given.
            parser.add_flag(name, help)->disable_flag_override();
            continue;
        }
        CLI::Option* option = parser.add_option(name, CLI::callback_t(), help);
        option->type_name(parameter.value.toStdString())
            ->required(parameter.count == Required || parameter.count == OneOrMore);
        if (parameter.count == OneOrMore || parameter.count == Any)
            option->expected(1, -1)->allow_extra_args();
        if (parameter.valuesEachTime > 0)
            option->type_size(parameter.valuesEachTime)->expected(1)->take_all();
    }
    for (const Command& subcommand : command.subcommands)
        declare(*parser.add_subcommand(subcommand.name.toStdString(), subcommand.help.toStdString()), subcommand);
}

Status wrongUsage(const CLI::App& parser, const QString& what)
{
    QString command = "belay-cli";
    for (auto chosen = parser.get_subcommands(); !chosen.empty(); chosen = chosen.front()->get_subcommands())
        command += ' ' + QString::fromStdString(chosen.front()->get_name());
    return report({Error::Code::BadInput, QString("%1. See `%2 --help`.").arg(what, command)});
}

/// Quotes only an option's name: a stray value may be a key.
QString describeExtras(const CLI::App& parser)
{
    for (const std::string& extra : parser.remaining(true)) {
        if (extra.starts_with("--") && extra != "--")
            return "Unknown option " + QString::fromStdString(extra).section('=', 0, 0);
    }
    return "Unknown command, or an argument too many";
}

Status run(const CLI::App& parser, const Command& command, QMap<QString, QStringList> given)
{
    for (const Parameter& parameter : command.parameters) {
        for (const std::string& value : parser.get_option(parameter.name.toStdString())->results())
            given[parameter.name] << QString::fromStdString(value);
    }
    for (const Command& subcommand : command.subcommands) {
        if (const CLI::App* chosen = parser.get_subcommand(subcommand.name.toStdString()); chosen->parsed())
            return run(*chosen, subcommand, given);
    }
    if (!command.run) {
        std::cerr << parser.help(parser.get_parent() ? "belay-cli" : "");
        return Status::WrongUsage;
    }
    Call call(given);
    return command.run(call);
}

Status parseAndRun(int argc, const char* const* argv)
{
    const Command root = program();
    if (argc > 1 && argv[1] == std::string_view("--complete")) {
        printBytes(completions(root, QStringList(argv + 2, argv + argc)).toUtf8());
        return Status::Done;
    }
    CLI::App parser(root.help.toStdString(), root.name.toStdString());
    parser.set_version_flag("--version", "belay-cli " BELAY_VERSION);
    parser.footer("--db and --json go before or after the command.\n"
                  "Exit status: 0 done, 1 failed, 2 wrong usage, 3 held back by a guard or waiting.");
    parser.fallthrough();
    declare(parser, root);
    try {
        parser.parse(argc, argv);
        return run(parser, root, {});
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return Status::Done;
    } catch (const CLI::ExtrasError&) {
        return wrongUsage(parser, describeExtras(parser));
    } catch (const CLI::ParseError& error) {
        return wrongUsage(parser, QString::fromUtf8(error.what()));
    } catch (const Quit& quit) {
        return report(quit.error);
    }
}

} // namespace

Status runCommandLine(int argc, const char* const* argv)
{
    const Status status = parseAndRun(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        return report({Error::Code::Failed, "Cannot write to standard output."});
    return status;
}

} // namespace belay::cli
