#include "models/tables/queuemodel.h"

#include "models/domain/language.h"
#include "models/tables/caserowcache.h"

#include <QTimer>

#include <bit>

using namespace std::chrono_literals;

namespace belay::tables {
namespace {

/// Finds rows by their identities. These are close together, so their low bits hash them with few cache misses; a
/// QHash of 300,000 rows would hold the window up.
template <typename IdentityOfRow>
class RowFinder {
public:
    RowFinder(int first, int end, IdentityOfRow identityOf)
        : m_identityOf(identityOf), m_first(first), m_heads(std::bit_ceil(static_cast<size_t>(end - first)), -1),
          m_next(static_cast<size_t>(end - first))
    {
        for (int row = first; row < end; ++row)
            m_next[row - first] = std::exchange(m_heads[bucketOf(identityOf(row))], row);
    }

    /// -1 without one.
    int find(qint64 identity) const
    {
        int row = m_heads[bucketOf(identity)];
        while (row >= 0 && m_identityOf(row) != identity)
            row = m_next[row - m_first];
        return row;
    }

private:
    size_t bucketOf(qint64 identity) const { return static_cast<size_t>(identity) & (m_heads.size() - 1); }

    IdentityOfRow m_identityOf;
    int m_first;
    std::vector<int> m_heads;
    std::vector<int> m_next;
};

} // namespace

QueueModel::QueueModel(Session& session, QObject* parent)
    : QAbstractListModel(parent), m_session(session), m_rows(new CaseRowCache(session, this)), m_pause(new QTimer(this))
{
    m_pause->setSingleShot(true);
    connect(m_pause, &QTimer::timeout, this, [this] {
        if (m_isStale)
            scheduleRefresh();
    });
    connect(&session, &Session::changed, this, &QueueModel::scheduleRefresh);
    connect(m_rows, &CaseRowCache::changed, this, &QueueModel::announceContent);
    setQuery({});
}

void QueueModel::setQuery(const QueueQuery& query)
{
    m_query = query;
    m_isListed = false;
    m_isWhole = false;
    std::exchange(m_overtaking, {}).request_stop();
    m_job.cancel();
    m_job = m_session.run(
        Lane::Heavy, this,
        [query, openCase = m_openCase](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) { return listQueue(db, query, openCase, queuePageSize); });
        },
        [this](Result<QueueListing> listing) { showFirstPage(std::move(listing)); });
}

void QueueModel::setOpenCase(qint64 key)
{
    if (std::exchange(m_openCase, key) != key && m_keepsOpenRow)
        scheduleRefresh();
}

void QueueModel::setHeld(bool isHeld)
{
    m_isHeld = isHeld;
    if (!isHeld && m_isBehind)
        scheduleRefresh();
}

void QueueModel::catchUp()
{
    m_mustCatchUp = true;
    m_pause->stop();
    scheduleRefresh();
}

int QueueModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant QueueModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleTextRole))
        return {};
    const store::CaseRow* row = caseAt(index.row());
    if (!row)
        return {};
    QStringList parts = {domain::nameOf(row->tier),
                         row->isUrgent && domain::isOpen(row->state) ? tr("urgent") : QString(),
                         row->workflowName,
                         row->failedNode,
                         domain::translatedHeadline(row->message),
                         domain::translated(domain::nameOf(row->state).replace('_', ' ')),
                         row->owner,
                         row->assignee.isEmpty() ? QString() : tr("assigned to %1").arg(row->assignee),
                         row->id.toString()};
    if (const int count = entryAt(index.row()).count; count > 1)
        parts << tr("%1 cases with this cause").arg(count);
    parts.removeAll(QString());
    return parts.join(", ");
}

const store::CaseRow* QueueModel::caseAt(int row) const
{
    const qint64 key = entryAt(row).caseKey;
    if (!m_rows->isFresh(key)) {
        std::vector<qint64> keys;
        for (int near = std::max(row - queuePageSize, 0); near < std::min(row + queuePageSize, rowCount()); ++near)
            keys.push_back(entryAt(near).caseKey);
        m_rows->load(std::move(keys));
    }
    return m_rows->find(key);
}

int QueueModel::rowOfCase(qint64 key) const
{
    const auto found = std::ranges::find(m_entries, key, &QueueEntry::caseKey);
    return found == m_entries.end() ? -1 : static_cast<int>(found - m_entries.begin());
}

void QueueModel::showFirstPage(Result<QueueListing> listing)
{
    m_error = listing ? QString() : listing.error().message;
    m_isListed = true;
    m_isBehind = false;
    m_mustCatchUp = m_mustCatchUp || (listing && listing->isProvisional);
    beginResetModel();
    m_entries.clear();
    if (listing)
        m_entries = entriesOf(std::move(*listing));
    endResetModel();
    emit waitingChanged(0);
    emit listed();
    // The rest can wait until this page is on the screen.
    m_isStale = true;
    m_pause->start(20ms);
}

void QueueModel::scheduleRefresh()
{
    m_isStale = true;
    if (m_isListed && !m_isBusy && !m_pause->isActive())
        refresh();
}

void QueueModel::refresh()
{
    using Whole = std::pair<QueueListing, QueueFacets>;
    m_isStale = false;
    m_isBusy = true;
    // It is waited for even when overtaken: several at once would leave no thread for the first page of a new query.
    const std::stop_token overtaken = m_overtaking.get_token();
    m_session.run(
        Lane::Heavy, this,
        [query = m_query, openCase = m_openCase, overtaken](store::Store& store, const std::stop_token& stop) {
            return store.read([&](store::Db& db) {
                QueueListing listing = listQueue(db, query, openCase, 0);
                if (stop.stop_requested() || overtaken.stop_requested())
                    return Whole();
                return Whole{std::move(listing), facetsOf(db, query.filter)};
            });
        },
        [this, overtaken, began = std::chrono::steady_clock::now()](Result<Whole> whole) {
            if (overtaken.stop_requested()) {
                m_isBusy = false;
                return scheduleRefresh();
            }
            m_error = whole ? QString() : whole.error().message;
            if (whole) {
                absorb(std::move(whole->first));
                m_isWhole = true;
                m_facets = std::move(whole->second);
                emit facetsChanged();
            }
            // While a sync writes without a break, listing takes a quarter of a core at most.
            const auto took = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began);
            m_pause->start(std::clamp(3 * took, 100ms, 1000ms));
            m_isBusy = false;
            emit listed();
        });
}

void QueueModel::absorb(QueueListing listing)
{
    std::vector<QueueEntry> target = entriesOf(std::move(listing));
    keepOpenRow(target);
    const auto identity = [this](const QueueEntry& entry) { return identityOf(entry); };
    const bool onlyAppends = std::ranges::mismatch(m_entries, target, {}, identity, identity).in1 == m_entries.end();
    m_isBehind = !std::exchange(m_mustCatchUp, false) && m_isHeld && !onlyAppends;
    if (m_isBehind) {
        updateInPlace(target);
    } else {
        rearrange(std::move(target));
        emit waitingChanged(0);
    }
    announceContent();
}

std::vector<QueueEntry> QueueModel::entriesOf(QueueListing listing)
{
    m_rows->add(std::move(listing.firstPage));
    m_keepsOpenRow = false;
    if (m_query.isGrouped && listing.openCase != m_openCase) {
        // Opened while the listing ran: it is taken to be where it was, until the next listing.
        const int row = rowOfCase(m_openCase);
        listing.openCause = row < 0 ? 0 : entryAt(row).causeKey;
        m_isStale = true;
    }
    const auto group = std::ranges::find(listing.entries, listing.openCause, &QueueEntry::causeKey);
    if (listing.openCause != 0 && group != listing.entries.end())
        m_keepsOpenRow = std::exchange(group->caseKey, m_openCase) != m_openCase;
    return std::move(listing.entries);
}

void QueueModel::keepOpenRow(std::vector<QueueEntry>& target)
{
    const int row = rowOfCase(m_openCase);
    if (row < 0 || std::ranges::count(target, m_openCase, &QueueEntry::caseKey) > 0)
        return;
    // It stays under the row that was above it; if that went too, at the same height.
    auto place = target.begin();
    if (row > 0) {
        const auto above = std::ranges::find(target, identityOf(entryAt(row - 1)),
                                             [this](const QueueEntry& entry) { return identityOf(entry); });
        place = above != target.end() ? above + 1 : target.begin() + std::min<ptrdiff_t>(row, std::ssize(target));
    }
    target.insert(place, {.caseKey = m_openCase});
    m_keepsOpenRow = true;
}

qint64 QueueModel::identityOf(const QueueEntry& entry) const
{
    // A group stays the same row when its most urgent case changes.
    return entry.causeKey == 0 || entry.caseKey == m_openCase ? entry.caseKey : -entry.causeKey;
}

void QueueModel::updateInPlace(const std::vector<QueueEntry>& target)
{
    auto waiting = static_cast<int>(target.size());
    const RowFinder targetRows(0, waiting, [&](int row) { return identityOf(target[row]); });
    for (QueueEntry& entry : m_entries) {
        const int row = targetRows.find(identityOf(entry));
        entry.count = row < 0 ? 0 : target[row].count;
        waiting -= row < 0 ? 0 : 1;
    }
    emit waitingChanged(waiting);
}

void QueueModel::rearrange(std::vector<QueueEntry> target)
{
    // Only the stretch between the first and the last difference is looked at. New rows are inserted at its end, all
    // are put in order, and those that go are removed from its end: three signals, however scattered the change.
    int first = 0;
    int oldEnd = rowCount();
    int newEnd = static_cast<int>(target.size());
    const auto isSame = [&](int old, int next) { return identityOf(m_entries[old]) == identityOf(target[next]); };
    while (first < oldEnd && first < newEnd && isSame(first, first))
        ++first;
    for (; first < oldEnd && first < newEnd && isSame(oldEnd - 1, newEnd - 1); --oldEnd)
        --newEnd;

    const RowFinder oldRows(first, oldEnd, [this](int row) { return identityOf(m_entries[row]); });
    // For each row of the stretch, once the new ones are in: where it belongs.
    std::vector<int> places;
    places.reserve(static_cast<size_t>(oldEnd - first + newEnd - first));
    places.assign(static_cast<size_t>(oldEnd - first), -1);
    for (int row = first; row < newEnd; ++row) {
        if (const int old = oldRows.find(identityOf(target[row])); old >= 0)
            places[old - first] = row;
        else
            places.push_back(row);
    }
    int end = newEnd;
    for (int& place : places)
        place = place < 0 ? end++ : place;

    emit aboutToRearrange();
    if (end > oldEnd) {
        beginInsertRows({}, oldEnd, end - 1);
        m_entries.insert(m_entries.begin() + oldEnd, static_cast<size_t>(end - oldEnd), {});
        for (int row = oldEnd; row < end; ++row)
            m_entries[row] = target[places[row - first]];
        endInsertRows();
    }
    if (!std::ranges::is_sorted(places))
        permute(first, places, std::span(target).subspan(first, newEnd - first));
    if (end > newEnd) {
        beginRemoveRows({}, newEnd, end - 1);
        m_entries.erase(m_entries.begin() + newEnd, m_entries.begin() + end);
        endRemoveRows();
    }
    m_entries = std::move(target);
    emit rearranged();
}

void QueueModel::permute(int first, const std::vector<int>& places, std::span<const QueueEntry> staying)
{
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    std::vector<QueueEntry> going;
    for (size_t i = 0; i < places.size(); ++i) {
        if (places[i] >= first + std::ssize(staying))
            going.push_back(m_entries[first + i]);
    }
    std::ranges::copy(going, std::ranges::copy(staying, m_entries.begin() + first).out);
    const QModelIndexList from = persistentIndexList();
    QModelIndexList to;
    for (const QModelIndex& old : from) {
        const int offset = old.row() - first;
        to << (offset >= 0 && offset < std::ssize(places) ? index(places[offset]) : old);
    }
    changePersistentIndexList(from, to);
    emit layoutChanged({}, VerticalSortHint);
}

void QueueModel::announceContent()
{
    if (!m_entries.empty())
        emit dataChanged(index(0), index(rowCount() - 1));
}

} // namespace belay::tables
