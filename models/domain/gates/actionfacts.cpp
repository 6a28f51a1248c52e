#include "models/domain/gates/actionfacts.h"

#include "models/domain/edit/diff.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <deque>

namespace belay::domain {
namespace {

constexpr qsizetype maxFactLength = 2000;

/// What an expression such as `$json.a["b c"][0]` names; null for any other, and where the item has nothing there.
const Json* referencedBy(const QString& expression, const Json& item)
{
    static const QRegularExpression whole(R"(\A(?|JSON\.stringify\(\s*\$json(.*?)\s*\)|\$json(.*))\z)");
    static const QRegularExpression step(
        R"re(\G(?|\??\.([\p{L}\p{N}_$]+)|\[(\d+)\]|\["([^"\\]*)"\]|\['([^'\\]*)'\]))re");
    const QRegularExpressionMatch match = whole.match(expression.trimmed());
    if (!match.hasMatch())
        return nullptr;
    const QString path = match.captured(1);
    const Json* value = &item;
    for (qsizetype at = 0; at < path.size();) {
        const QRegularExpressionMatch next = step.match(path, at);
        bool isIndex = false;
        const size_t index = next.captured(1).toUInt(&isIndex);
        value = value->is_array() && isIndex ? &json::element(*value, index)
                                             : &json::at(*value, next.captured(1).toStdString());
        if (!next.hasMatch() || value->is_null())
            return nullptr;
        at = next.capturedEnd();
    }
    return value;
}

QString asText(const Json& value)
{
    return value.is_string() ? json::text(value) : jsonText(value);
}

Json resolvedText(const QString& text, const Json& item)
{
    static const QRegularExpression expression(R"(\{\{([^{}]*+)\}\})");
    QString resolved;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : expression.globalMatch(text)) {
        if (const Json* value = referencedBy(match.captured(1), item)) {
            if (match.capturedLength() == text.size())
                return *value;
            resolved += text.mid(done, match.capturedStart() - done) + asText(*value);
            done = match.capturedEnd();
        }
    }
    return json::from(resolved + text.mid(done));
}

/// The named values of a document, the shallowest first, with names in lower case and without separators.
class Fields {
public:
    explicit Fields(const Json& document)
    {
        for (std::deque<const Json*> open = {&document}; !open.empty(); open.pop_front()) {
            const Json& value = *open.front();
            if (json::at(value, "name").is_string() && value.contains("value"))
                add(json::text(value["name"]), value["value"]);
            for (const auto& [key, member] : json::members(value)) {
                if (key == "headers" || key == "headerParameters")
                    continue;
                // A resource locator wraps its value.
                add(QString::fromStdString(key), member.contains("__rl") ? json::at(member, "value") : member);
                open.push_back(&member);
            }
            for (const Json& element : json::elements(value))
                open.push_back(&element);
        }
    }

    /// The value of the first of `names` that there is.
    QString find(std::initializer_list<const char*> names) const
    {
        for (const char* name : names) {
            if (const auto found = m_values.find(name); found != m_values.end())
                return asText(*found->second).left(maxFactLength);
        }
        return {};
    }

private:
    void add(const QString& name, const Json& value)
    {
        const bool isPlain = value.is_number() || (value.is_string() && !json::text(value).isEmpty());
        if (isPlain || json::element(value, 0).is_string())
            m_values.try_emplace(name.toLower().remove('_').remove('-').remove(' '), &value);
    }

    std::map<QString, const Json*> m_values;
};

ActionFacts factsIn(const Json& document)
{
    const Fields fields(document);
    ActionFacts facts{fields.find({"recipient", "recipients", "to", "sendto", "toemail", "torecipients",
                                   "recipientphonenumber", "payee", "beneficiary", "destination", "iban", "channelid",
                                   "channel", "chatid", "customerid", "customer", "email", "phone", "account"}),
                      fields.find({"amount", "amountcents", "total", "totalamount", "sum", "price"}),
                      fields.find({"text", "message", "textbody", "content", "html", "body", "subject", "description",
                                   "memo", "note"})};
    if (!facts.amount.isEmpty())
        facts.amount = (facts.amount + ' ' + fields.find({"currency"})).trimmed();
    return facts;
}

} // namespace

Json resolvedParameters(const Json& parameters, const Json& item)
{
    if (parameters.is_string()) {
        const QString text = json::text(parameters);
        Json resolved = text.startsWith('=') ? resolvedText(text.mid(1), item) : parameters;
        // A request's body is JSON written as text.
        if (resolved.is_string() && json::text(resolved).trimmed().startsWith('{'))
            return json::parse(resolved.get_ref<const std::string&>()).value_or(resolved);
        return resolved;
    }
    Json resolved = parameters;
    if (resolved.is_structured()) {
        for (Json& part : resolved)
            part = resolvedParameters(part, item);
    }
    return resolved;
}

ActionFacts actionFactsOf(const Json& parameters, const Json& item)
{
    ActionFacts facts = factsIn(resolvedParameters(parameters, item));
    const ActionFacts ofItem = factsIn(item);
    for (const auto fact : {&ActionFacts::recipient, &ActionFacts::amount, &ActionFacts::text}) {
        // The node may send something else, so the approver is told where the value is from.
        if ((facts.*fact).isEmpty() && !(ofItem.*fact).isEmpty())
            facts.*fact = ofItem.*fact + " (in the item)";
    }
    return facts;
}

} // namespace belay::domain
