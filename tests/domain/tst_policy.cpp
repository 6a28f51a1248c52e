#include "models/domain/policy/decision.h"
#include "models/domain/redact/redactor.h"

#include <QRandomGenerator>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;
using Kind = Decision::Kind;

namespace {

constexpr qint64 start = 1'800'000'000'000;

Situation failure(Tier tier, ErrorClass errorClass)
{
    return {.tier = tier, .errorClass = errorClass, .firstFailedAt = start, .failedAt = start, .now = start};
}

/// Each retry fails at once, in the same way.
QString course(const TierRule& rule, Situation situation)
{
    QStringList steps;
    for (Decision decision{.dueAt = 1}; decision.dueAt != 0;) {
        decision = decide(rule, situation, 0);
        steps << (decision.kind == Kind::Retry      ? durationText(decision.dueAt - situation.now)
                  : decision.kind == Kind::Fallback ? rule.fallbacks[decision.fallback].name
                                                    : nameOf(decision.kind));
        spend(situation, decision);
        situation.now = situation.failedAt = decision.dueAt;
    }
    return steps.join(", ");
}

QString byDefault(Tier tier, ErrorClass errorClass)
{
    return course(defaultPolicy().ruleFor(tier, {}), failure(tier, errorClass));
}

QString errorOf(const QString& text)
{
    const Result<Policy> policy = policyFromJson(QString(text).replace('\'', '"'));
    return policy ? QString() : policy.error().message;
}

Policy with(const Policy& policy, const QString& scope, const QString& field, QString value)
{
    return withField(policy, scope, field, value.replace('\'', '"')).value();
}

class Dice {
public:
    int below(int end) { return m_random.bounded(end); }
    bool oneIn(int count) { return below(count) == 0; }
    double fraction() { return m_random.generateDouble(); }
    template <Named Enum>
    Enum any()
    {
        return static_cast<Enum>(below(static_cast<int>(namesOf(Enum{}).size())));
    }

    /// One without problems in L2 to L4.
    TierRule rule()
    {
        TierRule rule;
        const qint64 first = below(20'000);
        rule.retries = {below(6),
                        first,
                        1 + below(300) / 100.0,
                        oneIn(3) ? 0 : first + below(90'000),
                        any<Jitter>(),
                        oneIn(3) ? 0 : first + below(400'000)};
        for (const ErrorClass errorClass : allOf<ErrorClass>()) {
            if (mayRetry(errorClass) && oneIn(2))
                rule.budgets[errorClass] = below(4);
        }
        for (int left = below(4); left > 0; --left) {
            const Edit edit = {{EditStep::Kind::Set, oneIn(2) ? "Ask" : "Other", "/a~1b", "{\"x\":[1,null]}"},
                               {EditStep::Kind::Remove, "Other", "/c"}};
            rule.fallbacks.push_back(oneIn(2) ? Fallback{"备用", "small"} : Fallback{"edit", {}, edit});
        }
        rule.stricterInstruction = oneIn(2) ? QString() : QString("Only \"JSON\".\nفقط");
        rule.breaker = {below(20), 1 + below(100'000)};
        rule.lastResort = any<LastResort>();
        rule.flowTimeoutMs = below(86'400'000);
        rule.respondWithinMs = below(2'000'000'000);
        rule.alert = any<Alert>();
        if (oneIn(2))
            rule.amount = {"Quote", "/total", QString::number(below(100'000)) + ".50"};
        return rule;
    }

    Situation situation()
    {
        Situation situation = failure(any<Tier>(), any<ErrorClass>());
        situation.whyNotSafe = oneIn(8) ? "It may have gone through." : "";
        situation.predatesTier = oneIn(12);
        situation.isManualRun = oneIn(12);
        situation.isUrgent = oneIn(12);
        situation.asksModel = oneIn(2);
        situation.failedNodes << "Ask";
        return situation;
    }

private:
    QRandomGenerator m_random{4};
};

} // namespace

class TestPolicy : public QObject {
    Q_OBJECT

private slots:
    void theDefaultsAreTheTable()
    {
        using enum ErrorClass;
        QVERIFY(problemsOf(defaultPolicy()).empty());
        for (const ErrorClass errorClass : {RateLimit, Upstream, Timeout, Network}) {
            QCOMPARE(byDefault(Tier::L1, errorClass), "person");
            QCOMPARE(byDefault(Tier::L2, errorClass), "2 s, 4 s, person");
            QCOMPARE(byDefault(Tier::L3, errorClass), "2 s, 4 s, 8 s, next_day, dead_letter");
            QCOMPARE(byDefault(Tier::L4, errorClass), "2 s, discard");
            QCOMPARE(byDefault(Tier::Unassigned, errorClass), "person");
        }
        for (const Tier tier : {Tier::L2, Tier::L3, Tier::L4}) {
            QCOMPARE(byDefault(tier, ModelOutput), "2 s, person");
            for (const ErrorClass errorClass : {Auth, Quota, WorkflowBug, Runner, Crashed, SilentFailure, Unknown})
                QCOMPARE(byDefault(tier, errorClass), "person");
            QCOMPARE(byDefault(tier, BadRequest), tier == Tier::L4 ? "discard" : "person");
        }
    }

    void namesTheRuleThatDecided()
    {
        const TierRule rule = defaultPolicy().tiers[Tier::L3];
        Situation situation = failure(Tier::L3, ErrorClass::RateLimit);
        situation.retriesUsed[ErrorClass::RateLimit] = 1;
        QCOMPARE(decide(rule, situation, 0.5).sentence, "L3 retries rate limit 3 times; this is retry 2, after 4 s.");
        QCOMPARE(decide(rule, situation, 0.5).dueAt, start + 4500);
        situation.isOverridden = true;
        situation.askedWaitMs = 90'000;
        QCOMPARE(decide(rule, situation, 0).sentence, "This workflow's override of L3 retries rate limit 3 times; "
                                                      "this is retry 2, after 1 min 30 s, as the service asked.");
        situation.askedWaitMs = 7'200'000;
        const Decision later = decide(rule, situation, 0);
        QVERIFY2(later.sentence.contains("gives up after 1 h and the service asks to wait 2 h"),
                 qPrintable(later.sentence));
        QCOMPARE(QDateTime::fromMSecsSinceEpoch(later.dueAt),
                 QDateTime(QDateTime::fromMSecsSinceEpoch(start).date().addDays(1), QTime(rerunHour, 0)));
    }

    void fallsBackInOrderWhereAFallbackFits()
    {
        const TierRule rule = with(defaultPolicy(), "L2", "fallbacks",
                                   "[{'model': 'small'}, {'name': 'mirror', 'edit': [{'node': 'Ask', 'pointer': "
                                   "'/url', 'value': 'b'}]}, {'model': 'local'}]")
                                  .tiers[Tier::L2];
        const auto courseOf = [&](ErrorClass errorClass, bool asksModel, const QString& node) {
            Situation situation = failure(Tier::L2, errorClass);
            situation.asksModel = asksModel;
            situation.failedNodes << node;
            return course(rule, situation);
        };
        QCOMPARE(courseOf(ErrorClass::Upstream, true, "Ask"), "2 s, 4 s, small, mirror, local, person");
        QCOMPARE(courseOf(ErrorClass::Upstream, false, "Ask"), "2 s, 4 s, mirror, person");
        QCOMPARE(courseOf(ErrorClass::Quota, true, "Agent"), "small, local, person");
        QCOMPARE(courseOf(ErrorClass::Quota, false, "Ask"), "person");
        QCOMPARE(courseOf(ErrorClass::Auth, true, "Ask"), "person");
    }

    void everyCourseIsSafeAndWithinItsBudget()
    {
        Dice dice;
        std::map<Kind, int> seen;
        for (int round = 0; round < 10'000; ++round) {
            TierRule rule = dice.rule();
            rule.budgets[ErrorClass::Unknown] = 0;
            Situation now = dice.situation();
            std::map<Kind, int> counts;
            for (Decision decision{.dueAt = 1}; decision.dueAt != 0;) {
                now.askedWaitMs = dice.oneIn(4) ? dice.below(dice.oneIn(4) ? 300'000'000 : 200'000) : 0;
                decision = decide(rule, now, dice.fraction());
                const Kind kind = decision.kind;
                ++seen[kind];
                QVERIFY(decision.sentence.endsWith('.'));
                if (now.tier == Tier::L1 || now.tier == Tier::Unassigned || !now.whyNotSafe.isEmpty() ||
                    now.predatesTier || now.isManualRun || now.isUrgent || now.errorClass == ErrorClass::Unknown)
                    QCOMPARE(kind, Kind::Person);
                QCOMPARE(decision.dueAt >= now.now, kind <= Kind::NextDay);

                const bool isAnotherModel =
                    kind == Kind::Fallback && !rule.fallbacks[decision.fallback].model.isEmpty();
                QVERIFY(!isAnotherModel || now.asksModel);
                if (kind <= Kind::NextDay && !isAnotherModel)
                    QVERIFY(decision.dueAt >= now.failedAt + now.askedWaitMs);
                if (kind <= Kind::Fallback && rule.retries.giveUpAfterMs != 0)
                    QVERIFY(decision.dueAt <= start + rule.retries.giveUpAfterMs);
                if (kind == Kind::Retry) {
                    const int most = rule.budgets.at(now.errorClass);
                    QVERIFY(most == 0 || now.retriesUsed[now.errorClass] < most);
                    QVERIFY(counts[kind] < rule.retries.count && counts[Kind::Fallback] == 0);
                }
                QVERIFY(kind != Kind::Fallback || decision.fallback >= now.fallbacksUsed);
                QVERIFY(kind > Kind::NextDay || counts[Kind::NextDay] == 0);
                QVERIFY(kind != Kind::Discard || rule.lastResort == LastResort::Discard);

                ++counts[kind];
                spend(now, decision);
                now.failedAt = decision.dueAt + dice.below(3000);
                now.now = now.failedAt + dice.below(3000);
                if (dice.oneIn(4))
                    now.errorClass = dice.any<ErrorClass>();
                if (dice.oneIn(20))
                    now.whyNotSafe = "The retry may have written.";
            }
        }
        for (const Kind kind : allOf<Kind>())
            QVERIFY(seen[kind] > 50);
    }

    void comesBackFromJsonAsItWas()
    {
        Dice dice;
        for (int round = 0; round < 60; ++round) {
            Policy policy = defaultPolicy();
            for (const Tier tier : {Tier::L2, Tier::L3, Tier::L4})
                policy.tiers[tier] = dice.rule();
            const TierRule own = dice.rule();
            policy.setOverride(Tier::L3, "prod/a", own);
            QVERIFY(policy.ruleFor(Tier::L3, "prod/a") == own);
            const Result<Policy> read = policyFromJson(jsonText(toJson(policy)));
            QCOMPARE(read ? QString() : read.error().message, "");
            QVERIFY(*read == policy);
            QVERIFY(policyChanges(*read, policy).empty());
            QVERIFY(!policyChanges(defaultPolicy(), policy).empty());
        }
    }

    void anOverrideFollowsItsTier()
    {
        Policy policy = with(with(defaultPolicy(), "prod/a", "retries.count", "5"), "prod/a", "classes.timeout", "off");
        policy = with(policy, "L3", "Retries.First Wait", "1 sec");
        const auto courseIn = [&](Tier tier, ErrorClass errorClass) {
            return course(policy.ruleFor(tier, "prod/a"), failure(tier, errorClass));
        };
        QCOMPARE(courseIn(Tier::L3, ErrorClass::Network), "1 s, 2 s, 4 s, 8 s, 16 s, next_day, dead_letter");
        QCOMPARE(courseIn(Tier::L2, ErrorClass::Network), "2 s, 4 s, 8 s, 16 s, 32 s, person");
        QCOMPARE(courseIn(Tier::L2, ErrorClass::Timeout), "person");
        QVERIFY(policy.overridesDecisions(Tier::L2, "prod/a"));
        QVERIFY(policy.ruleFor(Tier::L1, "prod/a") == policy.tiers[Tier::L1]);
        QCOMPARE(policy.ruleFor(Tier::Unassigned, "prod/a").retries.count, 0);

        policy = withField(policy, "prod/a", "classes", std::nullopt).value();
        QCOMPARE(policy.overrides["prod/a"], "{\"retries\":{\"count\":5}}");
        policy.setOverride(Tier::L3, "prod/a", policy.tiers[Tier::L3]);
        QVERIFY(policy.overrides.empty());
    }

    void aTierListsAllItsClasses()
    {
        const Policy read = policyFromJson("{\"Tiers\": {\"l3\": {\"Classes\": {\"Rate Limit\": 2.0}}}}").value();
        QVERIFY((read.tiers.at(Tier::L3).budgets == std::map<ErrorClass, int>{{ErrorClass::RateLimit, 2}}));
        QVERIFY(read.tiers.at(Tier::L3).retries == defaultPolicy().tiers[Tier::L3].retries);
    }

    void anErrorNamesTheField()
    {
        const std::pair<const char*, const char*> examples[] = {
            {"{'tier': {}}", "tier: There is no such field"},
            {"{'tiers': {'L5': {}}}", "tiers.L5: There is no such field"},
            {"{'tiers': {'L2': {'retries': {'cuont': 1}}}}", "tiers.L2.retries.cuont: There is no such field"},
            {"{'tiers': {'L2': {'retries': {'count': 1, 'Count': 2}}}}", "tiers.L2.retries.count: It stands twice"},
            {"{'tiers': {'L2': {'retries': {'count': 1e30}}}}", "tiers.L2.retries.count: It must be from 0 to 9"},
            {"{'tiers': {'L2': {'retries': {'first_wait': 2}}}}", "tiers.L2.retries.first_wait: Write a time"},
            {"{'tiers': {'L2': {'retries': {'cap': '1s'}}}}", "tiers.L2.retries.cap: It is shorter"},
            {"{'tiers': {'L2': {'retries': {'factor': 'nan'}}}}", "tiers.L2.retries.factor: It must be"},
            {"{'tiers': {'L1': {'retries': {'count': 1}}}}", "tiers.L1.retries.count: L1 is never"},
            {"{'tiers': {'L1': {'fallbacks': [{'model': 'm'}]}}}", "tiers.L1.fallbacks: L1 is never"},
            {"{'tiers': {'L1': {'last_resort': 'discard'}}}", "tiers.L1.last_resort: "},
            {"{'tiers': {'L3': {'fallbacks': [{'name': 'x'}]}}}", "tiers.L3.fallbacks[0]: "},
            {"{'tiers': {'L3': {'amount': {'pointer': '/a', 'limit': '10,000'}}}}", "tiers.L3.amount.limit: "},
            {"{'overrides': {'prod/a': {'classes': {'crashed': 1}}}}", "overrides.prod/a.classes.crashed: "},
            {"{'overrides': {'a': {'alert': 'group'}}}", "overrides.a: Name the workflow"},
            {"[]", "Write an object"},
            {"{'tiers':", "The policy is not valid JSON"}};
        for (const auto& example : examples)
            QCOMPARE(errorOf(example.first).left(QString(example.second).size()), example.second);
    }

    void findsSecretsInWhatWasTyped()
    {
        const auto fieldWith = [](const QString& field, const QString& value) {
            const auto found = secretsIn(with(defaultPolicy(), "prod/a", field, value), Redactor::create({}).value());
            return found.empty() ? QString() : found.front().field;
        };
        const auto edit = [](const QString& pointer, const QString& value) {
            return "[{'name': 'other', 'edit': [{'node': 'Ask', 'pointer': '" + pointer + "', 'value': " + value +
                   "}]}]";
        };
        const QString inEdit = "overrides.prod/a.fallbacks[0].edit";
        QCOMPARE(fieldWith("fallbacks", edit("/options/password", "'hunter2hunter2'")), inEdit);
        QCOMPARE(fieldWith("fallbacks", edit("/headers/0", "{'name': 'X-Api-Key', 'value': 'a81kq93mz0'}")), inEdit);
        QCOMPARE(fieldWith("fallbacks", edit("/url", "'https://me:a81kq93mz0@example.com/'")), inEdit);
        QCOMPARE(fieldWith("fallbacks", edit("/url", "'https://mirror.example.com/v1'")), "");
        QCOMPARE(fieldWith("fallbacks", edit("/options/maxTokens", "2000")), "");
        QCOMPARE(fieldWith("fallbacks", "[{'model': 'claude-3-5-haiku-20241022'}]"), "");
        QCOMPARE(fieldWith("stricter_instruction", "Use password=a81kq93mz0"), "overrides.prod/a.stricter_instruction");
        QCOMPARE(fieldWith("stricter_instruction", "Answer with JSON only."), "");
    }

    void readsDurationsAsPeopleType()
    {
        for (const char* typed : {"90s", " 1m30s ", "1 min 30 SEC", "1 minute and 30 seconds", "1,5 min", "90000ms",
                                  "９０ｓ", "۹۰ s", "1分30秒"})
            QCOMPARE(durationFrom(typed).value_or(-1), 90'000);
        for (const char* typed : {"", "2", "-2s", "1,500 ms", "2 months", "s", "2s later", "1:30"})
            QVERIFY2(!durationFrom(typed), typed);
        QCOMPARE(durationText(90'500), "1 min 30.5 s");
    }

    void hearsTheWaitThatAServiceAsksFor()
    {
        const std::pair<const char*, qint64> examples[] = {{"Used 199500. Please try again in 20s. Visit", 20'000},
                                                           {"Please try again in 6m0.5s", 360'500},
                                                           {"Please try again in 340ms.", 340},
                                                           {"Please retry after 60 seconds.", 60'000},
                                                           {"Please retry in 12.0136s.", 12'014},
                                                           {"[{\"retryDelay\":\"37s\"}]", 37'000},
                                                           {"Retry-After: 120", 120'000},
                                                           {"Too Many Requests: retry after 35", 35'000},
                                                           {"请在20秒后重试", 20'000},
                                                           {"Try again after 2027-01-05", 0},
                                                           {"Retry after 3 attempts", 0},
                                                           {"Connection reset after 30s", 0},
                                                           {"timeout of 10000ms exceeded", 0}};
        for (const auto& example : examples)
            QVERIFY2(askedWaitIn(example.first) == example.second, example.first);
        const Json error = {{"message", "Too many requests"},
                            {"context", {{"request", {{"body", "Please wait 3 days."}}}}},
                            {"cause", {{"headers", {{"retry-after", "7"}}}}}};
        QCOMPARE(askedWaitInError(error), 7000);
    }
};

QTEST_APPLESS_MAIN(TestPolicy)
#include "tst_policy.moc"
