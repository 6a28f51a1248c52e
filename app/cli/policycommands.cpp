#include "models/engine/policy/policycommands.h"

#include "app/cli/cases.h"
#include "app/cli/input.h"
#include "app/cli/instances.h"
#include "models/engine/casefile.h"
#include "models/store/instances.h"
#include "models/store/policies.h"
#include "models/store/workflows.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using namespace domain;
using engine::inWords;
using engine::LookBack;

constexpr qint64 maxFileMebibytes = 8;

QString timeText(qint64 ms)
{
    return ms == 0 ? "-" : durationText(ms);
}

QString retriesText(const RetrySchedule& retries)
{
    QStringList waits;
    for (int retry = 1; retry <= retries.count; ++retry)
        waits << durationText(retries.waitBefore(retry));
    return waits.isEmpty() ? "never" : QString("%1: after %2").arg(retries.count).arg(waits.join(", "));
}

qint64 versionIn(const Call& call, const QString& parameter)
{
    bool isNumber = false;
    const qint64 number = call.text(parameter).toLongLong(&isNumber);
    if (!isNumber || number < 0)
        quit(Error::Code::BadInput, parameter + " takes a version's number, as `policy history` lists them.");
    return number;
}

store::PolicyVersion versionNamedBy(Call& call, const QString& parameter)
{
    if (!call.has(parameter))
        return call.read(store::currentPolicy);
    const qint64 number = versionIn(call, parameter);
    return call.read([&](store::Db& db) { return store::policyVersion(db, number); });
}

/// Without a key where Belay has not seen it.
store::WorkflowRow workflowNamed(Call& call, const QString& typed)
{
    const engine::WorkflowId named = workflowIn(typed);
    return call.read([&](store::Db& db) {
        store::WorkflowRow wanted;
        wanted.instance = store::instanceNamed(db, named.instance).settings.name;
        wanted.id = named.id;
        const std::vector<store::WorkflowRow> all = store::workflows(db);
        const auto found = std::ranges::find(all, wanted.fullId(), &store::WorkflowRow::fullId);
        return found == all.end() ? wanted : *found;
    });
}

Json fieldsJson(const PolicyFields& fields)
{
    Json object = Json::object();
    for (const PolicyField& field : fields)
        object[field.name.toStdString()] = must(json::parse(field.value.toStdString()));
    return object;
}

Status showWorkflow(Call& call, const store::PolicyVersion& current)
{
    const store::WorkflowRow workflow = workflowNamed(call, call.text("--workflow"));
    const Policy& policy = current.policy;
    const QString name = workflow.fullId();
    if (workflow.key == 0 && !policy.overrides.contains(name))
        quit(Error::Code::NotFound, "Belay knows no workflow " + name + ". `belay-cli sync` reads n8n's list.");
    const PolicyFields inForce = fieldsOf(policy.ruleFor(workflow.tier, name));
    const PolicyFields ofTier = fieldsOf(policy.ruleFor(workflow.tier, {}));
    const PolicyFields own = fieldsOfOverride(policy.overrides.contains(name) ? policy.overrides.at(name) : QString());
    if (call.wantsJson()) {
        printJson({{"version", current.number},
                   {"workflow", json::from(name)},
                   {"tier", toJson(workflow.tier)},
                   {"rule", fieldsJson(inForce)},
                   {"override", fieldsJson(own)}});
        return Status::Done;
    }
    printLine(QString("%1 (%2) is %3.").arg(name, workflow.name, nameOf(workflow.tier)));
    Table table({"FIELD", "IN FORCE", "OVERRIDE"});
    for (size_t place = 0; const PolicyField& field : inForce) {
        const QString& inTier = ofTier[place++].value;
        const auto named = std::ranges::find(own, field.name, &PolicyField::name);
        if (named == own.end() && field.name.startsWith("classes.") && field.value == "\"off\"")
            continue;
        table.add({field.name, shortened(field.value),
                   named == own.end()            ? QString()
                   : named->value != field.value ? named->value + " has no effect in this tier"
                                                 : "the tier has " + inTier});
    }
    table.print();
    return Status::Done;
}

void printTiers(const Policy& policy)
{
    Table table({"TIER", "RETRIES", "FALLBACKS", "THEN", "FLOW", "REQUEST", "ALERT", "RESPOND", "CLASSES"});
    for (const auto& [tier, rule] : policy.tiers) {
        QStringList classes;
        for (const auto& [errorClass, most] : rule.budgets)
            classes << nameOf(errorClass) + (most == 0 ? QString() : QString(" (%1)").arg(most));
        table.add({nameOf(tier), retriesText(rule.retries), QString::number(rule.fallbacks.size()),
                   inWords(rule.lastResort), timeText(rule.flowTimeoutMs), timeText(rule.requestTimeoutMs),
                   inWords(rule.alert), timeText(rule.respondWithinMs), classes.isEmpty() ? "-" : classes.join(", ")});
    }
    table.print();
    if (!policy.overrides.empty())
        printLine();
    Table overrides({"OVERRIDE", "FIELD", "VALUE"});
    for (const auto& [workflow, text] : policy.overrides) {
        for (const PolicyField& field : fieldsOfOverride(text))
            overrides.add({workflow, field.name, field.value});
    }
    overrides.print();
}

Status showPolicy(Call& call)
{
    const store::PolicyVersion current = call.read(store::currentPolicy);
    if (call.has("--workflow"))
        return showWorkflow(call, current);
    const QString pausedBy = call.read(store::pausedBy);
    if (call.wantsJson()) {
        printJson(
            {{"version", current.number}, {"paused_by", textOrNull(pausedBy)}, {"policy", toJson(current.policy)}});
        return Status::Done;
    }
    printLine(current.number == 0
                  ? "Version 0, the default."
                  : QString("Version %1, saved by %2 on %3.")
                        .arg(QString::number(current.number), current.savedBy, localTime(current.savedAt)));
    if (!pausedBy.isEmpty())
        printLine(pausedBy + " has paused all automatic action. `belay-cli policy resume` starts it again.");
    printTiers(current.policy);
    return Status::Done;
}

Status exportPolicy(Call& call)
{
    const store::PolicyVersion version = versionNamedBy(call, "VERSION");
    printJson(toJson(version.policy), 2);
    printNotice(QString("This is version %1.").arg(version.number));
    return Status::Done;
}

void printChanges(const Changes& changes)
{
    for (const Change& change : changes)
        printLine(describe(change));
    if (changes.empty())
        printLine("Nothing differs.");
}

struct Figure {
    const char* name;
    qint64 LookBack::*value;
};

constexpr Figure figures[] = {{"failures", &LookBack::failures},
                              {"retries_at_most", &LookBack::retriesAtMost},
                              {"fallbacks_at_most", &LookBack::fallbacksAtMost},
                              {"tokens_at_most", &LookBack::tokensAtMost},
                              {"straight_to_person", &LookBack::straightToPerson},
                              {"then_to_person", &LookBack::thenToPerson},
                              {"dead_letters", &LookBack::deadLetters},
                              {"discarded", &LookBack::discarded}};

/// Adds it to `result`, or prints it where no JSON is wanted.
void showLookBack(Call& call, Json& result, const Policy& current, const Policy& proposed)
{
    const auto failures = must(engine::RecentFailures::read(call.store()));
    const LookBack before = failures->lookBack(current, std::nullopt);
    const LookBack after = failures->lookBack(proposed, std::nullopt);
    Table table({"LAST 7 DAYS", "BEFORE", "AFTER"});
    for (const Figure& figure : figures) {
        result["look_back"]["before"][figure.name] = before.*figure.value;
        result["look_back"]["after"][figure.name] = after.*figure.value;
        table.add({QString(figure.name).replace('_', ' '), QString::number(before.*figure.value),
                   QString::number(after.*figure.value)});
    }
    result["look_back"]["before"]["likely_cost"] = engine::toJson(before.costAtMost);
    result["look_back"]["after"]["likely_cost"] = engine::toJson(after.costAtMost);
    table.add({"cost of those tokens", before.costAtMost.amount(), after.costAtMost.amount()});
    if (call.wantsJson())
        return;
    printLine();
    table.print();
    printLine("As if every retry had failed again, and each workflow had always had its present tier.");
}

void noteUnknownWorkflows(Call& call, const Changes& changes)
{
    QStringList unknown;
    for (const Change& change : changes) {
        if (change.subject.contains('/') && !change.after.isEmpty())
            unknown << change.subject;
    }
    unknown.removeDuplicates();
    for (const store::WorkflowRow& workflow : call.read(store::workflows))
        unknown.removeOne(workflow.fullId());
    if (!unknown.isEmpty())
        printNotice("Belay does not know these workflows yet: " + unknown.join(", ") + '.');
}

enum class Review { None, LookBack };

/// Shows what `policy` changes, and saves it. A change that is reviewed is saved only with --yes.
Status propose(Call& call, const store::PolicyVersion& current, const Policy& policy, Review review,
               const QString& defaultReason = {})
{
    const qint64 basedOn = call.has("--based-on") ? versionIn(call, "--based-on") : current.number;
    const Changes changes = policyChanges(current.policy, policy);
    const bool isHeld = review == Review::LookBack && !call.has("--yes") && !changes.empty();
    qint64 number = current.number;
    if (!isHeld)
        number = must(engine::savePolicy(call.store(), policy, basedOn,
                                         call.has("--reason") ? call.text("--reason") : defaultReason));

    Json result = {{"saved", number != current.number}, {"version", number}, {"changes", domain::toJson(changes)}};
    if (!call.wantsJson())
        printChanges(changes);
    if (review == Review::LookBack && !changes.empty())
        showLookBack(call, result, current.policy, policy);
    if (call.wantsJson())
        printJson(result);
    noteUnknownWorkflows(call, changes);
    if (isHeld)
        printNotice(QString("Nothing was saved. To save this, add --yes --based-on %1.").arg(current.number));
    else if (number != current.number)
        printNotice(QString("Saved as version %1.").arg(number));
    return isHeld ? Status::HeldBack : Status::Done;
}

Status importPolicy(Call& call)
{
    const QString path = call.text("FILE");
    const auto check = [&](const Policy& policy) {
        return call.store().read([&](store::Db& db) { return engine::checkPolicy(db, policy); }).map([&] {
            return policy;
        });
    };
    const Result<Policy> policy = readText(path, maxFileMebibytes).and_then(policyFromJson).and_then(check);
    if (!policy)
        quit(Error::Code::Failed, (path == "-" ? "standard input" : path) + ": " + policy.error().message);
    return propose(call, call.read(store::currentPolicy), *policy, Review::LookBack);
}

Status restore(Call& call)
{
    const store::PolicyVersion old = versionNamedBy(call, "VERSION");
    return propose(call, call.read(store::currentPolicy), old.policy, Review::None,
                   QString("Restores version %1.").arg(old.number));
}

Status changeField(Call& call)
{
    const store::PolicyVersion current = call.read(store::currentPolicy);
    const std::optional<QString> value = call.has("VALUE") ? std::optional(call.text("VALUE")) : std::nullopt;
    const QString scope = call.text("SCOPE");
    // The override of a workflow that is gone can still be taken away.
    if (!scope.contains('/') || (!value && current.policy.overrides.contains(scope)))
        return propose(call, current, must(withField(current.policy, scope, call.text("FIELD"), value)), Review::None);

    const store::WorkflowRow workflow = workflowNamed(call, scope);
    const QString name = workflow.fullId();
    const Policy policy = must(withField(current.policy, name, call.text("FIELD"), value));
    if (value && workflow.tier == Tier::L1) {
        // Whatever L1 itself cannot be given.
        must(withField(current.policy, nameOf(Tier::L1), call.text("FIELD"), value));
    }
    return propose(call, current, policy, Review::None);
}

Status history(Call& call)
{
    const std::vector<store::PolicyVersion> versions = call.read(store::policyVersions);
    JsonList list;
    Table table({"VERSION", "SAVED", "BY", "CHANGES", "REASON"});
    for (size_t place = 0; const store::PolicyVersion& version : versions) {
        const bool isDefault = ++place == versions.size();
        const Changes changes = isDefault ? Changes() : policyChanges(versions[place].policy, version.policy);
        if (call.wantsJson()) {
            list.add({{"version", version.number},
                      {"saved_at", timeOrNull(version.savedAt)},
                      {"saved_by", textOrNull(version.savedBy)},
                      {"reason", textOrNull(version.reason)},
                      {"changes", domain::toJson(changes)}});
        } else {
            table.add({QString::number(version.number), localTime(version.savedAt), version.savedBy,
                       QString::number(changes.size()), isDefault ? "The default." : version.reason});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status diff(Call& call)
{
    const Policy before = versionNamedBy(call, "A").policy;
    const Changes changes = policyChanges(before, versionNamedBy(call, "B").policy);
    call.wantsJson() ? printJson(domain::toJson(changes)) : printChanges(changes);
    return Status::Done;
}

Status setPaused(bool isPaused, Call& call)
{
    must(engine::setPaused(call.store(), isPaused, call.text("--reason")));
    if (call.wantsJson())
        printJson({{"paused_by", textOrNull(call.read(store::pausedBy))}});
    else
        printLine(isPaused ? "All automatic action is paused." : "Automatic action runs.");
    return Status::Done;
}

} // namespace

Commands policyCommands()
{
    using enum Parameter::Count;
    const Parameter reason = reasonOption(Optional);
    const Parameter basedOn{"--based-on", "VERSION", "Refuse if this is no longer the current version"};
    const Parameter scope{"SCOPE", "", "A tier, INSTANCE/WORKFLOW_ID, or all for retries_per_minute", Required};
    const Parameter field{"FIELD", "", "Such as retries.count or classes.quota", Required};
    return {{.name = "policy",
             .help = "The table that decides retries, timeouts, alerts and takeover",
             .subcommands = {
                 {"show",
                  "Print the table",
                  {{"--workflow", "INSTANCE/ID", "The rule in force for one workflow"}},
                  showPolicy},
                 {"export", "Print the policy as JSON", {{"VERSION", "", "By default the current one"}}, exportPolicy},
                 {"import",
                  "Show what a file changes and would have done in the last 7 days",
                  {{"FILE", "", "JSON, or - for standard input", Required}, {"--yes", "", "Save it"}, basedOn, reason},
                  importPolicy},
                 {"set",
                  "Change one field",
                  {scope, field, {"VALUE", "", "Such as 3, 2s, off, or JSON", Required}, basedOn, reason},
                  changeField},
                 {"unset",
                  "Take a field, or a group such as retries, back to its tier or its default",
                  {scope, field, basedOn, reason},
                  changeField},
                 {"history", "List the versions", {}, history},
                 {"diff",
                  "Compare two versions",
                  {{"A", "", "A version; 0 is the default", Required}, {"B", "", "By default the current one"}},
                  diff},
                 {"restore",
                  "Save an earlier version as the newest",
                  {{"VERSION", "", "0 is the default", Required}, basedOn, reason},
                  restore},
                 {"pause", "Stop all automatic action", {reason}, std::bind_front(setPaused, true)},
                 {"resume", "Start it again", {reason}, std::bind_front(setPaused, false)}}}};
}

} // namespace belay::cli
