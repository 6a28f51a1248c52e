#include "models/store/totals.h"

#include "models/domain/durations.h"
#include "models/store/instances.h"
#include "models/store/policies.h"

#include <QDeadlineTimer>

namespace belay::store {
namespace {

using namespace domain;

/// As in the index `executions_by_end`.
constexpr char endOfRun[] = "(CASE WHEN e.stopped_at > 0 THEN e.stopped_at ELSE e.started_at END)";

/// Without test runs and drills, and without runs that only stopped at a gate.
constexpr char countedCases[] =
    "FROM cases c JOIN workflows w ON w.id = c.workflow_id WHERE c.instance_id = ? AND c.is_manual = 0 "
    "AND w.is_drill = 0 AND (NOT EXISTS (SELECT 1 FROM gates g WHERE g.instance_id = c.instance_id "
    "AND g.execution_id = c.execution_id) OR EXISTS (SELECT 1 FROM failures f WHERE f.instance_id = c.instance_id "
    "AND f.id = c.execution_id)) AND ";

qint64 startOf(qint64 span, qint64 time)
{
    return time / span * span;
}

void markStale(Db& db, qint64 instance, qint64 time)
{
    db.run("INSERT INTO stale_hours VALUES (?, ?) ON CONFLICT DO NOTHING", {instance, startOf(hourMs, time)});
}

/// A stretch as whole days, and the hours before and after them.
struct Piece {
    qint64 span;
    qint64 since;
    qint64 until;
};

std::array<Piece, 3> piecesOf(Stretch stretch)
{
    const qint64 since = startOf(hourMs, stretch.since);
    const qint64 firstDay = std::min(startOf(dayMs, since + dayMs - 1), stretch.until);
    const qint64 lastDay = std::max(startOf(dayMs, stretch.until), firstDay);
    return {{{hourMs, since, firstDay}, {dayMs, firstDay, lastDay}, {hourMs, lastDay, stretch.until}}};
}

void addPiece(Db& db, qint64 instance, Piece piece, Tallies& tallies)
{
    db.each("SELECT workflow_id, tally FROM run_totals WHERE instance_id = ? AND span = ? AND start >= ? AND start < ?",
            {instance, piece.span, piece.since, piece.until}, [&](Row& row) {
                Tally& tally = tallies[row.integer()];
                tally.addBytes(row.bytes());
            });
}

/// A row of `run_totals`.
struct Cell {
    qint64 instance;
    qint64 span;
    qint64 time;
    qint64 workflowKey;

    void save(Db& db, const Tally& tally) const
    {
        db.run(
            QStringLiteral("INSERT INTO run_totals VALUES (?, ?, ?, ?, ?) "
                           "ON CONFLICT (instance_id, span, start, workflow_id) DO UPDATE SET tally = excluded.tally"),
            {instance, span, startOf(span, time), workflowKey, tally.bytes()});
    }

    void add(Db& db, Tally change) const
    {
        db.each("SELECT tally FROM run_totals WHERE instance_id = ? AND span = ? AND start = ? AND workflow_id = ?",
                {instance, span, startOf(span, time), workflowKey}, [&](Row& row) { change.addBytes(row.bytes()); });
        save(db, change);
    }
};

/// Saves the hour's tallies, and adds how they have changed to `dayChanges`.
void recountTallies(Db& db, qint64 instance, qint64 hour, Tallies& dayChanges)
{
    Tallies counted;
    forEachEndedRun(db, instance, hour, hour + hourMs, [&](const EndedRun& run) {
        counted[run.workflowKey].count(run);
        counted[0].count(run);
    });
    static const QString resolved = QString("SELECT c.workflow_id, c.closed_at - c.failed_at ") + countedCases +
                                    "c.closed_at > 0 AND c.closed_at >= ? AND c.closed_at < ? AND c.state = 'resolved'";
    db.each(resolved, {instance, hour, hour + hourMs}, [&](Row& row) {
        const qint64 workflowKey = row.integer();
        const qint64 took = row.integer();
        counted[workflowKey].resolutions.add(took);
        counted[0].resolutions.add(took);
    });

    Tallies stored;
    addPiece(db, instance, {hourMs, hour, hour + 1}, stored);
    for (const auto& [key, tally] : stored) {
        // No row could bring these back.
        counted[key].meteredSucceeded = tally.meteredSucceeded;
        counted[key].meteredFailed = tally.meteredFailed;
    }
    for (const auto& [key, tally] : counted) {
        const auto before = stored.find(key);
        if (before != stored.end() && before->second == tally)
            continue;
        if (before != stored.end())
            dayChanges[key].add(before->second, -1);
        dayChanges[key].add(tally);
        Cell{instance, hourMs, hour, key}.save(db, tally);
    }
}

void recountCauses(Db& db, qint64 instance, qint64 hour)
{
    std::map<qint64, qint64> changes;
    static const QString sql =
        QString("SELECT c.cause_id, COUNT(*) ") + countedCases +
        "c.failed_at / 3600000 = ? GROUP BY c.cause_id UNION ALL "
        "SELECT cause_id, -cases FROM cause_totals WHERE instance_id = ? AND span = ? AND start = ?";
    db.each(sql, {instance, hour / hourMs, instance, hourMs, hour}, [&](Row& row) {
        qint64& change = changes[row.integer()];
        change += row.integer();
    });
    for (const auto& [cause, change] : changes) {
        if (change == 0)
            continue;
        db.run(
            "INSERT INTO cause_totals VALUES (?, ?, ?, ?, ?), (?, ?, ?, ?, ?) ON CONFLICT (instance_id, span, start, "
            "cause_id) DO UPDATE SET cases = cause_totals.cases + excluded.cases",
            {instance, hourMs, hour, cause, change, instance, dayMs, startOf(dayMs, hour), cause, change});
    }
}

} // namespace

void noteRunChange(Db& db, qint64 instance, qint64 id, const RunSummary* saved)
{
    static const QString sql =
        QString("INSERT INTO stale_hours SELECT CAST(? AS BIGINT), CAST(? AS BIGINT) WHERE ? = 1 UNION ALL "
                "SELECT e.instance_id, %1 / %2 * %2 FROM executions e WHERE e.instance_id = ? AND e.id = ? "
                "ON CONFLICT DO NOTHING")
            .arg(endOfRun)
            .arg(hourMs);
    const bool hasEnded = saved && !saved->isUnfinished();
    const qint64 end = !hasEnded ? 0 : saved->stoppedAt > 0 ? saved->stoppedAt : saved->startedAt;
    db.run(sql, {instance, startOf(hourMs, end), hasEnded, instance, id});
}

void noteCaseChange(Db& db, qint64 caseKey)
{
    static const QString sql = QString("INSERT INTO stale_hours SELECT instance_id, failed_at / %1 * %1 FROM cases "
                                       "WHERE id = ? UNION ALL SELECT instance_id, closed_at / %1 * %1 FROM cases "
                                       "WHERE id = ? AND closed_at > 0 ON CONFLICT DO NOTHING")
                                   .arg(hourMs);
    db.run(sql, {caseKey, caseKey});
}

void noteCaseState(Db& db, const CaseRow& row)
{
    qint64 closedAt = db.integer("SELECT closed_at FROM cases WHERE id = ?", {row.key});
    if ((closedAt == 0) == isOpen(row.state))
        return;
    if (closedAt == 0) {
        // A retry may have mended it long before Belay read that.
        closedAt = db.integer("SELECT MAX(e.stopped_at) FROM executions e JOIN cases c ON c.id = e.case_id "
                              "WHERE e.case_id = ? AND e.case_id > 0 AND e.retry_of > 0 AND e.status = 'success' "
                              "AND c.responded_at = 0",
                              {row.key});
        closedAt = closedAt != 0 ? closedAt : db.now();
    }
    db.run("UPDATE cases SET closed_at = ? WHERE id = ?", {isOpen(row.state) ? 0 : closedAt, row.key});
    markStale(db, row.instanceKey, closedAt);
}

void noteCaseAction(Db& db, const QString& caseName, const QString& action, bool isByEngine)
{
    // A bulk replay takes its cases over in the name of a person.
    if (isByEngine ? action != nameOf(Event::TakeOver) : !fromName<Event>(action))
        return;
    if (const Result<RunId> id = RunId::parse(caseName)) {
        db.run("UPDATE cases SET responded_at = ? WHERE instance_id = (SELECT id FROM instances WHERE name = ?) "
               "AND execution_id = ? AND responded_at = 0",
               {db.now(), id->instance, id->execution});
    }
}

bool recountStaleHours(Db& db, qint64 instance)
{
    const QDeadlineTimer turn(200);
    const auto newest = [&] {
        return db.first("SELECT start FROM stale_hours WHERE instance_id = ? ORDER BY start DESC LIMIT 1", {instance},
                        &Row::integer);
    };
    std::optional<qint64> hour = newest();
    while (hour && !turn.hasExpired()) {
        const qint64 day = startOf(dayMs, *hour);
        Tallies dayChanges;
        for (; hour && startOf(dayMs, *hour) == day && !turn.hasExpired(); hour = newest()) {
            recountTallies(db, instance, *hour, dayChanges);
            recountCauses(db, instance, *hour);
            db.run("DELETE FROM stale_hours WHERE instance_id = ? AND start = ?", {instance, *hour});
        }
        for (const auto& [key, change] : dayChanges)
            Cell{instance, dayMs, day, key}.add(db, change);
    }
    return hour.has_value();
}

qint64 staleHourCount(Db& db, qint64 instance)
{
    return db.integer("SELECT COUNT(*) FROM stale_hours WHERE instance_id = ?", {instance});
}

void forEachEndedRun(Db& db, qint64 instance, qint64 since, qint64 until,
                     const std::function<void(const EndedRun&)>& visit)
{
    static const QString sql =
        QString("SELECT e.workflow_id, e.status, e.mode <> '', e.case_id > 0 AND EXISTS (SELECT 1 FROM failures f "
                "WHERE f.instance_id = e.instance_id AND f.id = e.id), e.has_waited = 1 OR (e.case_id > 0 AND EXISTS "
                "(SELECT 1 FROM gates g WHERE g.instance_id = e.instance_id AND g.execution_id = e.id)), e.started_at, "
                "e.stopped_at FROM executions e JOIN workflows w ON w.id = e.workflow_id "
                "WHERE e.instance_id = ? AND %1 >= ? AND %1 < ? AND e.retry_of = 0 "
                "AND e.status NOT IN ('new', 'running', 'waiting') AND e.mode NOT IN ('manual', 'retry', 'evaluation', "
                "'flag') "
                "AND w.is_drill = 0 AND w.copy_of_execution = 0")
            .arg(endOfRun);
    db.each(sql, {instance, since, until}, [&](Row& row) {
        visit(
            {row.integer(), row.named<RunStatus>(), row.flag(), row.flag(), row.flag(), row.integer(), row.integer()});
    });
}

void addMetered(Db& db, qint64 instance, qint64 workflowKey, qint64 time, const Tally& metered)
{
    for (const qint64 span : {hourMs, dayMs})
        Cell{instance, span, time, workflowKey}.add(db, metered);
}

Tallies talliesIn(Db& db, qint64 instance, Stretch stretch)
{
    Tallies tallies;
    for (const Piece& piece : piecesOf(stretch))
        addPiece(db, instance, piece, tallies);
    return tallies;
}

void forEachHourTally(Db& db, qint64 instance, qint64 workflowKey, Stretch stretch,
                      const std::function<void(qint64, const Tally&)>& visit)
{
    // Without the sum, SQLite prefers the primary key, and reads every workflow's rows.
    db.each("SELECT start, tally FROM run_totals WHERE workflow_id = ? AND instance_id + 0 = ? AND span = ? "
            "AND start >= ? AND start < ?",
            {workflowKey, instance, hourMs, startOf(hourMs, stretch.since), stretch.until}, [&](Row& row) {
                const qint64 start = row.integer();
                Tally tally;
                tally.addBytes(row.bytes());
                visit(start, tally);
            });
}

std::vector<CauseCount> topCauses(Db& db, qint64 instance, qint64 workflowKey, Stretch stretch, int limit)
{
    Values instanceKeys;
    for (const Instance& each : instances(db)) {
        if (instance == 0 || each.key == instance)
            instanceKeys.emplace_back(each.key);
    }
    if (instanceKeys.empty())
        return {};
    QStringList pieces;
    Values values;
    for (const Piece& piece : piecesOf(stretch)) {
        pieces << "SELECT cause_id, cases FROM cause_totals WHERE instance_id IN (" +
                      placeholders(instanceKeys.size()) + ") AND span = ? AND start >= ? AND start < ?";
        values.insert(values.end(), instanceKeys.begin(), instanceKeys.end());
        values.insert(values.end(), {piece.span, piece.since, piece.until});
    }
    values.insert(values.end(), {workflowKey, workflowKey, limit});
    const auto ranked = db.list("SELECT cause_id, CAST(SUM(cases) AS BIGINT) FROM (" + pieces.join(" UNION ALL ") +
                                    ") t WHERE cases > 0 AND cause_id <> 0 "
                                    "AND (? = 0 OR cause_id + 0 IN (SELECT id FROM causes WHERE workflow_id = ?)) "
                                    "GROUP BY cause_id ORDER BY 2 DESC, 1 LIMIT ?",
                                values, [](Row& row) {
                                    return std::pair{row.integer(), row.integer()};
                                });

    std::vector<CauseCount> causes;
    for (const auto& [cause, cases] : ranked) {
        const qint64 key =
            db.integer("SELECT id FROM cases WHERE cause_id = ? AND is_manual = 0 ORDER BY sort_key LIMIT 1", {cause});
        if (key != 0)
            causes.push_back({cases, caseRow(db, key)});
    }
    return causes;
}

void Backlog::add(const Backlog& other)
{
    open += other.open;
    overdue += other.overdue;
    if (nextDeadline == 0 || (other.nextDeadline != 0 && other.nextDeadline < nextDeadline))
        nextDeadline = other.nextDeadline;
}

std::map<qint64, Backlogs> backlogsByWorkflow(Db& db, qint64 now)
{
    // As in the index `cases_awake`, so that neither closed cases nor any row is read.
    static const QString awake = "FROM cases WHERE is_manual = 0 "
                                 "AND state NOT IN ('resolved', 'discarded', 'rejected', 'snoozed') ";
    struct Group {
        qint64 workflowKey;
        Tier tier;
        qint64 open;
        qint64 newest;
        QString workflow;
    };
    const auto groups =
        db.list("SELECT g.workflow_id, g.tier, g.cases, g.newest, i.name || '/' || w.n8n_id FROM "
                "(SELECT workflow_id, tier, COUNT(*) AS cases, MAX(failed_at) AS newest " +
                    awake +
                    "GROUP BY workflow_id, tier) g JOIN workflows w ON w.id = g.workflow_id "
                    "JOIN instances i ON i.id = w.instance_id WHERE w.is_drill = 0",
                {}, [](Row& row) {
                    return Group{row.integer(), row.named<Tier>(), row.integer(), row.integer(), row.text()};
                });
    const auto times = responseTimes(db);
    std::map<qint64, Backlogs> backlogs;
    for (const Group& group : groups) {
        const qint64 within = times->within(group.tier, group.workflow);
        Backlog& backlog = backlogs[group.workflowKey][group.tier];
        backlog = {group.open, within == 0 ? 0 : group.open};
        if (within == 0 || group.newest + within <= now)
            continue;
        db.each("SELECT COUNT(*), MIN(failed_at) " + awake + "AND workflow_id = ? AND tier = ? AND failed_at > ?",
                {group.workflowKey, group.tier, now - within}, [&](Row& row) {
                    backlog.overdue -= row.integer();
                    backlog.nextDeadline = row.integer() + within;
                });
    }
    return backlogs;
}

} // namespace belay::store
