#include "models/domain/gates/actionfacts.h"

#include "models/domain/edit/diff.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <deque>

namespace belay::domain {
namespace {

constexpr qsizetype maxFactLength = 2000;

const Json& itemOf(const QString& node, const ExpressionScope& scope)
{
    for (const Json& entry : json::elements(scope.earlier)) {
        if (json::text(json::at(entry, "node")) == node)
            return json::at(entry, "item");
    }
    return json::null();
}

/// What `$json.a["b c"][0]` or `$('Order').item.json.a` names; null for any other expression, and where nothing is
/// there.
const Json* referencedBy(const QString& expression, const ExpressionScope& scope)
{
    static const QRegularExpression stringified(R"(\AJSON\.stringify\(\s*(.*?)\s*\)\z)");
    static const QRegularExpression start(R"re(\A(?:\$json|\$\((['"])(.+?)\1\)\.(?:item|first\(\)|last\(\))\.json))re");
    static const QRegularExpression step(
        R"re(\G(?|\??\.([\p{L}\p{N}_$]+)|\[(\d+)\]|\["([^"\\]*)"\]|\['([^'\\]*)'\]))re");
    const QString path = expression.trimmed().replace(stringified, "\\1");
    const QRegularExpressionMatch match = start.match(path);
    const Json* value = match.captured(2).isEmpty() ? &scope.item : &itemOf(match.captured(2), scope);
    if (!match.hasMatch() || value->is_null())
        return nullptr;
    for (qsizetype at = match.capturedEnd(); at < path.size();) {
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

Json resolvedText(const QString& text, const ExpressionScope& scope)
{
    static const QRegularExpression expression(R"(\{\{([^{}]*+)\}\})");
    QString resolved;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : expression.globalMatch(text)) {
        if (const Json* value = referencedBy(match.captured(1), scope)) {
            if (match.capturedLength() == text.size())
                return *value;
            resolved += text.mid(done, match.capturedStart() - done) + asText(*value);
            done = match.capturedEnd();
        }
    }
    return json::from(resolved + text.mid(done));
}

Json resolvedParameters(const Json& parameters, const ExpressionScope& scope)
{
    if (parameters.is_string()) {
        const QString text = json::text(parameters);
        Json resolved = text.startsWith('=') ? resolvedText(text.mid(1), scope) : parameters;
        // A request's body is JSON written as text.
        if (resolved.is_string() && json::text(resolved).trimmed().startsWith('{'))
            return json::parse(resolved.get_ref<const std::string&>()).value_or(resolved);
        return resolved;
    }
    Json resolved = parameters;
    if (resolved.is_structured()) {
        for (Json& part : resolved)
            part = resolvedParameters(part, scope);
    }
    return resolved;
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

bool readsFrom(const Json& parameters, const QString& node)
{
    const QString text = jsonText(parameters).replace("\\\"", "'");
    return text.contains("$('" + node + "')") || text.contains("$node['" + node + "']");
}

ActionFacts actionFactsOf(const Json& parameters, const ExpressionScope& scope, const Json& item)
{
    ActionFacts facts = factsIn(resolvedParameters(parameters, scope));
    const ActionFacts ofItem = factsIn(item);
    for (const auto fact : {&ActionFacts::recipient, &ActionFacts::amount, &ActionFacts::text}) {
        if ((facts.*fact).isEmpty() && !(ofItem.*fact).isEmpty())
            facts.*fact = ofItem.*fact + fromItemNote;
    }
    return facts;
}

} // namespace belay::domain
