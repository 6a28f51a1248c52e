#include "models/engine/instancecommands.h"

#include "app/cli/command.h"
#include "app/cli/input.h"
#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "models/engine/access.h"
#include "models/secrets/secrets.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using Count = Parameter::Count;

void applyOptions(const Call& call, engine::InstanceDraft& draft)
{
    draft.isKeyGivenAgain = hasOneOf(call, {"--key-env", "--key-file", "--key-stdin"});
    draft.areHeadersGivenAgain = hasOneOf(call, {"--headers-env", "--headers-file", "--no-headers"});
    if (!draft.isKeyGivenAgain && !draft.saved)
        quit(Error::Code::BadInput, "Say where the API key is: --key-env VAR, --key-file FILE or --key-stdin.");

    if (call.has("URL"))
        draft.address = call.text("URL");
    if (draft.isKeyGivenAgain)
        draft.keyReference = referenceIn(call, "--key");
    if (call.has("--key-stdin"))
        draft.key = secretFromStandardInput("API key: ");
    if (draft.areHeadersGivenAgain)
        draft.headersReference = referenceIn(call, "--headers");
    if (hasOneOf(call, {"--ca-file", "--no-ca"}))
        draft.caCertificates = call.has("--ca-file") ? readSettingsFile(call.text("--ca-file")) : QString();
}

Status printReport(const Call& call, const QString& name, const engine::ConnectionReport& report)
{
    if (call.wantsJson()) {
        printJson(
            {{"name", json::from(name)}, {"url", json::from(report.url)}, {"warnings", json::from(report.warnings)}});
    } else {
        printLine(QString("%1 is connected at %2.").arg(name, report.url));
    }
    for (const QString& warning : report.warnings)
        printNotice("Warning: " + warning);
    return Status::Done;
}

engine::InstanceDraft savedDraft(Call& call)
{
    return engine::draftOf(instanceNamed(call, call.text("NAME")).settings);
}

Status save(Call& call, engine::InstanceDraft draft, engine::SaveAs mode)
{
    applyOptions(call, draft);
    return printReport(call, draft.name, must(engine::saveInstance(call.store(), draft, mode)));
}

Status addInstance(Call& call)
{
    return save(call, {.name = call.text("NAME").trimmed()}, engine::SaveAs::New);
}

Status changeInstance(Call& call)
{
    return save(call, savedDraft(call), engine::SaveAs::Change);
}

Status testInstance(Call& call)
{
    const engine::InstanceDraft draft = savedDraft(call);
    return printReport(call, draft.name, must(engine::testInstance(draft)));
}

Status setOwnKey(Call& call)
{
    const store::InstanceSettings settings = instanceNamed(call, call.text("NAME")).settings;
    const bool isGiven = hasOneOf(call, {"--key-env", "--key-file", "--key-stdin", "--forget"});
    if (hasOneOf(call, {"--headers-env", "--headers-file"}) && (!isGiven || call.has("--forget")))
        quit(Error::Code::BadInput, "Give the headers together with the key.");
    if (call.has("--forget")) {
        must(engine::forgetOwnKey(settings));
    } else if (isGiven) {
        must(engine::saveOwnKey(settings,
                                {.keyReference = referenceIn(call, "--key"),
                                 .key = call.has("--key-stdin") ? secretFromStandardInput("API key: ") : QByteArray(),
                                 .headersReference = referenceIn(call, "--headers")}));
    }
    const QString reference = engine::ownKeyReference(settings);
    const QString place = reference.isEmpty() ? QString() : secrets::describe(reference);
    if (call.wantsJson())
        printJson({{"name", json::from(settings.name)}, {"key_in", textOrNull(place)}});
    else if (place.isEmpty())
        printLine(QString("You have no key of your own for %1.").arg(settings.name));
    else
        printLine(QString("Your own key for %1 is in %2.").arg(settings.name, place));
    return Status::Done;
}

Status listInstances(Call& call)
{
    printInstances(call, call.read(store::instances));
    return Status::Done;
}

Status removeInstance(Call& call)
{
    must(engine::removeInstance(call.store(), call.text("NAME")));
    printNotice("Removed. Its cases and their log stay.");
    return Status::Done;
}

} // namespace

Commands instanceCommands()
{
    const Parameter name{"NAME", "", "A short name, such as prod", Count::Required};
    const std::vector<Parameter> secretPlaces = {
        {"--key-env", "VAR", "The environment variable that holds the API key, now and at each later use"},
        {"--key-file", "FILE", "The file that holds it, now and at each later use"},
        {"--key-stdin", "", "Read it from standard input and keep it in the keychain"},
        {"--headers-env", "VAR", "Extra headers for an access proxy, one `Name: value` a line"},
        {"--headers-file", "FILE", "The same, in a file"}};
    const auto withSecrets = [&](std::vector<Parameter> parameters) {
        parameters.insert(parameters.end(), secretPlaces.begin(), secretPlaces.end());
        return parameters;
    };
    const auto settings = [&](Count url, const std::vector<Parameter>& more) {
        std::vector<Parameter> parameters =
            withSecrets({name, {"URL", "", "The address of n8n, of its API or of any page of its editor", url}});
        parameters.push_back({"--ca-file", "FILE", "The certificate of a private CA, as PEM"});
        parameters.insert(parameters.end(), more.begin(), more.end());
        return parameters;
    };
    return {{.name = "instance",
             .help = "Connect to n8n servers",
             .subcommands = {
                 {"add", "Test an address and a key, and save them", settings(Count::Required, {}), addInstance},
                 {"change", "Change what is given and keep the rest",
                  settings(Count::Optional,
                           {{"--no-headers", "", "Send no extra headers"}, {"--no-ca", "", "Forget the private CA"}}),
                  changeInstance},
                 {"list", "List the instances and how fresh their data is", {}, listInstances},
                 {"test", "Try the saved address and key", {name}, testInstance},
                 {"my-key", "In a team: set or show the read-only key that you reveal and plan with on this machine",
                  withSecrets({name, {"--forget", "", "Use the instance's key again"}}), setOwnKey},
                 {"remove", "Stop watching an instance; its cases stay", {name}, removeInstance},
             }}};
}

} // namespace belay::cli
