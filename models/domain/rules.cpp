#include "models/domain/rules.h"

#include <nlohmann/json.hpp>

namespace belay::domain {

Result<Rules> Rules::create(const QString& document)
{
    constexpr qsizetype maxRulesLength = 1 << 20;
    if (document.size() > maxRulesLength)
        return fail(Error::Code::BadInput, "The rules are longer than the limit of 1 MB.");
    const Result<Json> tables = document.trimmed().isEmpty() ? Json::object() : json::parse(document.toStdString());
    if (!tables)
        return fail(Error::Code::BadInput, "The rules are " + tables.error().message + '.');

    const QString expected = R"(The rules are an object with the lists "errors", "effects" and "redaction")";
    if (!tables->is_object())
        return fail(Error::Code::BadInput, expected + '.');
    QStringList unseen = {"errors", "effects", "redaction"};
    for (const auto& [key, table] : json::members(*tables)) {
        const QString name = QString::fromStdString(key);
        if (!unseen.removeOne(name) || !table.is_array())
            return fail(Error::Code::BadInput, expected + ", each once; see \"" + name + "\".");
    }

    const auto errorTable = Classifier::create(json::at(*tables, "errors"));
    if (!errorTable)
        return fail(errorTable.error());
    const auto effectTable = EffectTable::create(json::at(*tables, "effects"));
    if (!effectTable)
        return fail(effectTable.error());
    const auto redactionTable = Redactor::create(json::at(*tables, "redaction"));
    if (!redactionTable)
        return fail(redactionTable.error());
    return Rules{*errorTable, *effectTable, *redactionTable};
}

} // namespace belay::domain
