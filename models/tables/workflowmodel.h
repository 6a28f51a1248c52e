#pragma once

#include "models/store/findings.h"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace belay::tables {

struct WorkflowEntry {
    store::WorkflowRow row;
    store::OpenCases openCases;
    /// Empty where the workflow is retired, or has not been read yet.
    std::optional<domain::Readiness> readiness;
    /// Folded.
    QString searchText;

    /// Its name, or else its id.
    QString title() const { return row.name.isEmpty() ? row.id : row.name; }
    bool operator==(const WorkflowEntry&) const = default;
};

/// Without those of removed instances, which no command can change.
std::vector<WorkflowEntry> workflowEntries(store::Db& db);

/// A workflow keeps its row through each update, and so its place in a selection.
class WorkflowModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Instance, Tier, Findings, Owner, Key, Status, Open, ColumnCount };
    static constexpr int sortRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    void update(const std::vector<WorkflowEntry>& entries);
    const std::vector<WorkflowEntry>& entries() const { return m_entries; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<WorkflowEntry> m_entries;
};

/// Sorts and searches them.
class WorkflowFilter : public QSortFilterProxyModel {
    Q_OBJECT

public:
    explicit WorkflowFilter(WorkflowModel* source);

    /// A workflow that is archived or deleted is retired once it has no open case.
    void setFilter(const QString& search, bool withRetired);
    const WorkflowEntry& entryAt(int row) const;

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

private:
    WorkflowModel* m_source;
    QStringList m_terms;
    bool m_withRetired = false;
};

} // namespace belay::tables
