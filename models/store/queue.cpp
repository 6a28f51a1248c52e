#include "models/store/queue.h"

#include "models/domain/cases/searchtext.h"
#include "models/store/sieves.h"

#include <algorithm>
#include <limits>
#include <unordered_set>

namespace belay::store {
namespace {

/// Up to so many causes are quicker looked up one by one than found in a pass through all cases.
constexpr int longestPage = 200;

/// How a query goes through the cases. A plus before a column keeps SQLite from choosing an index for it.
enum class Walk {
    Few,
    All,
    /// All, by the index that has each cause's cases together.
    ByCause,
};

/// Conditions on `cases`, with their parameters.
struct Where {
    QString sql = "1 = 1";
    Values values;

    void add(const QString& condition, const Values& parameters = {})
    {
        sql += " AND " + condition;
        values.insert(values.end(), parameters.begin(), parameters.end());
    }
};

QString containing(QString term)
{
    return '%' + term.replace('!', "!!").replace('%', "!%").replace('_', "!_") + '%';
}

/// The cases of the execution that a query such as "prod/1234" or "#1234" names.
std::vector<qint64> casesNamedBy(Db& db, const QString& query)
{
    const bool namesInstance = query.contains('/');
    const Result<domain::RunId> id = domain::RunId::parse(namesInstance ? query : "any/" + query);
    if (!id)
        return {};
    std::vector<qint64> keys;
    db.each("SELECT i.name, (SELECT case_id FROM executions WHERE instance_id = i.id AND id = ?) FROM instances i",
            {id->execution}, [&](Row& row) {
                const bool isMeant = row.text().compare(id->instance, Qt::CaseInsensitive) == 0 || !namesInstance;
                if (const qint64 key = row.integer(); isMeant && key != 0)
                    keys.push_back(key);
            });
    return keys;
}

void addSearch(Db& db, Where& where, const QueueFilter& filter, Walk walk)
{
    const QStringList terms = domain::searchTerms(filter.search);
    if (terms.isEmpty())
        return;
    Where text;
    for (const QString& term : terms)
        text.add("text LIKE ? ESCAPE '!'", {containing(term)});
    QString named;
    for (const qint64 key : casesNamedBy(db, filter.search)) {
        named += walk == Walk::Few ? " OR +id = ?" : " UNION ALL SELECT CAST(? AS BIGINT)";
        text.values.emplace_back(key);
    }
    if (walk == Walk::Few) {
        // Not EXISTS, for which PostgreSQL may read all the text.
        where.add("((SELECT 1 FROM case_text WHERE case_id = cases.id AND " + text.sql + ") IS NOT NULL" + named + ')',
                  text.values);
        return;
    }
    SieveTest sieve(db, terms);
    sieve.values.emplace_back(filter.searchFloor / casesPerSieve);
    sieve.values.insert(sieve.values.end(), text.values.begin(), text.values.end());
    // Both fix the order: sieves, then their text, then its cases. Left to choose, PostgreSQL may read every sieve
    // for every case.
    const QString amongBlocks = db.isPostgres() ? "id = ANY (ARRAY(SELECT case_id FROM (%1) s CROSS JOIN LATERAL "
                                                  "(SELECT case_id FROM case_text WHERE %2 OFFSET 0) t%3))"
                                                : "id IN (SELECT case_id FROM (%1) s CROSS JOIN case_text WHERE %2%3)";
    const QString inBlock = QString("case_id >= block * %1 AND case_id < block * %1 + %1 AND ").arg(casesPerSieve);
    where.add(amongBlocks.arg("SELECT block FROM case_sieves WHERE " + sieve.sql + " AND block >= ?",
                              inBlock + text.sql, named),
              sieve.values);
}

/// Whether it asks only for states that few cases are in. Those have an index of their own.
bool isInHand(const QueueFilter& filter)
{
    using enum domain::CaseState;
    return !filter.states.empty() && std::ranges::none_of(filter.states, [](domain::CaseState state) {
        return state == PendingManual || state == Resolved || state == Discarded;
    });
}

/// Narrows the scan to the stretch of the order where such cases stand.
void addStates(Where& where, const QueueFilter& filter, Walk walk)
{
    const std::vector<domain::CaseState>& states = filter.states;
    if (states.empty())
        return;
    const QString sortKey = walk == Walk::ByCause ? "+sort_key" : "sort_key";
    if (states == awakeStates())
        where.add("state <> 'snoozed'");
    else if (states != domain::openStates())
        where.add("state IN (" + placeholders(states.size()) + ')', Values(states.begin(), states.end()));
    if (isInHand(filter)) {
        where.add("state NOT IN ('pending_manual', 'resolved', 'discarded')");
    } else if (std::ranges::none_of(states, domain::isOpen)) {
        where.add(sortKey + " >= ?", {domain::firstClosedSortKey()});
    } else if (std::ranges::all_of(states, domain::isOpen)) {
        const qint64 first = filter.tier ? domain::firstSortKey(*filter.tier) : 0;
        const qint64 end = filter.tier ? first + domain::firstSortKey(domain::Tier::L2) : domain::firstClosedSortKey();
        where.add(sortKey + " BETWEEN ? AND ?", {first, end - 1});
    }
}

Where whereOf(Db& db, const QueueFilter& filter, Walk walk)
{
    Where where;
    addStates(where, filter, walk);
    if (!filter.withManualRuns)
        where.add("is_manual = 0");
    if (filter.tier)
        where.add("tier = ?", {*filter.tier});
    if (filter.errorClass)
        where.add("class = ?", {*filter.errorClass});
    if (!filter.assignee.isEmpty()) {
        // In this order, the row of a case that is someone else's is not read.
        where.add("(+id IN (SELECT id FROM cases WHERE assignee = ? AND assignee <> '') "
                  "OR (+workflow_id IN (SELECT id FROM workflows WHERE owner = ?) AND assignee = ''))",
                  {filter.assignee, filter.assignee});
    }
    const std::pair<const char*, qint64> numbers[] = {{"+instance_id = ?", filter.instanceKey},
                                                      {"workflow_id = ?", filter.workflowKey},
                                                      {"cause_id = ?", filter.causeKey},
                                                      {"failed_at >= ?", filter.since},
                                                      {"failed_at < ?", filter.until}};
    for (const auto& [condition, number] : numbers) {
        if (number != 0)
            where.add(condition, {number});
    }
    if (filter.causeKey != 0 || isInHand(filter))
        walk = Walk::Few;
    // Spares SQLite the other workflows' cases. It leaves each cause once the page is full; PostgreSQL would sort all.
    if (filter.workflowKey != 0 && walk != Walk::Few && !db.isPostgres())
        where.add("cause_id IN (SELECT id FROM causes WHERE workflow_id = ?)", {filter.workflowKey});
    addSearch(db, where, filter, walk);
    return where;
}

qint64 rowLimit(int limit)
{
    return limit > 0 ? limit : std::numeric_limits<int>::max();
}

std::vector<qint64> keysWhere(Db& db, Where where, int limit)
{
    where.values.emplace_back(rowLimit(limit));
    return db.list("SELECT id FROM cases WHERE " + where.sql + " ORDER BY sort_key LIMIT ?", where.values,
                   &Row::integer);
}

CauseGroup readGroup(Row& row)
{
    return {row.integer(), domain::caseKeyIn(row.integer()), row.count()};
}

/// Looks up the first case of each cause, and counts only the causes that make the page.
std::vector<CauseGroup> firstCauseGroups(Db& db, const QueueFilter& filter, int limit)
{
    // These would otherwise send the look-up through all cases of each cause that they rule out.
    Where causes;
    if (filter.errorClass)
        causes.add("class = ?", {*filter.errorClass});
    if (filter.workflowKey != 0)
        causes.add("workflow_id = ?", {filter.workflowKey});
    if (filter.instanceKey != 0)
        causes.add("workflow_id IN (SELECT id FROM workflows WHERE instance_id = ?)", {filter.instanceKey});

    const Where cases = whereOf(db, filter, Walk::Few);
    Values values = cases.values;
    values.insert(values.end(), causes.values.begin(), causes.values.end());
    values.emplace_back(limit);
    values.insert(values.end(), cases.values.begin(), cases.values.end());
    return db.list(
        QString("WITH firsts AS MATERIALIZED (SELECT id AS cause, (SELECT sort_key FROM cases "
                "WHERE cause_id = causes.id AND %1 ORDER BY sort_key LIMIT 1) AS head FROM causes WHERE %2), "
                "page AS MATERIALIZED (SELECT * FROM firsts WHERE head IS NOT NULL ORDER BY head LIMIT ?) "
                "SELECT cause, head, (SELECT COUNT(*) FROM cases WHERE cause_id = cause AND %1) "
                "FROM page ORDER BY head")
            .arg(cases.sql, causes.sql),
        values, readGroup);
}

/// Takes the causes that the head of the queue has. Nothing if those neither fill the page nor are all there are.
std::optional<std::vector<CauseGroup>> causeGroupsAtHead(Db& db, const QueueFilter& filter, int limit)
{
    const qint64 headLength = qint64{32} * limit;
    Where head = whereOf(db, filter, Walk::Few);
    const Where cases = head;
    head.values.emplace_back(headLength);
    const std::vector<CauseGroup> firsts =
        db.list("SELECT cause_id, sort_key, 0 FROM cases WHERE " + head.sql + " ORDER BY sort_key LIMIT ?", head.values,
                readGroup);

    std::vector<CauseGroup> groups;
    std::unordered_set<qint64> seen;
    std::ranges::copy_if(firsts, std::back_inserter(groups), [&](const CauseGroup& first) {
        return std::ssize(groups) < limit && seen.insert(first.causeKey).second;
    });
    if (std::ssize(groups) < limit && std::ssize(firsts) == headLength)
        return std::nullopt;
    for (CauseGroup& group : groups) {
        Where own = cases;
        own.add("cause_id = ?", {group.causeKey});
        group.count = static_cast<int>(db.integer("SELECT COUNT(*) FROM cases WHERE " + own.sql, own.values));
    }
    return groups;
}

} // namespace

std::vector<domain::CaseState> awakeStates()
{
    std::vector<domain::CaseState> states = domain::openStates();
    std::erase(states, domain::CaseState::Snoozed);
    return states;
}

qint64 quickSearchFloor(Db& db, const QString& search)
{
    const QStringList terms = domain::searchTerms(search);
    if (terms.isEmpty())
        return 0;
    constexpr int casesRead = 40'000;
    // A sample will do, and spares a rare word the test of every sieve, which the search itself repeats.
    constexpr int oneBlockIn = 16;
    SieveTest sieve(db, terms);
    sieve.values.emplace_back(casesRead / casesPerSieve / oneBlockIn);
    const QString sampled = QString("SELECT block FROM case_sieves WHERE block % %1 = 0 AND ").arg(oneBlockIn);
    return casesPerSieve * db.integer(sampled + sieve.sql + " ORDER BY block DESC LIMIT 1 OFFSET ?", sieve.values);
}

std::vector<qint64> caseKeys(Db& db, const QueueFilter& filter, int limit)
{
    if (limit > 0 && !filter.search.isEmpty()) {
        // A common word fills the page from the head of the queue. A rare one is left to the sieves.
        Where head;
        // First, because SQLite stops the scan at the first bound that it is given.
        head.add("sort_key <= (SELECT sort_key FROM cases ORDER BY sort_key LIMIT 1 OFFSET 1000)");
        const Where rest = whereOf(db, filter, Walk::Few);
        head.add(rest.sql, rest.values);
        if (std::vector<qint64> keys = keysWhere(db, head, limit); std::ssize(keys) == limit)
            return keys;
    }
    return keysWhere(db, whereOf(db, filter, Walk::All), limit);
}

std::vector<CauseGroup> causeGroups(Db& db, const QueueFilter& filter, int limit)
{
    if (limit > 0 && limit <= longestPage && filter.search.isEmpty() && filter.causeKey == 0 && !isInHand(filter)) {
        const qint64 causes = db.integer("SELECT MAX(id) FROM causes");
        if (causes > longestPage && filter.workflowKey == 0) {
            if (auto groups = causeGroupsAtHead(db, filter, limit))
                return std::move(*groups);
        }
        if (filter.workflowKey != 0 || causes * 8 < db.integer("SELECT MAX(id) FROM cases"))
            return firstCauseGroups(db, filter, limit);
    }
    Where where = whereOf(db, filter, Walk::ByCause);
    where.values.emplace_back(rowLimit(limit));
    return db.list("SELECT cause_id, MIN(sort_key), COUNT(*) FROM cases WHERE " + where.sql +
                       " GROUP BY cause_id ORDER BY 2 LIMIT ?",
                   where.values, readGroup);
}

std::vector<qint64> selectedCases(Db& db, const Selection& selection)
{
    std::vector<qint64> keys;
    std::unordered_set<qint64> seen;
    const auto add = [&](const std::vector<qint64>& more) {
        std::ranges::copy_if(more, std::back_inserter(keys), [&](qint64 key) { return seen.insert(key).second; });
        if (std::ssize(keys) > maxSelectedCases) {
            throw Abort{{Error::Code::BadInput,
                         QString("More than %1 cases are selected. Narrow them with a filter.").arg(maxSelectedCases)}};
        }
    };
    add(selection.caseKeys);
    QueueFilter filter = selection.filter;
    if (filter.states.empty())
        filter.states = domain::allOf<domain::CaseState>();
    if (filter.states.size() > 1)
        std::erase(filter.states, domain::CaseState::Snoozed);
    for (const qint64 cause : selection.causeKeys) {
        filter.causeKey = cause;
        add(caseKeys(db, filter, maxSelectedCases + 1));
    }
    return keys;
}

qint64 causeIfListed(Db& db, const QueueFilter& filter, qint64 caseKey)
{
    Where where = whereOf(db, filter, Walk::Few);
    where.add("id = ?", {caseKey});
    return db.integer("SELECT cause_id FROM cases WHERE " + where.sql, where.values);
}

std::map<domain::CaseState, int> countByState(Db& db, const QueueFilter& filter)
{
    QueueFilter anyState = filter;
    anyState.states.clear();
    const Where where = whereOf(db, anyState, Walk::All);
    std::map<domain::CaseState, int> counts;
    db.each("SELECT state, COUNT(*) FROM cases WHERE " + where.sql + " GROUP BY state", where.values, [&](Row& row) {
        const auto state = row.named<domain::CaseState>();
        counts[state] = row.count();
    });
    return counts;
}

} // namespace belay::store
