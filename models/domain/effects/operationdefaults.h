#pragma once

#include "models/domain/json.h"

#include <QHash>

#include <map>

namespace belay::domain {

struct Operation {
    QString resource;
    QString name;
};

/// The resource and operation that n8n assumes where a node stores none.
class OperationDefaults {
public:
    OperationDefaults() = default;
    /// Each member is like `"slack@2": "message/post user/info */create"`: from which version on it holds, then the
    /// default operation of each resource. The first is the default resource, and `*` stands for all the others.
    explicit OperationDefaults(const Json& table);

    bool knows(const QString& shortType) const { return m_byType.contains(shortType); }
    /// Fills in what `stored` leaves empty, as far as the table knows.
    Operation complete(const QString& shortType, double version, Operation stored) const;

private:
    QHash<QString, std::map<double, QString>> m_byType;
};

} // namespace belay::domain
