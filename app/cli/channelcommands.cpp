#include "models/engine/channels/channelcommands.h"

#include "app/cli/command.h"
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "models/domain/language.h"
#include "models/secrets/secrets.h"

#include <nlohmann/json.hpp>

#include <unistd.h>

namespace belay::cli {
namespace {

using domain::ChannelField;
using domain::ChannelType;
using domain::Tier;
using store::Channel;
using Count = Parameter::Count;

/// The ways to give a field. The first one's help is left to the caller.
std::vector<Parameter> optionsOf(const ChannelField& field)
{
    const QString name = QString("--") + field.name;
    if (field.isSecret) {
        return {{name + "-env", "VAR"},
                {name + "-file", "FILE", "The same, in a file"},
                {name + "-stdin", "", "The same, read from standard input and kept in the keychain"}};
    }
    if (field.shape == ChannelField::Shape::Certificates)
        return {{name + "-file", "FILE"}};
    return {{name, "TEXT"}};
}

/// Those of all types, each once.
std::vector<Parameter> fieldOptions()
{
    std::vector<Parameter> options;
    QMap<QString, QMap<QString, QStringList>> typesByMeaning;
    for (const ChannelType type : domain::allOf<ChannelType>()) {
        for (const ChannelField& field : traitsOf(type).fields) {
            const std::vector<Parameter> own = optionsOf(field);
            if (!typesByMeaning.contains(own.front().name))
                options.insert(options.end(), own.begin(), own.end());
            typesByMeaning[own.front().name][QString("%1. %2").arg(field.label, field.help)] << nameOf(type);
        }
    }
    for (Parameter& option : options) {
        for (const auto& [meaning, types] : typesByMeaning[option.name].asKeyValueRange())
            option.help += QString("%1%2 (%3)").arg(option.help.isEmpty() ? "" : "\n", meaning, types.join(", "));
    }
    return options;
}

/// "slack takes --url-env."
QString usageOf(ChannelType type)
{
    QStringList options;
    for (const ChannelField& field : traitsOf(type).fields) {
        const QString name = optionsOf(field).front().name;
        options << (field.isNeeded ? name : '[' + name + ']');
    }
    return QString("The type %1 takes %2.").arg(nameOf(type), options.isEmpty() ? "no options" : options.join(' '));
}

std::vector<Tier> tiersIn(const QString& list)
{
    if (list == "all")
        return domain::allOf<Tier>();
    std::vector<Tier> tiers;
    for (const QString& name : list.split(',')) {
        const std::optional<Tier> tier = domain::fromName<Tier>(name);
        if (!tier)
            quit(Error::Code::BadInput, "--tiers takes `all`, or some of: " + domain::allNames<Tier>() + '.');
        tiers.push_back(*tier);
    }
    return tiers;
}

engine::GivenSecret secretIn(const Call& call, const ChannelField& field, const QString& option)
{
    if (option.endsWith("-env"))
        return {secrets::fromEnvironment(call.text(option))};
    if (option.endsWith("-file"))
        return {secrets::fromFile(call.text(option))};
    const QByteArray typed = isatty(STDIN_FILENO) ? QByteArray(getpass(qPrintable(field.label + QString(": "))))
                                                  : readSettingsFile("-").toUtf8();
    if (typed.trimmed().isEmpty())
        quit(Error::Code::BadInput, QString("Standard input holds nothing for %1.").arg(option));
    return {.value = typed};
}

engine::ChannelChange changeIn(const Call& call, ChannelType type)
{
    engine::ChannelChange change;
    if (call.has("--tiers"))
        change.tiers = tiersIn(call.text("--tiers"));
    QStringList strays = call.texts("--unset");
    for (const Parameter& option : fieldOptions()) {
        if (call.has(option.name))
            strays << option.name;
    }
    for (const ChannelField& field : traitsOf(type).fields) {
        QStringList given;
        if (strays.removeAll(QString(field.name)) > 0)
            given << "--unset";
        for (const Parameter& option : optionsOf(field)) {
            if (strays.removeOne(option.name))
                given << option.name;
        }
        if (given.size() > 1)
            quit(Error::Code::BadInput, "Give only one of " + given.join(", ") + '.');
        for (const QString& option : std::as_const(given)) {
            const bool isUnset = option == "--unset";
            if (field.isSecret)
                change.secrets[field.name] = isUnset ? engine::GivenSecret() : secretIn(call, field, option);
            else if (option.endsWith("-file"))
                change.settings[field.name] = readSettingsFile(call.text(option));
            else
                change.settings[field.name] = isUnset ? QString() : call.text(option);
        }
    }
    if (!strays.isEmpty()) {
        const QString stray = strays.front().startsWith("--") ? strays.front() : "What --unset names";
        quit(Error::Code::BadInput, stray + " is not for this channel. " + usageOf(type));
    }
    return change;
}

Json jsonOf(const Channel& channel)
{
    Json settings = Json::object();
    Json places = Json::object();
    for (const auto& [name, value] : channel.settings.asKeyValueRange())
        settings[name.toStdString()] = json::from(value);
    for (const auto& [name, reference] : channel.secretReferences.asKeyValueRange())
        places[name.toStdString()] = json::from(secrets::describe(reference));
    return {{"name", json::from(channel.name)},
            {"type", json::from(nameOf(channel.type))},
            {"tiers", json::from(engine::tiersText(channel).split(", "))},
            {"enabled", channel.isEnabled},
            {"settings", settings},
            {"secrets", places},
            {"delivered_at", timeOrNull(channel.health.deliveredAt)},
            {"failed_at", timeOrNull(channel.health.failedAt)},
            {"error", textOrNull(channel.health.error)},
            {"failures", channel.health.failures}};
}

Status printSaved(const Call& call, const Channel& channel)
{
    if (call.wantsJson())
        printJson(jsonOf(channel));
    else
        printLine(QString("%1 is saved, for %2.").arg(channel.name, engine::tiersText(channel)));
    return Status::Done;
}

Status addChannel(Call& call)
{
    const ChannelType type = call.choice<ChannelType>("TYPE").value_or(ChannelType{});
    engine::ChannelChange given = changeIn(call, type);
    given.name = call.text("NAME");
    for (const ChannelField& field : traitsOf(type).fields) {
        if (field.isNeeded && !given.settings.contains(field.name) && !given.secrets.contains(field.name))
            quit(Error::Code::BadInput, optionsOf(field).front().name + " is missing. " + usageOf(type));
    }
    return printSaved(call, must(engine::addChannel(call.store(), type, given)));
}

Status edit(Call& call)
{
    const Channel channel = call.read([&](store::Db& db) { return store::channelNamed(db, call.text("NAME")); });
    engine::ChannelChange change = changeIn(call, channel.type);
    if (call.has("--rename"))
        change.name = call.text("--rename");
    if (call.has("--on") && call.has("--off"))
        quit(Error::Code::BadInput, "Give only one of --on, --off.");
    if (call.has("--on") || call.has("--off"))
        change.isEnabled = call.has("--on");
    return printSaved(call, must(engine::editChannel(call.store(), channel.name, change)));
}

Status listChannels(Call& call)
{
    const std::vector<Channel> channels = call.read(store::channels);
    if (call.wantsJson()) {
        Json all = Json::array();
        std::ranges::transform(channels, std::back_inserter(all), jsonOf);
        printJson(all);
        return Status::Done;
    }
    if (channels.empty())
        printNotice("There is no channel, so nobody is alerted. See `belay-cli channel add --help`.");
    Table table({"NAME", "TYPE", "TIERS", "LAST DELIVERY", "STATE"});
    for (const Channel& channel : channels) {
        const QString state = !channel.isEnabled               ? "off"
                              : channel.health.isFailing()     ? "failing: " + channel.health.error
                              : channel.health.deliveredAt > 0 ? "works"
                                                               : "not tried";
        table.add({channel.name, nameOf(channel.type), engine::tiersText(channel),
                   localTime(channel.health.deliveredAt), state});
    }
    table.print();
    return Status::Done;
}

Status testChannel(Call& call)
{
    domain::useLanguage(domain::systemLanguage());
    must(engine::testChannel(call.store(), call.text("NAME")));
    if (call.wantsJson())
        printJson({{"name", json::from(call.text("NAME"))}, {"sent", true}});
    else
        printLine("The test was sent, or for the desktop left for a window. Check that it arrives.");
    return Status::Done;
}

Status order(Call& call)
{
    must(engine::orderChannels(call.store(), call.texts("NAME")));
    return listChannels(call);
}

Status removeChannel(Call& call)
{
    must(engine::removeChannel(call.store(), call.text("NAME")));
    printNotice("Removed.");
    return Status::Done;
}

std::vector<Parameter> withFields(std::vector<Parameter> parameters)
{
    parameters.push_back({"--tiers", "LIST", "Such as L1,L2. By default all but L4, and L1 for a call or a page"});
    std::ranges::move(fieldOptions(), std::back_inserter(parameters));
    return parameters;
}

} // namespace

Commands channelCommands()
{
    const Parameter name{"NAME", "", "A short name, such as ops", Count::Required};
    return {{.name = "channel",
             .help = "Say where alerts go",
             .subcommands = {
                 {"add", "Add a channel. A secret's variable or file is read now and at each send",
                  withFields({name, {"TYPE", "", domain::allNames<ChannelType>(), Count::Required}}), addChannel},
                 {"edit", "Change what is given and keep the rest",
                  withFields({name,
                              {"--rename", "NAME", "Its new name"},
                              {"--on", "", "Switch it on"},
                              {"--off", "", "Switch it off"},
                              {"--unset", "FIELD", "Take a setting or a secret away, such as ca", Count::Optional, 1}}),
                  edit},
                 {"list", "List the channels in their order, with their health", {}, listChannels},
                 {"test", "Send a test message", {name}, testChannel},
                 {"order", "Try these first, in this order", {{"NAME", "", "Channels", Count::OneOrMore}}, order},
                 {"remove", "Remove a channel, and forget the secrets that Belay kept for it", {name}, removeChannel},
             }}};
}

} // namespace belay::cli
