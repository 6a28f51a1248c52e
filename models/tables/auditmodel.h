#pragma once

#include "models/store/audit.h"
#include "models/tables/session.h"

#include <QAbstractTableModel>

#include <deque>

namespace belay::tables {

/// The audit log, newest first. Older entries come a page at a time, and new ones are inserted at the top.
class AuditModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Number, Time, Actor, Action, Case, Change, Reason, ColumnCount };
    static constexpr int pageSize = 200;

    explicit AuditModel(Session& session, QObject* parent = nullptr);

    /// Starts again from the newest entry. The rows stay until the first page has come.
    void setFilter(const store::AuditFilter& filter);
    const store::AuditFilter& filter() const { return m_filter; }
    /// Only a live model reads the log, and it catches up when it becomes live.
    void setLive(bool isLive);

    const store::AuditEntry& entry(int row) const { return m_entries[row]; }
    /// Whether the rows are those of `filter`.
    bool isLoaded() const { return m_isLoaded; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    /// The time is a `QDateTime`; other cells are one short line.
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

signals:
    /// After each read, with an empty message unless it failed.
    void readEnded(const QString& problem);

private:
    using Entries = std::vector<store::AuditEntry>;
    struct Page {
        Entries entries;
        /// The log's newest entry then, whether it passes the filter or not.
        qint64 revision = 0;
    };

    void advance();
    void read(store::AuditOrder order, qint64 past, void (AuditModel::*take)(const Page&));
    void takeFirst(const Page& page);
    void takeNewer(const Page& page);
    void takeOlder(const Page& page);

    Session& m_session;
    store::AuditFilter m_filter;
    std::deque<store::AuditEntry> m_entries;
    qint64 m_readUpTo = 0;
    bool m_isLive = false;
    bool m_isLoaded = false;
    bool m_isReading = false;
    bool m_hasOlder = false;
    bool m_wantsOlder = false;
    bool m_wantsNewer = false;
    Job m_job;
};

/// The cases that `typed` can mean: a bare number stands for that case in each instance.
QStringList caseNamesFor(const QString& typed, const std::vector<store::Instance>& instances);

/// "pending_manual → taken_over", or the one of the two that the entry has.
QString changeOf(const store::AuditEntry& entry);
/// In the window's language if the engine gave it. A person's reason stays as it was written.
QString reasonOf(const store::AuditEntry& entry);

} // namespace belay::tables
