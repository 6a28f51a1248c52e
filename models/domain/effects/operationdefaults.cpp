#include "models/domain/effects/operationdefaults.h"

#include <nlohmann/json.hpp>

namespace belay::domain {

OperationDefaults::OperationDefaults(const Json& table)
{
    for (const auto& [key, defaults] : json::members(table)) {
        const QStringList parts = QString::fromStdString(key).split('@');
        m_byType[parts.front()][parts.value(1).toDouble()] = json::text(defaults);
    }
}

Operation OperationDefaults::complete(const QString& shortType, double version, Operation stored) const
{
    const auto versions = m_byType.constFind(shortType);
    if (versions == m_byType.cend())
        return stored;
    const auto newer = versions->upper_bound(version);
    const QString& defaults = (newer == versions->begin() ? newer : std::prev(newer))->second;
    for (const QString& entry : defaults.split(' ')) {
        const QString resource = entry.section('/', 0, 0);
        if (stored.resource.isEmpty())
            stored.resource = resource;
        if (stored.name.isEmpty() && (resource == stored.resource || resource == u"*"))
            stored.name = entry.section('/', 1);
    }
    return stored;
}

} // namespace belay::domain
