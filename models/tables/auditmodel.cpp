#include "models/tables/auditmodel.h"

#include "models/domain/cases/casestate.h"
#include "models/domain/cases/runid.h"
#include "models/domain/language.h"

#include <QDateTime>

namespace belay::tables {

using store::AuditOrder;

namespace {

/// Any other value may be a person's text, such as an owner's name.
QString wordsOfValue(const QString& value)
{
    return domain::fromName<domain::CaseState>(value) ? domain::translated(value) : value;
}

} // namespace

AuditModel::AuditModel(Session& session, QObject* parent) : QAbstractTableModel(parent), m_session(session)
{
    connect(&session, &Session::changed, this, [this] {
        m_wantsNewer = true;
        advance();
    });
}

void AuditModel::setFilter(const store::AuditFilter& filter)
{
    if (filter == m_filter)
        return;
    m_filter = filter;
    m_job.cancel();
    m_isReading = m_isLoaded = m_wantsOlder = false;
    advance();
}

void AuditModel::setLive(bool isLive)
{
    m_isLive = isLive;
    advance();
}

int AuditModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int AuditModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant AuditModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const auto line = [](const QString& text) { return text.left(300).simplified(); };
    const store::AuditEntry& shown = entry(index.row());
    switch (index.column()) {
    case Number:
        return QString::number(shown.seq);
    case Time:
        return QDateTime::fromMSecsSinceEpoch(shown.at);
    case Actor:
        return shown.actor;
    case Action:
        return domain::translated(shown.action);
    case Case:
        return shown.caseName;
    case Change:
        return line(changeOf(shown));
    default:
        return line(reasonOf(shown));
    }
}

QVariant AuditModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("No."), tr("Time"), tr("Actor"), tr("Action"), tr("Case"), tr("Change"), tr("Reason")}.value(
        section);
}

bool AuditModel::canFetchMore(const QModelIndex& parent) const
{
    return !parent.isValid() && m_isLoaded && m_hasOlder;
}

void AuditModel::fetchMore(const QModelIndex& parent)
{
    if (!canFetchMore(parent))
        return;
    m_wantsOlder = true;
    advance();
}

void AuditModel::advance()
{
    if (!m_isLive || m_isReading)
        return;
    if (!m_isLoaded)
        read(AuditOrder::NewestFirst, 0, &AuditModel::takeFirst);
    else if (m_wantsOlder && m_hasOlder)
        read(AuditOrder::NewestFirst, m_entries.back().seq, &AuditModel::takeOlder);
    else if (std::exchange(m_wantsNewer, false))
        read(AuditOrder::OldestFirst, m_readUpTo, &AuditModel::takeNewer);
}

void AuditModel::read(AuditOrder order, qint64 past, void (AuditModel::*take)(const Page&))
{
    m_isReading = true;
    m_job = m_session.run(
        m_filter == store::AuditFilter() ? Lane::Quick : Lane::Heavy, this,
        [filter = m_filter, order, past](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) {
                return Page{store::auditEntries(db, filter, order, past, pageSize), store::revision(db)};
            });
        },
        [this, take](const Result<Page>& page) {
            if (page)
                (this->*take)(*page);
            m_isReading = false;
            emit readEnded(page ? QString() : page.error().message);
            if (page)
                advance();
        });
}

void AuditModel::takeFirst(const Page& page)
{
    beginResetModel();
    m_entries.assign(page.entries.begin(), page.entries.end());
    m_readUpTo = page.revision;
    m_hasOlder = page.entries.size() == pageSize;
    m_isLoaded = true;
    endResetModel();
}

void AuditModel::takeNewer(const Page& page)
{
    // More than a page at once, as when history fills in, is not worth keeping every row for.
    if (page.entries.size() == pageSize) {
        m_isLoaded = false;
        return;
    }
    m_readUpTo = page.revision;
    if (page.entries.empty())
        return;
    beginInsertRows({}, 0, static_cast<int>(page.entries.size()) - 1);
    m_entries.insert(m_entries.begin(), page.entries.rbegin(), page.entries.rend());
    endInsertRows();
}

void AuditModel::takeOlder(const Page& page)
{
    m_wantsOlder = false;
    m_hasOlder = page.entries.size() == pageSize;
    if (page.entries.empty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(page.entries.size()) - 1);
    m_entries.insert(m_entries.end(), page.entries.begin(), page.entries.end());
    endInsertRows();
}

QStringList caseNamesFor(const QString& typed, const std::vector<store::Instance>& instances)
{
    if (typed.trimmed().isEmpty())
        return {};
    // As typed, it also finds the cases of an instance that was removed.
    QStringList names{typed.trimmed()};
    for (const store::Instance& instance : instances) {
        const QString& name = instance.settings.name;
        const auto id = domain::RunId::parse(typed.contains('/') ? typed : name + '/' + typed);
        if (id && id->instance.compare(name, Qt::CaseInsensitive) == 0)
            names << domain::RunId{name, id->execution}.toString();
    }
    return names;
}

QString changeOf(const store::AuditEntry& entry)
{
    if (entry.before.isEmpty() || entry.before == entry.after)
        return wordsOfValue(entry.after);
    return entry.after.isEmpty() ? wordsOfValue(entry.before)
                                 : wordsOfValue(entry.before) + " → " + wordsOfValue(entry.after);
}

QString reasonOf(const store::AuditEntry& entry)
{
    return entry.actor == store::engineActor ? domain::translated(entry.reason) : entry.reason;
}

} // namespace belay::tables
