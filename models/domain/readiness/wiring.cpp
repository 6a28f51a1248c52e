#include "models/domain/readiness/wiring.h"

#include "models/domain/classify/rulepattern.h"
#include "models/domain/verdict/replayrisk.h"

#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace belay::domain::readiness {
namespace {

void appendTexts(const Json& value, std::string& texts)
{
    if (value.is_string())
        texts.append(value.get_ref<const std::string&>()).push_back('\n');
    for (const auto& member : json::members(value))
        appendTexts(member.second, texts);
    for (const Json& element : json::elements(value))
        appendTexts(element, texts);
}

std::optional<Reach> reachOf(const Step& step)
{
    static const RE2 money(R"((?i)(charge|payout|payment|transfer): (create|execute))"
                           R"(|POST .*/(payments?|payment_intents|charges?|refunds?|payouts?|transfers?|capture)/?)");
    static const RE2 teamChat(
        R"((slack|microsoftTeams|mattermost|googleChat|rocketchat|discord|zulip|twist|twake|ciscoWebex|matrix|gotify)"
        R"(|pushover|pushbullet|pushcut|signl4|pagerDuty|lc\.chat)(Hitl)?(Tool)?)");
    static const RE2 teamChatHost(
        R"(\w+ ([\w.-]*\.)?(slack\.com|discord(app)?\.com|feishu\.cn|larksuite\.com)"
        R"(|dingtalk\.com|qyapi\.weixin\.qq\.com|ftqq\.com|day\.app|webhook\.office\.com)/.*)");
    static const RE2 storage(R"((googleSheets|googleDrive|googleDocs|microsoftExcel|microsoftOneDrive|dropbox|box|s3)"
                             R"(|awsS3|googleCloudStorage|nextCloud|ftp|readWriteFile|writeBinaryFile|dataTable|redis)"
                             R"(|lc\.vectorStore\w*)(Tool)?)");
    // These probably only ask, although they POST.
    static const RE2 question(R"(POST .*[/:](search|query|lookup|scrape|extract|token|embeddings|completions)/?)");
    // These keep the workflow's own state.
    static const RE2 bookkeeping(R"(lc\.memory\w*|removeDuplicates|evaluation)");

    const Effect effect = step.effect.effect;
    if (!mayWrite(effect) || RE2::FullMatch(step.type, bookkeeping))
        return std::nullopt;
    const std::string action = step.effect.action.toStdString();
    if ((effect != Effect::Write && effect != Effect::Send) || RE2::FullMatch(action, question))
        return Reach::MayWrite;
    if (effect == Effect::Write)
        return RE2::FullMatch(step.type, storage) ? Reach::Stores : Reach::Writes;
    if (RE2::FullMatch(action, money))
        return Reach::Pays;
    return RE2::FullMatch(step.type, teamChat) || RE2::FullMatch(action, teamChatHost) ? Reach::Notifies : Reach::Sends;
}

} // namespace

std::string Step::text() const
{
    std::string texts;
    appendTexts(*node->parameters, texts);
    return texts;
}

bool Step::branches() const
{
    return !node->isDisabled && (type == "if" || type == "switch" || type == "filter");
}

bool Step::isCode() const
{
    return !node->isDisabled && (type == "code" || type == "function" || type == "functionItem");
}

bool Step::waitsForPerson() const
{
    const QString resume = type == "wait" ? json::text(at("resume")) : QString();
    return !node->isDisabled && (resume == u"webhook" || resume == u"form" || type == "form" ||
                                 type.ends_with("HitlTool") || json::text(at("operation")) == u"sendAndWait");
}

Wiring::Wiring(const Design& drawn, const EffectTable& effects) : design(drawn), steps(drawn.nodes.size())
{
    static const RE2 trigger(R"((?i).*trigger\w*|(.*\.)?webhook|cron|interval|start|emailReadImap)");
    for (size_t place = 0; place < steps.size(); ++place) {
        Step& step = steps[place];
        step.node = &design.workflow.nodes[place];
        step.design = &design.nodes[place];
        step.type = shortNodeType(step.node->type).toStdString();
        step.effect = effectOf(*step.node, effects);
        step.isTrigger = RE2::FullMatch(step.type, trigger);
        step.reach = step.isTrigger ? std::nullopt : reachOf(step);
    }
    for (const Edge& edge : design.workflow.edges) {
        const bool isDisabled = steps[edge.from].node->isDisabled;
        if (!edge.carriesItems()) {
            steps[edge.from].caller = edge.to;
            if (!isDisabled)
                steps[edge.to].subNodes.push_back(&edge);
        } else if (!isDisabled || edge.output == 0) {
            steps[edge.from].next.push_back(edge.to);
            steps[edge.to].previous.push_back(edge.from);
        }
    }
    isPartial = design.isFragment && (design.lacksNodes || std::ranges::none_of(steps, &Step::isTrigger));
    const std::vector<bool> isReached = reached(std::vector<bool>(steps.size()));
    for (Step& step : steps)
        step.isReached = isReached[placeOf(step)];
}

std::vector<int> Wiring::starts() const
{
    const auto placesOf = [this](const StepTest& test) {
        std::vector<int> places;
        for (const Step& step : steps) {
            if (test(step))
                places.push_back(placeOf(step));
        }
        return places;
    };
    const bool hasTrigger =
        std::ranges::any_of(steps, [](const Step& step) { return step.isTrigger && !step.node->isDisabled; });
    if (hasTrigger && !design.lacksNodes)
        return placesOf([](const Step& step) { return step.isTrigger && !step.node->isDisabled; });

    // Nothing says where a run starts, so any node may.
    return placesOf([](const Step& step) { return step.caller < 0; });
}

std::vector<bool> Wiring::reached(const std::vector<bool>& closed) const
{
    std::vector<std::vector<int>> links(steps.size());
    for (const Edge& edge : design.workflow.edges) {
        if (!edge.carriesItems() && !steps[edge.to].node->isDisabled)
            links[edge.to].push_back(edge.from);
        else if (edge.carriesItems() && (edge.output == 0 ? !closed[edge.from] : !steps[edge.from].node->isDisabled))
            links[edge.from].push_back(edge.to);
    }
    std::vector<int> open = starts();
    // Which nodes stand behind a closed one can only be told from those that nothing feeds.
    if (std::ranges::count(closed, true) > 0)
        std::erase_if(open, [this](int place) { return !steps[place].previous.empty(); });
    std::vector<bool> isReached(steps.size());
    while (!open.empty()) {
        const int place = open.back();
        open.pop_back();
        if (!isReached[place])
            open.insert(open.end(), links[place].begin(), links[place].end());
        isReached[place] = true;
    }
    return isReached;
}

std::vector<int> Wiring::nearestAfter(const StepTest& isGoal, const StepTest& passes) const
{
    std::vector<int> nearest(steps.size(), -1);
    std::vector<std::pair<int, int>> queue;
    for (const Step& step : steps) {
        if (step.isReached && isGoal(step))
            queue.emplace_back(placeOf(step), placeOf(step));
    }
    for (size_t head = 0; head < queue.size(); ++head) {
        const auto [place, goal] = queue[head];
        for (const int before : steps[place].previous) {
            if (nearest[before] >= 0)
                continue;
            nearest[before] = goal;
            if (passes(steps[before]))
                queue.emplace_back(before, goal);
        }
    }
    return nearest;
}

} // namespace belay::domain::readiness
