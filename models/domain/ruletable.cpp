#include "models/domain/ruletable.h"

#include <QFile>
#include <QStringList>

#include <nlohmann/json.hpp>

namespace belay::domain {

Json builtInTable(const QString& name)
{
    QFile file(":/rules/" + name + ".json");
    file.open(QIODevice::ReadOnly);
    return json::parse(file.readAll().toStdString()).value();
}

tl::unexpected<Error> ruleError(const QString& table, size_t index, const QString& field, const QString& problem)
{
    return fail(
        Error::Code::BadInput,
        QString("%1[%2]%3: %4").arg(table, QString::number(index), field.isEmpty() ? field : '.' + field, problem));
}

Result<> checkRuleFields(const QString& table, size_t index, const Json& rule, const QStringList& known)
{
    if (!rule.is_object())
        return ruleError(table, index, {}, "a rule is an object in braces");
    for (const auto& member : json::members(rule)) {
        const QString field = QString::fromStdString(member.first);
        if (!known.contains(field))
            return ruleError(table, index, field, "no such field; use " + known.join(", "));
    }
    return {};
}

} // namespace belay::domain
