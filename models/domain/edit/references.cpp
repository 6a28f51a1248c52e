#include "models/domain/edit/references.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::domain {
namespace {

/// Calls `visit` with each string that n8n may run.
template <typename Value, typename Visit>
void forEachScript(Value& value, bool isCode, const Visit& visit)
{
    if (value.is_string()) {
        const auto& text = value.template get_ref<const std::string&>();
        if (isCode || text.starts_with('=') || text.find("{{") != std::string::npos)
            visit(value);
    } else if (value.is_structured()) {
        for (auto part = value.begin(); part != value.end(); ++part)
            forEachScript(*part, value.is_object() && (part.key() == "code" || part.key().ends_with("Code")), visit);
    }
}

/// $('Name'), $node["Name"], $items("Name") and their Python forms, with a name or without; $node.Name; and any other
/// use of $node. After a single dot, $( is some object's method.
const QRegularExpression& reference()
{
    static const QRegularExpression pattern(
        R"((?<![\w$])(?:(?:(?<!(?<!\.)\.)[$_]\s*\(|[$_]node\s*\[|\$items\s*\((?!\s*\)))\s*)"
        R"((?:(?<literal>(?<quote>['"`])(?<name>(?:\\[^ux]|(?!\k<quote>|\$\{)[^\\])*+)\k<quote>)\s*[)\],])?)"
        R"(|\$node\b(?<dotted>\.(?<word>[\w$]+))?))",
        QRegularExpression::UseUnicodePropertiesOption);
    return pattern;
}

QString nameIn(const QRegularExpressionMatch& match)
{
    static const QRegularExpression escape(R"(\\(.))");
    return match.captured("word") + match.captured("name").replace(escape, "\\1");
}

} // namespace

References referencesIn(const Json& parameters)
{
    static const QRegularExpression inOrder(R"(\G\s*\??\.(?:(?:first|last|all)\(\s*\)|isExecuted\b))");
    References found;
    forEachScript(parameters, false, [&](const Json& script) {
        const QString text = json::text(script);
        found.isComputed = found.isComputed || text.contains("evaluateExpression");
        for (const QRegularExpressionMatch& match : reference().globalMatch(text)) {
            const QString name = nameIn(match);
            found.isComputed = found.isComputed || name.isEmpty();
            found.nodes.insert(name);
            if (!inOrder.match(text, match.capturedEnd()).hasMatch())
                found.traced.insert(name);
        }
    });
    return found;
}

void renameReferences(Json& parameters, const QString& from, const QString& to)
{
    rewriteScripts(parameters, [&](QString& text) {
        QString rewritten;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch& match : reference().globalMatch(text)) {
            if (nameIn(match) != from)
                continue;
            const bool isDotted = match.hasCaptured("dotted");
            const QString quote = isDotted ? "\"" : match.captured("quote");
            const QString literal = quote + QString(to).replace('\\', "\\\\").replace(quote, '\\' + quote) + quote;
            const QString part = isDotted ? "dotted" : "literal";
            rewritten +=
                text.mid(copied, match.capturedStart(part) - copied) + (isDotted ? '[' + literal + ']' : literal);
            copied = match.capturedEnd(part);
        }
        text = rewritten + text.mid(copied);
    });
}

bool mentions(const Json& parameters, const QString& word)
{
    bool isFound = false;
    forEachScript(parameters, false,
                  [&](const Json& script) { isFound = isFound || json::text(script).contains(word); });
    return isFound;
}

void rewriteScripts(Json& parameters, const std::function<void(QString&)>& rewrite)
{
    forEachScript(parameters, false, [&](Json& script) {
        QString text = json::text(script);
        rewrite(text);
        script = json::from(text);
    });
}

} // namespace belay::domain
