#include "models/store/batches.h"

#include <limits>

namespace belay::store {
namespace {

constexpr char selectCauses[] = "SELECT batch_id, cause_id, instance_id, phase, recent, unsent, workflow_version, "
                                "why_stopped, seen_at FROM batch_causes WHERE batch_id = ? ";
constexpr char isActive[] = "phase IN ('untried', 'on_trial', 'going')";
constexpr char shownStatus[] =
    "CASE WHEN status = 'unknown' THEN COALESCE((SELECT r.status FROM replays r WHERE r.id = replay_id "
    "AND r.status IN ('succeeded', 'failed')), status) ELSE status END";

QString selectItems(const char* status = "status")
{
    return QString("SELECT case_id, case_version, cause_id, instance_id, batch_id, %1, replay_id, outcome "
                   "FROM batch_items WHERE batch_id = ? ")
        .arg(status);
}

Batch readBatch(Row& row)
{
    return {.key = row.integer(),
            .requestedBy = row.text(),
            .requestedAt = row.integer(),
            .runBy = row.text(),
            .reason = row.text(),
            .choice = {row.named<domain::WorkflowChoice>(), row.flag(), domain::editFromText(row.text())},
            .hasEdit = row.flag(),
            .pace = row.count(),
            .status = row.named<BatchStatus>(),
            .changedAt = row.integer(),
            .nextAt = row.integer()};
}

BatchCause readCause(Row& row)
{
    return {row.integer(), row.integer(), row.integer(), row.named<CausePhase>(), row.count(), row.count(),
            row.text(),    row.text(),    row.integer()};
}

BatchItem readItem(Row& row)
{
    return {row.integer(), row.integer(),           row.integer(), row.integer(),
            row.integer(), row.named<ItemStatus>(), row.integer(), row.text()};
}

/// Many rows a statement: a round trip for each would hold the writer for seconds on a server.
void insertRows(Db& db, const QString& into, size_t width, const Values& values)
{
    const size_t step = 100 * width;
    for (size_t start = 0; start < values.size(); start += step) {
        const auto part = std::span(values).subspan(start, std::min(step, values.size() - start));
        const QStringList rows(static_cast<qsizetype>(part.size() / width), '(' + placeholders(width) + ')');
        db.run("INSERT INTO " + into + " VALUES " + rows.join(", "), Values(part.begin(), part.end()));
    }
}

} // namespace

domain::Names namesOf(BatchStatus)
{
    static constexpr const char* names[] = {"running", "stopped", "cancelled", "done"};
    return names;
}

domain::Names namesOf(CausePhase)
{
    static constexpr const char* names[] = {"untried", "on_trial", "going", "stopped", "spent"};
    return names;
}

domain::Names namesOf(ItemStatus)
{
    static constexpr const char* names[] = {"waiting", "under_way", "succeeded",          "failed",
                                            "unknown", "not_sent",  "approval_requested", "left_out"};
    return names;
}

qint64 insertBatch(Db& db, const Batch& batch, const domain::Redacted& reason, std::span<const BatchItem> items)
{
    const qint64 key = db.integer(
        "INSERT INTO batches (requested_by, requested_at, run_by, reason, workflow, from_start, has_edit, edit, pace, "
        "status, changed_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        {db.user(), db.now(), db.user(), reason, batch.choice.workflow, batch.choice.fromStart,
         !batch.choice.edit.empty(), domain::toText(batch.choice.edit), batch.pace, BatchStatus::Running, db.now()});
    Values causeRows;
    Values itemRows;
    std::set<qint64> causes;
    int place = 0;
    for (const BatchItem& item : items) {
        ++place;
        if (causes.insert(item.causeKey).second)
            causeRows.insert(causeRows.end(),
                             {key, item.causeKey, item.instanceKey, place, CausePhase::Untried, db.now()});
        itemRows.insert(itemRows.end(), {key, item.caseKey, item.caseVersion, item.causeKey, item.instanceKey, place,
                                         ItemStatus::Waiting});
    }
    insertRows(db, "batch_causes (batch_id, cause_id, instance_id, place, phase, seen_at)", 6, causeRows);
    insertRows(db, "batch_items (batch_id, case_id, case_version, cause_id, instance_id, place, status)", 7, itemRows);
    return key;
}

Batch batch(Db& db, qint64 key)
{
    const auto found = db.first("SELECT id, requested_by, requested_at, run_by, reason, workflow, from_start, edit, "
                                "has_edit, pace, status, changed_at, next_at FROM batches WHERE id = ?",
                                {key}, readBatch);
    if (!found)
        throw Abort{{Error::Code::NotFound, QString("There is no bulk replay %1.").arg(key)}};
    return *found;
}

void saveBatch(Db& db, const Batch& batch)
{
    if (batch.choice.edit.empty())
        db.erase("UPDATE batches SET edit = '' WHERE id = ? AND edit <> ''", {batch.key});
    db.run("UPDATE batches SET run_by = ?, pace = ?, status = ?, changed_at = ? WHERE id = ?",
           {batch.runBy, batch.pace, batch.status, db.now(), batch.key});
}

void saveNextTurn(Db& db, qint64 batchKey, qint64 at)
{
    db.run("UPDATE batches SET next_at = ? WHERE id = ?", {at, batchKey});
}

std::vector<qint64> batchesToTend(Db& db, qint64 stoppedBefore)
{
    return db.list("SELECT id FROM batches WHERE status = 'running' "
                   "UNION ALL SELECT id FROM batches WHERE status = 'stopped' AND changed_at < ? AND edit <> '' "
                   "UNION ALL SELECT DISTINCT batch_id FROM batch_items WHERE status = 'under_way'",
                   {stoppedBefore}, &Row::integer);
}

std::vector<qint64> batchKeys(Db& db, qint64 endedAfter)
{
    return db.list("SELECT id FROM batches WHERE status IN ('running', 'stopped') OR changed_at > ? "
                   "ORDER BY status = 'running' DESC, status = 'stopped' DESC, id DESC",
                   {endedAfter}, &Row::integer);
}

std::set<qint64> casesInRunningBatches(Db& db)
{
    const std::vector<qint64> keys =
        db.list("SELECT case_id FROM batch_items i WHERE status = 'waiting' "
                "AND batch_id IN (SELECT id FROM batches WHERE status = 'running') AND (SELECT phase "
                "FROM batch_causes c WHERE c.batch_id = i.batch_id AND c.cause_id = i.cause_id) <> 'stopped'",
                {}, &Row::integer);
    return {keys.begin(), keys.end()};
}

BatchCause batchCause(Db& db, qint64 batchKey, qint64 causeKey)
{
    return db.first(QString(selectCauses) + "AND cause_id = ?", {batchKey, causeKey}, readCause).value_or(BatchCause());
}

std::vector<BatchCause> batchCauses(Db& db, qint64 batchKey, CausePhase phase, qint64 instance, int limit)
{
    const QString instances = instance == 0 ? "IN (SELECT id FROM instances WHERE is_removed = ?)" : "= ?";
    return db.list(selectCauses + ("AND phase = ? AND instance_id " + instances) +
                       " ORDER BY instance_id, place LIMIT ?",
                   {batchKey, phase, instance, limit > 0 ? limit : std::numeric_limits<int>::max()}, readCause);
}

void saveCause(Db& db, const BatchCause& cause)
{
    db.run("UPDATE batch_causes SET phase = ?, recent = ?, unsent = ?, workflow_version = ? "
           "WHERE batch_id = ? AND cause_id = ?",
           {cause.phase, cause.recent, cause.unsent, cause.workflowVersion, cause.batchKey, cause.causeKey});
}

int stopCauses(Db& db, qint64 batchKey, qint64 instance, qint64 causeKey, const domain::Redacted& why)
{
    return db.run(QString("UPDATE batch_causes SET phase = 'stopped', why_stopped = ? WHERE batch_id = ? AND %1 = ? "
                          "AND %2")
                      .arg(causeKey == 0 ? "instance_id" : "cause_id", isActive),
                  {why, batchKey, causeKey == 0 ? instance : causeKey});
}

void saveCausesSeen(Db& db, qint64 batchKey, qint64 instance)
{
    db.run(QString("UPDATE batch_causes SET seen_at = ? WHERE batch_id = ? AND instance_id = ? AND ") + isActive,
           {db.now(), batchKey, instance});
}

int unsentCount(Db& db, qint64 batchKey, qint64 instance)
{
    return static_cast<int>(
        db.integer("SELECT SUM(unsent) FROM batch_causes WHERE batch_id = ? AND instance_id = ? AND unsent > 0",
                   {batchKey, instance}));
}

void clearUnsent(Db& db, qint64 batchKey, qint64 instance)
{
    db.run("UPDATE batch_causes SET unsent = 0 WHERE batch_id = ? AND instance_id = ? AND unsent > 0",
           {batchKey, instance});
}

std::optional<BatchItem> nextItem(Db& db, qint64 batchKey, qint64 causeKey)
{
    return db.first(selectItems() + "AND status = 'waiting' AND cause_id = ? ORDER BY place LIMIT 1",
                    {batchKey, causeKey}, readItem);
}

std::vector<BatchItem> batchItems(Db& db, qint64 batchKey, ItemStatus status)
{
    return db.list(selectItems() + "AND status = ? ORDER BY cause_id, place", {batchKey, status}, readItem);
}

std::vector<Flight> batchFlights(Db& db, qint64 batchKey)
{
    return db.list("SELECT i.case_id, i.case_version, i.cause_id, i.instance_id, i.batch_id, i.status, i.replay_id, "
                   "i.outcome, r.id IS NULL, COALESCE(r.status, 'abandoned'), r.changed_at, r.status = 'running' AND "
                   "EXISTS (SELECT 1 FROM executions e WHERE e.case_id = i.case_id AND e.case_id > 0 "
                   "AND e.status = 'waiting') "
                   "FROM batch_items i LEFT JOIN replays r ON r.id = i.replay_id AND r.case_id = i.case_id "
                   "WHERE i.batch_id = ? AND i.status = 'under_way' ORDER BY r.changed_at",
                   {batchKey}, [](Row& row) {
                       return Flight{readItem(row), row.flag(), row.named<ReplayStatus>(), row.integer(), row.flag()};
                   });
}

bool hasItemsLeft(Db& db, qint64 batchKey)
{
    return db.integer("SELECT 1 FROM batch_items WHERE batch_id = ? AND status IN ('waiting', 'not_sent') LIMIT 1",
                      {batchKey}) != 0;
}

bool updateItem(Db& db, const BatchItem& item, ItemStatus expected, const domain::Redacted& outcome)
{
    return db.run("UPDATE batch_items SET case_version = ?, status = ?, replay_id = ?, outcome = ? "
                  "WHERE batch_id = ? AND case_id = ? AND status = ?",
                  {item.caseVersion, item.status, item.replayKey, outcome, item.batchKey, item.caseKey, expected}) == 1;
}

void rewindBatch(Db& db, qint64 batchKey)
{
    db.run("UPDATE batch_items SET status = 'waiting', outcome = '', "
           "place = place + (SELECT COUNT(*) FROM batch_items WHERE batch_id = ?) "
           "WHERE batch_id = ? AND status = 'not_sent'",
           {batchKey, batchKey});
    const QString has = "EXISTS (SELECT 1 FROM batch_items i WHERE i.batch_id = batch_causes.batch_id "
                        "AND i.cause_id = batch_causes.cause_id AND i.status = '%1')";
    db.run("UPDATE batch_causes SET recent = 0, unsent = 0, workflow_version = '', why_stopped = '', seen_at = ?, "
           "phase = CASE WHEN NOT " +
               has.arg("waiting") + " THEN 'spent' WHEN " + has.arg("under_way") +
               " THEN 'on_trial' ELSE 'untried' END WHERE batch_id = ?",
           {db.now(), batchKey});
}

std::vector<BatchItem> shownItems(Db& db, qint64 batchKey)
{
    return db.list(selectItems(shownStatus) + "ORDER BY place", {batchKey}, readItem);
}

std::map<ItemStatus, int> itemCounts(Db& db, qint64 batchKey)
{
    std::map<ItemStatus, int> counts;
    db.each(QString("SELECT %1, COUNT(*) FROM batch_items WHERE batch_id = ? GROUP BY 1").arg(shownStatus), {batchKey},
            [&](Row& row) {
                const auto status = row.named<ItemStatus>();
                counts[status] = row.count();
            });
    return counts;
}

QString causeTitle(Db& db, qint64 causeKey)
{
    const auto read = [](Row& row) {
        const QString workflow = row.text();
        const QString node = row.text();
        return node.isEmpty() ? workflow : workflow + " › " + node;
    };
    return db
        .first("SELECT CASE WHEN w.name = '' THEN w.n8n_id ELSE w.name END, c.failed_node "
               "FROM causes c JOIN workflows w ON w.id = c.workflow_id WHERE c.id = ?",
               {causeKey}, read)
        .value_or(QString());
}

} // namespace belay::store
