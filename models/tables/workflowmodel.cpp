#include "models/tables/workflowmodel.h"

#include "models/domain/cases/searchtext.h"
#include "models/domain/language.h"
#include "models/store/instances.h"

#include <QLocale>

namespace belay::tables {
namespace {

using domain::WorkflowStatus;

QString textOf(const WorkflowEntry& entry, int column)
{
    const store::WorkflowRow& row = entry.row;
    switch (column) {
    case WorkflowModel::Name:
        return entry.title();
    case WorkflowModel::Instance:
        return row.instance;
    case WorkflowModel::Tier:
        return (domain::nameOf(row.tier) + ' ' + row.tierSource()).trimmed();
    case WorkflowModel::Findings:
        return entry.readiness ? domain::translated(domain::tallyOf(entry.readiness->findings).text()) : QString();
    case WorkflowModel::Owner:
        return row.owner;
    case WorkflowModel::Key:
        return row.businessKey.pointer;
    case WorkflowModel::Status:
        return row.status == WorkflowStatus::Unknown ? QString() : domain::translated(domain::nameOf(row.status));
    default:
        return entry.openCases.count == 0 ? QString() : QLocale().toString(entry.openCases.count);
    }
}

} // namespace

std::vector<WorkflowEntry> workflowEntries(store::Db& db)
{
    const auto openCases = store::openCasesByWorkflow(db);
    const std::vector<store::Instance> instances = store::instances(db);
    std::vector<WorkflowEntry> entries;
    const std::vector<store::WorkflowRow> rows = store::workflows(db);
    const auto readiness = store::readiness(db, rows);
    for (const store::WorkflowRow& row : rows) {
        if (std::ranges::count(instances, row.instanceKey, &store::Instance::key) == 0)
            continue;
        WorkflowEntry entry{row, openCases.value(row.key)};
        QStringList words = row.tags + QStringList{row.fullId()};
        if (const auto found = readiness.constFind(row.key); found != readiness.cend()) {
            entry.readiness = *found;
            for (const domain::FindingGroup& group : foldedByRule(found->findings))
                words << domain::translated(titleOf(group.front().rule));
        }
        for (int column = 0; column < WorkflowModel::Open; ++column)
            words << textOf(entry, column);
        entry.searchText = domain::foldForSearch(words.join('\n'));
        entries.push_back(std::move(entry));
    }
    return entries;
}

void WorkflowModel::update(const std::vector<WorkflowEntry>& entries)
{
    QHash<qint64, const WorkflowEntry*> unplaced;
    for (const WorkflowEntry& entry : entries)
        unplaced.insert(entry.row.key, &entry);
    for (int row = rowCount() - 1; row >= 0; --row) {
        const WorkflowEntry* fresh = unplaced.take(m_entries[row].row.key);
        if (!fresh) {
            beginRemoveRows({}, row, row);
            m_entries.erase(m_entries.begin() + row);
            endRemoveRows();
        } else if (*fresh != m_entries[row]) {
            m_entries[row] = *fresh;
            emit dataChanged(index(row, 0), index(row, ColumnCount - 1));
        }
    }
    if (unplaced.isEmpty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(unplaced.size()) - 1);
    std::ranges::copy_if(entries, std::back_inserter(m_entries),
                         [&](const WorkflowEntry& entry) { return unplaced.contains(entry.row.key); });
    endInsertRows();
}

int WorkflowModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int WorkflowModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant WorkflowModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != sortRole))
        return {};
    const WorkflowEntry& entry = m_entries[index.row()];
    if (role == sortRole && index.column() == Tier)
        return static_cast<int>(entry.row.tier);
    // Like the tiers, the gravest come first.
    if (role == sortRole && index.column() == Findings)
        return entry.readiness ? -domain::tallyOf(entry.readiness->findings).weight() : 1;
    if (role == sortRole && index.column() == Open)
        return entry.openCases.count;
    return textOf(entry, index.column());
}

QVariant WorkflowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Workflow"), tr("Instance"),     tr("Tier"),   tr("Findings"),
                       tr("Owner"),    tr("Business key"), tr("In n8n"), tr("Open")}
        .value(section);
}

WorkflowFilter::WorkflowFilter(WorkflowModel* source) : QSortFilterProxyModel(source), m_source(source)
{
    setSourceModel(source);
    setSortRole(WorkflowModel::sortRole);
    setSortCaseSensitivity(Qt::CaseInsensitive);
}

void WorkflowFilter::setFilter(const QString& search, bool withRetired)
{
    m_terms = domain::searchTerms(search);
    m_withRetired = withRetired;
    invalidateRowsFilter();
}

const WorkflowEntry& WorkflowFilter::entryAt(int row) const
{
    return m_source->entries()[mapToSource(index(row, 0)).row()];
}

bool WorkflowFilter::filterAcceptsRow(int row, const QModelIndex&) const
{
    const WorkflowEntry& entry = m_source->entries()[row];
    const bool isRetired = entry.row.status >= WorkflowStatus::Archived && entry.openCases.count == 0;
    return (m_withRetired || !isRetired) &&
           std::ranges::all_of(m_terms, [&](const QString& term) { return entry.searchText.contains(term); });
}

} // namespace belay::tables
