#pragma once

#include "models/tables/queuelisting.h"
#include "models/tables/session.h"

#include <QAbstractListModel>

namespace belay::tables {

class CaseRowCache;

/// The queue, most urgent first. It holds the key of every row, and the content of those lately shown. Only a new
/// query resets it; new data inserts, moves and removes rows.
class QueueModel : public QAbstractListModel {
    Q_OBJECT

public:
    explicit QueueModel(Session& session, QObject* parent = nullptr);

    /// The old rows stay until the first page of the new ones is in. A query that is overtaken is dropped.
    void setQuery(const QueueQuery& query);

    const QueueQuery& query() const { return m_query; }

    /// This case keeps its row, and stands for its group, until another is opened or the query changes, even when it
    /// stops passing the filter.
    void setOpenCase(qint64 key);

    /// While held, rows change in place and can be appended, but none moves or goes.
    void setHeld(bool isHeld);
    /// Brings the order up to date once, even while held.
    void catchUp();

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    const QueueEntry& entryAt(int row) const { return m_entries.at(static_cast<size_t>(row)); }
    /// Null until its page has loaded, which this asks for. Valid until the event loop turns.
    const store::CaseRow* caseAt(int row) const;
    /// -1 without one.
    int rowOfCase(qint64 key) const;

    /// Whether the rows are those of the latest query.
    bool isListed() const { return m_isListed; }
    /// Whether more than their first page has come in.
    bool isWhole() const { return m_isWhole; }
    const QueueFacets& facets() const { return m_facets; }
    /// Why the last listing failed; empty if it did not.
    const QString& error() const { return m_error; }

signals:
    /// Around each change of order: a view can keep its place.
    void aboutToRearrange();
    void rearranged();
    /// A listing has come in, or failed.
    void listed();
    void facetsChanged();
    /// How many rows wait for the hold to end.
    void waitingChanged(int rows);

private:
    void showFirstPage(Result<QueueListing> listing);
    void scheduleRefresh();
    void refresh();
    void absorb(QueueListing listing);
    std::vector<QueueEntry> entriesOf(QueueListing listing);
    void keepOpenRow(std::vector<QueueEntry>& target);
    qint64 identityOf(const QueueEntry& entry) const;
    void updateInPlace(const std::vector<QueueEntry>& target);
    void rearrange(std::vector<QueueEntry> target);
    void permute(int first, const std::vector<int>& places, std::span<const QueueEntry> staying);
    void announceContent();

    Session& m_session;
    CaseRowCache* m_rows;
    QueueQuery m_query;
    std::vector<QueueEntry> m_entries;
    QueueFacets m_facets;
    QString m_error;
    qint64 m_openCase = 0;

    Job m_job;
    /// Of the latest query; told when another takes its place.
    std::stop_source m_overtaking;
    QTimer* m_pause;
    bool m_isListed = false;
    bool m_isWhole = false;
    bool m_isBusy = false;
    bool m_isStale = false;
    bool m_isHeld = false;
    bool m_isBehind = false;
    bool m_mustCatchUp = false;
    /// The open case has a row that the filter alone would not give it.
    bool m_keepsOpenRow = false;
};

} // namespace belay::tables
