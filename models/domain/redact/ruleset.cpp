#include "models/domain/redact/ruleset.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/mask.h"
#include "models/domain/ruletable.h"

#include <nlohmann/json.hpp>

namespace belay::domain::redaction {
namespace {

const QString table = "redaction";

constexpr std::pair<std::string_view, Holds> valueKinds[] = {
    {"anything", Holds::Anything}, {"phrase", Holds::Phrase}, {"authorization", Holds::Authorization},
    {"cookies", Holds::Cookies},   {"opaque", Holds::Opaque}, {"random", Holds::Random},
    {"code", Holds::Code},         {"login", Holds::Login},   {"identifier", Holds::Identifier},
    {"card", Holds::Card},         {"phone", Holds::Phone},   {"contact", Holds::Contact},
};

} // namespace

const RE2& ShapeRule::regex() const
{
    std::call_once(m_compiled, [this] { m_regex = std::make_unique<RE2>(pattern, RE2::Quiet); });
    return *m_regex;
}

/// Checks one rule and files it.
class RuleSet::Reader {
public:
    Reader(RuleSet& rules, const Json& rule, size_t index, Source source)
        : m_rules(rules), m_rule(rule), m_index(index), m_source(source)
    {
    }

    Result<> read()
    {
        if (has("keys"))
            return allow(has("keep") ? QStringList{"keys", "keep"} : QStringList{"keys", "label", "value"})
                .and_then([this] { return readKeys(); });
        if (has("pattern"))
            return allow(has("keep") ? QStringList{"pattern", "keep"}
                                     : QStringList{"pattern", "label", "needs", "check"})
                .and_then([this] { return readPattern(); });
        if (has("prefixes"))
            return allow({"prefixes", "label"}).and_then([this] { return readPrefixes(); });
        if (has("format"))
            return allow({"format", "label", "check", "certain", "showEnd"}).and_then([this] { return readFormat(); });
        if (has("words"))
            return allow({"words", "role"}).and_then([this] { return readWords(); });
        return allow({"keys", "pattern", "prefixes", "format", "words", "label", "keep"})
            .and_then([this]() -> Result<> {
                return refuse({}, "a rule needs one of keys, pattern, prefixes, format or words");
            });
    }

private:
    bool has(std::string_view field) const { return !json::at(m_rule, field).is_null(); }
    std::string text(std::string_view field) const { return json::text(json::at(m_rule, field)).toStdString(); }

    tl::unexpected<Error> refuse(const QString& field, const QString& problem) const
    {
        return ruleError(table, m_index, field, problem);
    }

    /// Checks the names and the types of the fields.
    Result<> allow(const QStringList& fields) const
    {
        if (auto known = checkRuleFields(table, m_index, m_rule, fields); !known)
            return known;
        const auto isText = [](const Json& value) {
            return value.is_string() && !value.get_ref<const std::string&>().empty();
        };
        for (const auto& [name, value] : json::members(m_rule)) {
            const QString field = QString::fromStdString(name);
            if (name == "keys" || name == "prefixes" || name == "needs" || name == "words") {
                if (json::elements(value).empty() || !std::ranges::all_of(json::elements(value), isText))
                    return refuse(field, "must be a list of texts, none of them empty");
            } else if (name == "keep" || name == "certain" || name == "showEnd") {
                if (!json::isTrue(value))
                    return refuse(field, "must be true, or left out");
            } else if (!isText(value)) {
                return refuse(field, "must be a text that is not empty");
            }
        }
        if (has("label") && (!isMaskLabel(text("label")) || text("label").size() > 60))
            return refuse("label", "must have at most 60 bytes, and no quote, backslash, square or angle bracket");
        if (has("check") && !findCheck(text("check")))
            return refuse("check", "no such check; use " + checkNames().join(", "));
        return {};
    }

    std::string_view label() { return *m_rules.m_labels.insert(has("label") ? text("label") : "secret").first; }

    Result<> addKeys(const char* field, Meaning meaning)
    {
        for (const Json& key : json::elements(json::at(m_rule, field))) {
            if (!m_rules.m_keys.add(key.get_ref<const std::string&>(), meaning))
                return refuse(field, "each name needs a letter");
        }
        return {};
    }

    Result<> readKeys()
    {
        if (has("keep"))
            return addKeys("keys", {Holds::Harmless, {}});
        const std::string wanted = has("value") ? text("value") : "anything";
        QStringList names;
        for (const auto& [name, holds] : valueKinds) {
            if (name == wanted)
                return addKeys("keys", {holds, label()});
            names << QString::fromUtf8(name);
        }
        return refuse("value", "no such kind of value; use " + names.join(", "));
    }

    Result<> readWords()
    {
        const std::string role = text("role");
        if (role == "filler" || role == "neutral")
            return addKeys("words", {role == "filler" ? Holds::Filler : Holds::Neutral, {}});
        if (role != "trivial" && role != "complaint")
            return refuse("role", "no such role; use filler, neutral, trivial, complaint");
        for (const Json& word : json::elements(json::at(m_rule, "words")))
            (role == "trivial" ? m_rules.m_trivial : m_rules.m_complaints).insert(lowered(word.get<std::string>()));
        return {};
    }

    Result<const ShapeRule*> addShape(const char* field)
    {
        ShapeRule& shape = m_rules.m_shapes.emplace_back();
        shape.label = label();
        shape.pattern = text(field);
        shape.check = findCheck(text("check"));
        shape.isCertain = has("certain");
        shape.showsEnd = has("showEnd");
        if (m_source == Source::BuiltIn || shape.pattern.empty())
            return &shape;
        if (!shape.regex().ok())
            return refuse(field, "not an RE2 expression: " + QString::fromStdString(shape.regex().error()));
        if (RE2::FullMatch("", shape.regex()))
            return refuse(field, "must not match empty text");
        return &shape;
    }

    template <typename Attach>
    Result<> addTriggers(const char* field, Attach attach)
    {
        for (const Json& element : json::elements(json::at(m_rule, field))) {
            const auto& literal = element.get_ref<const std::string&>();
            if (literal.size() < Triggers::shortest || literal.size() > Triggers::longest)
                return refuse(field,
                              QString("each needs %1 to %2 bytes").arg(Triggers::shortest).arg(Triggers::longest));
            attach(m_rules.m_triggers.add(literal));
        }
        return {};
    }

    Result<> readPattern()
    {
        return addShape("pattern").and_then([this](const ShapeRule* shape) {
            if (!has("needs"))
                (has("keep") ? m_rules.m_exemptions : m_rules.m_untriggered).push_back(shape);
            return addTriggers("needs", [shape](Trigger& trigger) { trigger.neededBy.push_back(shape); });
        });
    }

    Result<> readPrefixes()
    {
        return addShape("pattern").and_then([this](const ShapeRule* shape) {
            return addTriggers("prefixes", [shape](Trigger& trigger) { trigger.prefixOf = shape; });
        });
    }

    Result<> readFormat()
    {
        return addShape("format").map([this](const ShapeRule* shape) { m_rules.m_formats.push_back(shape); });
    }

    RuleSet& m_rules;
    const Json& m_rule;
    size_t m_index;
    Source m_source;
};

Result<> RuleSet::add(const Json& rules, Source source)
{
    if (!rules.is_null() && !rules.is_array())
        return fail(Error::Code::BadInput, table + ": must be a list of rules");
    size_t index = 0;
    for (const Json& rule : json::elements(rules)) {
        if (auto read = Reader(*this, rule, index++, source).read(); !read)
            return read;
    }
    return {};
}

const ShapeRule* RuleSet::formatOf(std::string_view number, bool onlyCertain) const
{
    std::call_once(m_formatsCompiled, [this] {
        RE2::Options options(RE2::Quiet);
        options.set_max_mem(int64_t{256} << 20);
        m_formatSet = std::make_unique<RE2::Set>(options, RE2::ANCHOR_BOTH);
        for (const ShapeRule* format : m_formats)
            m_formatSet->Add(format->pattern, nullptr);
        m_formatSet->Compile();
    });
    std::vector<int> matches;
    m_formatSet->Match(number, &matches);
    std::ranges::sort(matches);
    for (const int index : matches) {
        const ShapeRule* format = m_formats[static_cast<size_t>(index)];
        if ((format->isCertain || !onlyCertain) && (!format->check || format->check(number)))
            return format;
    }
    return nullptr;
}

bool RuleSet::isExempt(std::string_view text) const
{
    return std::ranges::any_of(m_exemptions,
                               [text](const ShapeRule* rule) { return RE2::FullMatch(text, rule->regex()); });
}

bool RuleSet::isTrivial(std::string_view secret) const
{
    const std::string word = lowered(secret);
    return m_trivial.contains(word) || m_complaints.contains(word) || word.find_first_not_of(byteAt(word, 0)) == npos;
}

bool RuleSet::isComplaint(std::string_view words) const
{
    if (words.size() > 200 || !std::ranges::all_of(words, [](char c) { return isAlnum(c) || isOneOf(c, " .,'"); }))
        return false;
    const std::string text = lowered(words);
    return std::ranges::any_of(m_complaints, [&text](const std::string& complaint) {
        const size_t at = text.find(complaint);
        return at != npos && !isAlnum(byteAt(text, at - 1)) && !isAlnum(byteAt(text, at + complaint.size()));
    });
}

} // namespace belay::domain::redaction
