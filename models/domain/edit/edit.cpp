#include "models/domain/edit/edit.h"

#include "models/domain/edit/diff.h"

#include <QLocale>
#include <QRegularExpression>
#include <QSet>

#include <nlohmann/json.hpp>

namespace belay::domain {
namespace {

bool isExpression(const Json& value)
{
    return value.is_string() && value.get_ref<const std::string&>().starts_with('=');
}

/// Whether JavaScript would send other digits for a whole number in this JSON text.
bool hasRoundedNumber(const QString& text)
{
    static const QRegularExpression stringOrNumber(R"("(?:[^"\\]++|\\.)*+"|(?<![\d.])(\d{16,}+)(?![.eE]))");
    for (QRegularExpressionMatchIterator matches = stringOrNumber.globalMatch(text); matches.hasNext();) {
        const QString digits = matches.next().captured(1);
        if (!digits.isEmpty() && QString::number(digits.toDouble(), 'f', QLocale::FloatingPointShortest) != digits)
            return true;
    }
    return false;
}

QString faultOf(const EditStep& step)
{
    static const QRegularExpression pointer(R"(\A(/([^~]|~[01])*+)?\z)");
    if (!pointer.match(step.pointer).hasMatch())
        return "is not a JSON Pointer, which starts with a slash: /url, or /0/amount for an item";
    if (step.kind == EditStep::Kind::Remove)
        return step.pointer.isEmpty() ? "cannot be removed as a whole" : "";
    const Result<Json> value = json::parse(step.value.toStdString());
    if (!value)
        return "gets a value that is " + value.error().message + ". Text needs double quotes";
    if (hasRoundedNumber(step.value))
        return "gets a whole number that n8n would round. Give it as text, in double quotes";
    if (json::dump(*value).find("[left out: ") != std::string::npos)
        return "gets a value that is nested too deep, or has a part left out";
    if (step.kind == EditStep::Kind::SetExpression && (step.node.isEmpty() || !isExpression(*value)))
        return "cannot get an expression: only a parameter can, as text that starts with =";
    return {};
}

} // namespace

Names namesOf(EditStep::Kind)
{
    static constexpr const char* names[] = {"set", "set_expression", "remove"};
    return names;
}

Edit stepsBetween(const QString& node, const Json& shown, const Json& typed)
{
    using enum EditStep::Kind;
    Edit steps;
    forEachDifference(shown, typed, [&](const QString& pointer, const Json* before, const Json* after) {
        const bool staysExpression =
            !node.isEmpty() && before && after && isExpression(*before) && isExpression(*after);
        if (after)
            steps.push_back({staysExpression ? SetExpression : Set, node, pointer, jsonText(*after)});
        else
            steps.push_back({Remove, node, pointer});
    });
    return steps;
}

Result<> checkEdit(const Edit& edit)
{
    if (toText(edit).size() > maxEditLength)
        return fail(Error::Code::BadInput, QString("The edit is longer than %1 characters.").arg(maxEditLength));
    // A value that a later step overwrites would be stored without having been looked at.
    QSet<QString> setLater;
    for (size_t place = edit.size(); place-- > 0;) {
        const EditStep& step = edit[place];
        QString fault = faultOf(step);
        for (qsizetype end = step.pointer.size(); end >= 0 && step.kind != EditStep::Kind::Remove;
             end = end == 0 ? -1 : step.pointer.lastIndexOf('/', end - 1)) {
            if (setLater.contains(step.node + '\n' + step.pointer.left(end)))
                fault = "is set, and then changed again";
        }
        if (!step.pointer.endsWith("/-"))
            setLater.insert(step.node + '\n' + step.pointer);
        if (!fault.isEmpty()) {
            const QString subject = step.node.isEmpty() ? "the input" : step.node;
            return fail(Error::Code::BadInput, QString("In %1, \"%2\" %3.").arg(subject, step.pointer, fault));
        }
    }
    return {};
}

QString toText(const Edit& edit)
{
    Json steps = Json::array();
    for (const EditStep& step : edit)
        steps.push_back(json::from(QStringList{nameOf(step.kind), step.node, step.pointer, step.value}));
    // Escaped, because a database does not keep every character.
    return edit.empty() ? QString() : QString::fromStdString(steps.dump(-1, ' ', true));
}

Edit editFromText(const QString& text)
{
    Edit edit;
    const Json steps = json::parse(text.toStdString()).value_or(Json());
    for (const Json& step : json::elements(steps)) {
        const QStringList parts = json::texts(step);
        edit.push_back({fromName<EditStep::Kind>(parts.value(0)).value_or(EditStep::Kind::Set), parts.value(1),
                        parts.value(2), parts.value(3)});
    }
    return edit;
}

} // namespace belay::domain
