#include "models/domain/readiness/readiness.h"

#include "models/domain/verdict/replayrisk.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace belay::domain {
namespace {

using Rule = ReadinessRule;

struct Wording {
    const char* name;
    Rule rule;
    Severity severity;
    const char* message;
    const char* fix;
};

constexpr char useKey[] = "Send an idempotency key made from the item, such as its order number, or turn Retry On Fail "
                          "off and let Belay retry where that is safe.";
constexpr char checkError[] = "Follow it with an If on $json.error, use its error output, or set On Error to Stop "
                              "Workflow.";
constexpr char countRounds[] = "Leave the loop through an If on $runIndex, or give the workflow a timeout.";
constexpr char validate[] = "Add a Structured Output Parser, or an If that checks the answer before it is used.";
constexpr char setTimeout[] = "Set Options > Timeout to what the service needs.";
constexpr char addGate[] = "Add an approval gate before it.";
constexpr char setOwner[] = "Set an owner.";

/// In the order of `FlawKind`.
constexpr Wording wordings[] = {
    {"typed_secret", Rule::SecretInParameter, Severity::High,
     "The parameter %1 holds a typed secret (%2). It is in every export and every saved run.",
     "Move it into an n8n credential, and replace it where it was issued."},
    {"typed_secret_url", Rule::SecretInParameter, Severity::Medium,
     "The parameter %1 holds a webhook URL that lets anyone call it. It is in every export and every saved run.",
     "Use the service's own node with a credential, or read the URL from a variable."},
    {"retried_send", Rule::RetryWithoutIdempotencyKey, Severity::High,
     "Retry On Fail repeats %1 without an idempotency key, so a timeout can send or pay twice.", useKey},
    {"retried_write", Rule::RetryWithoutIdempotencyKey, Severity::Medium,
     "Retry On Fail repeats %1 without an idempotency key, so a timeout can write twice.", useKey},
    {"unchecked_write", Rule::UncheckedContinueOnError, Severity::High,
     "It continues on error and nothing checks for one, so a write that failed ends as a green run.", checkError},
    {"unchecked_call", Rule::UncheckedContinueOnError, Severity::Medium,
     "It continues on error and nothing checks for one, so the error goes on as if it were data.", checkError},
    {"unchecked_step", Rule::UncheckedContinueOnError, Severity::Low,
     "It continues on error and nothing checks for one, so bad items pass unnoticed.", checkError},
    {"loose_error_output", Rule::UnconnectedErrorOutput, Severity::High,
     "Its error output leads nowhere, so failed items vanish and the run is green.",
     "Connect the error output, to a Stop and Error node at least, or set On Error to Stop Workflow."},
    {"loop_without_exit", Rule::UnboundedLoop, Severity::High,
     "It is in a loop with no condition, which ends only when a node fails or gives no items.", countRounds},
    {"loop_without_count", Rule::UnboundedLoop, Severity::Medium,
     "It decides on a loop whose rounds nothing counts, so a service that never gives the awaited answer keeps the "
     "run going.",
     countRounds},
    {"unbounded_agent", Rule::UnboundedAgent, Severity::Medium,
     "The agent may take %1 iterations, each a paid model call, which is no real bound.",
     "Lower Options > Max Iterations; n8n's default is 10."},
    {"model_output_paid", Rule::UnvalidatedModelOutput, Severity::High,
     "The model's output reaches “%1”, which moves money, without validation.", validate},
    {"model_output_written", Rule::UnvalidatedModelOutput, Severity::Medium,
     "The model's output is written or sent by “%1” without validation.", validate},
    {"model_output_posted", Rule::UnvalidatedModelOutput, Severity::Low,
     "The model's output is stored or posted by “%1” without validation.", validate},
    {"slow_webhook", Rule::SlowWebhookResponse, Severity::Medium,
     "The webhook answers only after “%1”, which can be slow. A caller that gives up may deliver again.",
     "Set Respond to Immediately, or put Respond to Webhook before the slow work."},
    {"no_error_workflow", Rule::NoErrorWorkflow, Severity::Low,
     "No error workflow is set, so n8n itself tells nobody of a failure.",
     "Choose a published error workflow in the workflow's settings."},
    {"hour_timeout", Rule::NoTimeout, Severity::Medium,
     "The request has no timeout, and this old version of the node waits for an hour.", setTimeout},
    {"default_timeout", Rule::NoTimeout, Severity::Low, "The request has no timeout, so n8n waits for 5 minutes.",
     setTimeout},
    {"no_fallback_model", Rule::NoFallbackModel, Severity::Low,
     "It has no fallback model, so it fails whenever its one provider does.",
     "Turn on Enable Fallback Model and connect another provider's model. An old node must be replaced first."},
    {"pays_in_low_tier", Rule::TierTooLow, Severity::High,
     "It moves money (%1), but the workflow is %2, where a failure may wait or be dropped.", "Raise the tier to L1."},
    {"sends_in_low_tier", Rule::TierTooLow, Severity::High,
     "It sends outside (%1), but the workflow is %2, where a failure may wait or be dropped.",
     "Raise the tier to L2, or to L1 for quotes, contracts and mass mail."},
    {"posts_in_lowest_tier", Rule::TierTooLow, Severity::Medium,
     "It sends a notice (%1), but the workflow is %2, where a failure is dropped.", "Raise the tier to L3."},
    {"ungated_send", Rule::SendWithoutGate, Severity::High,
     "The workflow is L1, but a run can get to this send (%1) without passing an approval gate.", addGate},
    {"ungated_write", Rule::SendWithoutGate, Severity::Medium,
     "The workflow is L1, but it has no approval gate, and this is what it does outside (%1).", addGate},
    {"error_workflow_unpublished", Rule::ErrorWorkflowUnpublished, Severity::Medium,
     "Its error workflow %1 is not published, so n8n does not run it.", "Publish the error workflow."},
    {"error_workflow_gone", Rule::ErrorWorkflowUnpublished, Severity::Medium,
     "Its error workflow %1 is archived or deleted, or Belay's key may not see it.",
     "Choose a published error workflow in the workflow's settings."},
    {"urgent_without_owner", Rule::NoOwner, Severity::Medium,
     "The workflow is %1 and has no owner, so there is nobody to call when it fails.", setOwner},
    {"no_owner", Rule::NoOwner, Severity::Low, "The workflow has no owner, so its cases go to nobody in particular.",
     setOwner},
};
static_assert(std::size(wordings) == static_cast<size_t>(FlawKind::NoOwner) + 1);

Finding findingOf(const Flaw& flaw)
{
    const Wording& words = wordings[static_cast<size_t>(flaw.kind)];
    QString message = QString::fromUtf8(words.message);
    if (message.contains(u"%2"))
        message = message.arg(flaw.first, flaw.second);
    else if (message.contains(u"%1"))
        message = message.arg(flaw.first);
    return {words.rule, words.severity, flaw.node, message, QString::fromUtf8(words.fix)};
}

/// Going by the names is a guess, which is why it only ever suggests.
bool looksBinding(const Survey& survey, const Outward& node)
{
    static const QRegularExpression binding(R"(\b(quot(e|ation)|contract|invoice|campaign|newsletter)s?\b|报价|合同)",
                                            QRegularExpression::CaseInsensitiveOption);
    return binding.match(survey.name + ' ' + node.node + ' ' + node.action).hasMatch();
}

std::pair<Tier, QString> suggestionFor(const Survey& survey, const std::vector<Outward>& outward)
{
    if (outward.empty()) {
        return survey.isAwaited ? std::pair(Tier::L3, "It changes nothing outside n8n, but its result is awaited.")
                                : std::pair(Tier::L4, "It changes nothing outside n8n.");
    }
    const Outward& farthest = outward.front();
    const auto because = [&](const char* what) {
        return QString("“%1” %2 (%3).").arg(farthest.node, QString::fromUtf8(what), farthest.action);
    };
    switch (farthest.reach) {
    case Reach::Pays:
        return {Tier::L1, because("moves money")};
    case Reach::Sends:
        if (looksBinding(survey, farthest))
            return {Tier::L1, because("sends what the names call a quote, contract, invoice or mass mail")};
        return {Tier::L2, because("sends to people outside")};
    case Reach::Writes:
        return {Tier::L2, because("writes to another system")};
    case Reach::MayWrite:
        return {Tier::L2, because("may write, for all that Belay can tell")};
    case Reach::Notifies:
        return {Tier::L3, because("posts an internal notice, and nothing reaches farther")};
    case Reach::Stores:
        break;
    }
    return {Tier::L3, because("stores data, and nothing reaches farther")};
}

void addLowTier(const std::vector<Outward>& outward, Tier tier, std::vector<Finding>& findings)
{
    const auto add = [&](const Outward& node, FlawKind kind, Tier needed) {
        findings.push_back(findingOf({kind, node.node, node.action, nameOf(tier)}));
        findings.back().raiseTo = needed;
    };
    for (const Outward& node : outward) {
        if (node.reach == Reach::Pays)
            add(node, FlawKind::PaysInLowTier, Tier::L1);
        else if (node.reach == Reach::Sends)
            add(node, FlawKind::SendsInLowTier, Tier::L2);
        else if (node.reach == Reach::Notifies && tier == Tier::L4)
            add(node, FlawKind::PostsInLowestTier, Tier::L3);
    }
}

void addUngated(const Survey& survey, const std::vector<Outward>& outward, std::vector<Finding>& findings)
{
    for (const Outward& node : outward) {
        // A log line or a notice beside the action needs no gate; without any gate, the farthest reach is the action.
        const bool isSend = node.reach >= Reach::Sends;
        const bool isAction = isSend || (!survey.hasGate && node.reach == outward.front().reach &&
                                         (node.reach == Reach::Writes || node.reach == Reach::Notifies));
        if (isAction && !node.gateBefore.isEmpty()) {
            findings.push_back(
                findingOf({isSend ? FlawKind::UngatedSend : FlawKind::UngatedWrite, node.node, node.action}));
            findings.back().gateBefore = node.gateBefore;
        }
    }
}

std::vector<Flaw> flawsOf(const Survey& survey, const WorkflowStanding& standing)
{
    std::vector<Flaw> flaws = survey.flaws;
    std::erase_if(flaws, [&](const Flaw& flaw) {
        return (flaw.kind == FlawKind::RetriedSend || flaw.kind == FlawKind::RetriedWrite) &&
               std::ranges::count(standing.idempotent, std::pair(flaw.node, flaw.first)) > 0;
    });
    if (standing.errorWorkflow > WorkflowStatus::Published) {
        const bool isThere = standing.errorWorkflow == WorkflowStatus::Unpublished;
        flaws.push_back(
            {isThere ? FlawKind::ErrorWorkflowUnpublished : FlawKind::ErrorWorkflowGone, {}, survey.errorWorkflowId});
    }
    if (standing.hasOwner == false) {
        flaws.push_back(
            {standing.tier <= Tier::L2 ? FlawKind::UrgentWithoutOwner : FlawKind::NoOwner, {}, nameOf(standing.tier)});
    }
    return flaws;
}

QString someOf(QStringList names)
{
    constexpr qsizetype mostNamed = 6;
    names.removeDuplicates();
    if (names.size() > mostNamed)
        names = names.first(mostNamed - 1) << QString("%1 more").arg(names.size() - mostNamed + 1);
    return listed(names);
}

} // namespace

Names namesOf(FlawKind)
{
    static const auto names = [] {
        std::array<const char*, std::size(wordings)> all{};
        std::ranges::transform(wordings, all.begin(), &Wording::name);
        return all;
    }();
    return names;
}

Names namesOf(ReadinessRule)
{
    static constexpr const char* names[] = {"secret_in_parameter",
                                            "tier_too_low",
                                            "send_without_gate",
                                            "retry_without_idempotency_key",
                                            "unchecked_continue_on_error",
                                            "unconnected_error_output",
                                            "unbounded_loop",
                                            "unbounded_agent",
                                            "error_workflow_unpublished",
                                            "unvalidated_model_output",
                                            "slow_webhook_response",
                                            "no_owner",
                                            "no_timeout",
                                            "no_fallback_model",
                                            "no_error_workflow"};
    return names;
}

QString titleOf(ReadinessRule rule)
{
    static constexpr const char* titles[] = {"Secret typed into a parameter",
                                             "Tier too low",
                                             "L1 send without a gate",
                                             "Write retried without an idempotency key",
                                             "Continues on error, unchecked",
                                             "Error output leads nowhere",
                                             "Loop without a bound",
                                             "Agent without a bound",
                                             "Error workflow cannot run",
                                             "Model output not validated",
                                             "Webhook answers after slow work",
                                             "No owner",
                                             "Call without a timeout",
                                             "No fallback model",
                                             "No error workflow"};
    return QString::fromLatin1(titles[static_cast<size_t>(rule)]);
}

Names namesOf(Severity)
{
    static constexpr const char* names[] = {"high", "medium", "low"};
    return names;
}

Readiness readinessOf(const Survey& survey, const WorkflowStanding& standing)
{
    std::vector<Outward> outward = survey.outward;
    std::ranges::stable_sort(outward, std::greater(), &Outward::reach);

    Readiness readiness;
    for (const Outward& node : outward)
        readiness.outside << QString("%1 (%2)").arg(node.node, node.action);
    for (const Flaw& flaw : flawsOf(survey, standing))
        readiness.findings.push_back(findingOf(flaw));
    if (standing.tier == Tier::L3 || standing.tier == Tier::L4)
        addLowTier(outward, standing.tier, readiness.findings);
    else if (standing.tier == Tier::L1 && !survey.isPartial)
        addUngated(survey, outward, readiness.findings);
    else if (standing.tier == Tier::Unassigned && !survey.isPartial)
        std::tie(readiness.suggestedTier, readiness.suggestedBecause) = suggestionFor(survey, outward);
    std::ranges::stable_sort(readiness.findings, {},
                             [](const Finding& finding) { return std::pair(finding.severity, finding.rule); });
    return readiness;
}

std::vector<FindingGroup> foldedByRule(const std::vector<Finding>& findings)
{
    std::vector<FindingGroup> groups;
    for (const Finding& finding : findings) {
        const auto group =
            std::ranges::find(groups, finding.rule, [](const FindingGroup& each) { return each.front().rule; });
        if (group == groups.end())
            groups.push_back({finding});
        else
            group->push_back(finding);
    }
    return groups;
}

QStringList linesOf(const FindingGroup& group)
{
    constexpr qsizetype mostLines = 4;
    QStringList messages;
    std::array<QStringList, mostLines + 1> nodes;
    for (const Finding& finding : group) {
        if (messages.size() < mostLines && !messages.contains(finding.message))
            messages << finding.message;
        const qsizetype line = messages.indexOf(finding.message);
        nodes.at(line < 0 ? mostLines : line) << finding.node;
    }
    for (qsizetype line = 0; line < messages.size(); ++line) {
        if (!nodes.at(line).front().isEmpty())
            messages[line].prepend(someOf(nodes.at(line)) + ": ");
    }
    if (!nodes.back().isEmpty())
        messages << "Likewise " + someOf(nodes.back()) + '.';
    return messages;
}

QString ReadinessTally::text() const
{
    QStringList parts;
    for (const auto& [count, severity] :
         {std::pair(high, Severity::High), std::pair(medium, Severity::Medium), std::pair(low, Severity::Low)}) {
        if (count > 0)
            parts << QString::number(count) + ' ' + nameOf(severity);
    }
    return parts.join(", ");
}

ReadinessTally tallyOf(const std::vector<Finding>& findings)
{
    ReadinessTally tally;
    for (const FindingGroup& group : foldedByRule(findings)) {
        const Severity severity = group.front().severity;
        ++(severity == Severity::High ? tally.high : severity == Severity::Medium ? tally.medium : tally.low);
    }
    return tally;
}

} // namespace belay::domain
