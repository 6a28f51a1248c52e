#include "models/domain/redact/redactor.h"

#include "models/domain/redact/documentscan.h"
#include "models/domain/redact/ruleset.h"
#include "models/domain/ruletable.h"

#include <nlohmann/json.hpp>

namespace belay::domain {

using redaction::RuleSet;

struct Redactor::Rules : RuleSet {};

struct Redaction::State {
    explicit State(std::shared_ptr<const RuleSet> ruleSet) : rules(std::move(ruleSet)) {}

    std::shared_ptr<const RuleSet> rules;
    redaction::KnownSecrets known{*rules};
    redaction::Findings findings{*rules, known};
    redaction::DocumentScan documents{findings};
};

Result<Redactor> Redactor::create(const Json& userRules)
{
    auto rules = std::make_shared<Rules>();
    return rules->add(builtInTable("redaction"), RuleSet::Source::BuiltIn)
        .and_then([&] { return rules->add(userRules, RuleSet::Source::User); })
        .map([&] {
            Redactor redactor;
            redactor.m_rules = std::move(rules);
            return redactor;
        });
}

Redacted Redactor::redact(const QString& text) const
{
    return Redaction(*this).redact(text);
}

Redaction::Redaction(Redactor redactor) : m_state(std::make_unique<State>(std::move(redactor.m_rules))) {}

Redaction::~Redaction() = default;

void Redaction::learn(const Json& document)
{
    m_state->documents.learn(document);
}

RedactedJson Redaction::redact(Json document)
{
    m_state->documents.mask(document);
    return RedactedJson(std::make_shared<const Json>(std::move(document)));
}

Redacted Redaction::redact(const QString& text)
{
    Json document = json::from(text);
    m_state->documents.mask(document);
    return Redacted(json::text(document));
}

} // namespace belay::domain
