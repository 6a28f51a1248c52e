#include "models/domain/redact/redactor.h"

#include "models/domain/redact/mask.h"

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include <set>

namespace belay::domain {

struct Redactor::Rules {
    RE2 key{"(?i)(password|secret|token|[-_]key|apikey|authorization|cookie|signature)$"};
    RE2 inText{R"((?i)(?:bearer |(?:password|secret|token|key|signature)=)([\w.~+/-]{6,}))"};
    RE2 email{R"([\w.+-]+@[\w-]+\.[\w.-]*[a-z])"};
};

struct Redaction::State {
    std::shared_ptr<const Redactor::Rules> rules;
    std::set<std::string> secrets;

    void learn(std::string_view key, const Json& value)
    {
        if (value.is_string()) {
            const auto& text = value.get_ref<const std::string&>();
            if (text.size() >= 8 && RE2::PartialMatch(std::string(key), rules->key))
                secrets.insert(text);
            re2::StringPiece rest(text);
            for (std::string secret; RE2::FindAndConsume(&rest, rules->inText, &secret);)
                secrets.insert(secret);
        }
        for (const Json& element : json::elements(value))
            learn(key, element);
        for (const auto& [name, member] : json::members(value))
            learn(name == "value" ? json::text(json::at(value, "name")).toStdString() : name, member);
    }

    void mask(Json& value) const
    {
        if (value.is_string()) {
            auto& text = value.get_ref<std::string&>();
            for (const std::string& secret : secrets)
                RE2::GlobalReplace(&text, RE2(RE2::QuoteMeta(secret)), maskFor("secret"));
            RE2::GlobalReplace(&text, rules->email, maskFor("e-mail"));
        } else if (value.is_structured()) {
            for (Json& child : value)
                mask(child);
        }
    }
};

Result<Redactor> Redactor::create(const Json&)
{
    Redactor redactor;
    redactor.m_rules = std::make_shared<Rules>();
    return redactor;
}

Redacted Redactor::redact(const QString& text) const
{
    return Redaction(*this).redact(text);
}

Redaction::Redaction(Redactor redactor) : m_state(std::make_unique<State>(State{std::move(redactor.m_rules), {}})) {}

Redaction::~Redaction() = default;

void Redaction::learn(const Json& document)
{
    m_state->learn({}, document);
}

RedactedJson Redaction::redact(Json document)
{
    learn(document);
    m_state->mask(document);
    return RedactedJson(std::make_shared<const Json>(std::move(document)));
}

Redacted Redaction::redact(const QString& text)
{
    return redact(json::from(text)).derive(json::text);
}

} // namespace belay::domain
