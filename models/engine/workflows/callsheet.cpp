#include "models/engine/workflows/callsheet.h"

#include "models/engine/auditexport.h"
#include "models/store/findings.h"
#include "models/store/instances.h"
#include "models/store/policies.h"

#include <QUrl>

namespace belay::engine {

using namespace domain;

std::vector<CallSheetRow> callSheet(store::Db& db)
{
    QHash<qint64, QString> urls;
    for (const store::Instance& instance : store::instances(db))
        urls.insert(instance.key, instance.settings.url);
    const Policy policy = store::currentPolicy(db).policy;
    const std::vector<store::WorkflowRow> workflows = store::workflows(db);
    const QHash<qint64, Readiness> readiness = store::readiness(db, workflows);

    std::vector<CallSheetRow> rows;
    for (const store::WorkflowRow& row : workflows) {
        if (row.status >= WorkflowStatus::Archived || !urls.contains(row.instanceKey))
            continue;
        const qint64 respondWithin = policy.ruleFor(row.tier, row.fullId()).respondWithinMs;
        rows.push_back({row.fullId(), row.name, row.tier, row.owner,
                        respondWithin > 0 ? durationText(respondWithin) : QString(), row.status,
                        readiness.value(row.key).outside,
                        urls[row.instanceKey] + "/workflow/" + QString::fromLatin1(QUrl::toPercentEncoding(row.id))});
    }
    std::ranges::stable_sort(rows, {}, &CallSheetRow::tier);
    return rows;
}

QByteArray csvOf(const std::vector<CallSheetRow>& rows)
{
    constexpr qsizetype mostNamed = 10;
    QByteArray csv = QByteArray(csvStart) + "workflow,tier,owner,respond_within,does_outside,status,id,link\r\n";
    for (const CallSheetRow& row : rows) {
        QString outside = row.outside.mid(0, mostNamed).join(" | ");
        if (row.outside.size() > mostNamed)
            outside += QString(" | and %1 more").arg(row.outside.size() - mostNamed);
        QStringList cells{row.name, nameOf(row.tier),   row.owner, row.respondWithin,
                          outside,  nameOf(row.status), row.id,    row.link};
        std::ranges::transform(cells, cells.begin(), csvCell);
        csv += cells.join(',').toUtf8() + "\r\n";
    }
    return csv;
}

} // namespace belay::engine
