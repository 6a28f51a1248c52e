#include "models/store/queue.h"

#include "models/domain/cases/searchtext.h"

#include <algorithm>
#include <limits>
#include <unordered_set>

namespace belay::store {
namespace {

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

void addSearch(Db& db, Where& where, const QString& query, Walk walk)
{
    const QStringList terms = domain::searchTerms(query);
    if (terms.isEmpty())
        return;
    Where text;
    for (const QString& term : terms)
        text.add("text LIKE ? ESCAPE '!'", {containing(term)});
    // Reading all the text in one pass takes half as long as looking up that of each case.
    QString condition = (walk == Walk::Few ? "EXISTS (SELECT 1 FROM case_text WHERE case_id = cases.id AND "
                                           : "+id IN (SELECT case_id FROM case_text WHERE ") +
                        text.sql + ')';
    for (const qint64 key : casesNamedBy(db, query)) {
        condition += " OR +id = ?";
        text.values.emplace_back(key);
    }
    where.add('(' + condition + ')', text.values);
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
        where.add("(assignee = ? OR (assignee = '' AND +workflow_id IN (SELECT id FROM workflows WHERE owner = ?)))",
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
    addSearch(db, where, filter.search, filter.causeKey != 0 || isInHand(filter) ? Walk::Few : walk);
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

} // namespace

std::vector<domain::CaseState> awakeStates()
{
    std::vector<domain::CaseState> states = domain::openStates();
    std::erase(states, domain::CaseState::Snoozed);
    return states;
}

std::vector<qint64> caseKeys(Db& db, const QueueFilter& filter, int limit)
{
    if (limit > 0 && !filter.search.isEmpty()) {
        // A common word fills the page from the head of the queue. For a rare one, all the text is read.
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
    const bool hasFewCauses = db.integer("SELECT (SELECT MAX(id) FROM causes) * 8 - (SELECT MAX(id) FROM cases)") < 0;
    if (limit > 0 && filter.search.isEmpty() && filter.causeKey == 0 && !isInHand(filter) && hasFewCauses)
        return firstCauseGroups(db, filter, limit);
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
