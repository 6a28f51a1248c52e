#include "models/store/cases.h"

#include "models/domain/classify/failurefacts.h"
#include "models/store/instances.h"
#include "models/store/policies.h"
#include "models/store/sieves.h"
#include "models/store/totals.h"

#include <QSet>

#include <bit>

namespace belay::store {
namespace {

using namespace domain;

constexpr char selectCases[] =
    "SELECT c.id, i.name, c.execution_id, c.instance_id, c.state, c.tier, c.class, c.workflow_id, w.n8n_id, w.name, "
    "c.failed_node, c.message, c.cause_id, c.attempts, c.is_manual, c.failed_at, c.owner, c.claim_until, "
    "CASE WHEN c.assignee = '' THEN w.owner ELSE c.assignee END, c.due_at, c.version, c.is_urgent "
    "FROM cases c JOIN instances i ON i.id = c.instance_id JOIN workflows w ON w.id = c.workflow_id ";

CaseRow readCase(Row& row)
{
    CaseRow read{.key = row.integer(),
                 .id = {row.text(), row.integer()},
                 .instanceKey = row.integer(),
                 .state = row.named<CaseState>(),
                 .tier = row.named<Tier>(),
                 .errorClass = row.named<ErrorClass>(),
                 .workflowKey = row.integer(),
                 .workflowId = row.text(),
                 .workflowName = row.text(),
                 .failedNode = row.text(),
                 .message = row.text(),
                 .causeKey = row.integer(),
                 .attempts = row.count(),
                 .isManual = row.flag(),
                 .failedAt = row.integer(),
                 .owner = row.text(),
                 .claimUntil = row.integer(),
                 .assignee = row.text(),
                 .dueAt = row.integer(),
                 .version = row.integer(),
                 .isUrgent = row.flag()};
    if (read.workflowName.isEmpty())
        read.workflowName = read.workflowId;
    return read;
}

qint64 deadlineOf(const CaseRow& row, const ResponseTimes& times)
{
    const qint64 within = isOpen(row.state) ? times.within(row.tier, row.id.instance + '/' + row.workflowId) : 0;
    return within == 0 ? 0 : row.failedAt + within;
}

qint64 sortKeyOf(const CaseRow& row)
{
    return domain::sortKeyOf({row.state, row.tier, row.failedAt, row.deadline, row.isUrgent}, row.key);
}

void saveSortKey(Db& db, const CaseRow& row)
{
    db.run("UPDATE cases SET sort_key = ? WHERE id = ?", {sortKeyOf(row), row.key});
}

qint64 causeKey(Db& db, const Values& cause)
{
    const qint64 known = db.integer(
        "SELECT id FROM causes WHERE workflow_id = ? AND failed_node = ? AND class = ? AND pattern = ?", cause);
    return known != 0 ? known
                      : db.integer("INSERT INTO causes (workflow_id, failed_node, class, pattern) "
                                   "VALUES (?, ?, ?, ?) RETURNING id",
                                   cause);
}

QString searchText(Db& db, qint64 key)
{
    return db.first("SELECT text FROM case_text WHERE case_id = ?", {key}, &Row::text).value_or(QString());
}

void addLines(Db& db, qint64 key, const QString& lines)
{
    QString text = searchText(db, key);
    if (text.isEmpty()) {
        text = lines;
    } else {
        // A retry mostly repeats the text of the attempt before it.
        const QStringList known = text.split('\n');
        const QSet<QString> seen(known.begin(), known.end());
        for (const QString& line : lines.split('\n')) {
            if (!seen.contains(line))
                text += line + '\n';
        }
    }
    db.run(
        "INSERT INTO case_text (case_id, text) VALUES (?, ?) ON CONFLICT (case_id) DO UPDATE SET text = excluded.text",
        {key, text});
    dropCaseSieve(db, key);
}

} // namespace

std::vector<CaseRow> caseRows(Db& db, std::span<const qint64> keys)
{
    constexpr size_t maxBatch = 256;
    std::unordered_map<qint64, CaseRow> found;
    const auto times = responseTimes(db);
    for (size_t start = 0; start < keys.size(); start += maxBatch) {
        const auto batch = keys.subspan(start, std::min(maxBatch, keys.size() - start));
        // Padded, so that a few prepared statements serve every count.
        Values values(batch.begin(), batch.end());
        values.resize(std::bit_ceil(batch.size()), 0);
        db.each(selectCases + ("WHERE c.id IN (" + placeholders(values.size()) + ')'), values, [&](Row& row) {
            CaseRow read = readCase(row);
            read.deadline = deadlineOf(read, *times);
            found.emplace(read.key, std::move(read));
        });
    }
    std::vector<CaseRow> rows;
    for (const qint64 key : keys) {
        if (const auto row = found.find(key); row != found.end())
            rows.push_back(row->second);
    }
    return rows;
}

CaseRow caseRow(Db& db, qint64 key)
{
    std::vector<CaseRow> rows = caseRows(db, {&key, 1});
    if (rows.empty())
        throw Abort{{Error::Code::NotFound, "This case has joined the case of the workflow that called it."}};
    return std::move(rows.front());
}

CaseRow caseOf(Db& db, const RunId& execution)
{
    const qint64 key = db.integer("SELECT case_id FROM executions WHERE instance_id = ? AND id = ?",
                                  {instanceKeyEvenIfRemoved(db, execution.instance), execution.execution});
    if (key == 0) {
        throw Abort{{Error::Code::NotFound,
                     "There is no case " + execution.toString() + ": that run did not fail, or is not synced yet."}};
    }
    return caseRow(db, key);
}

qint64 insertCase(Db& db, qint64 instance, qint64 execution, qint64 workflowKey, bool isManual, qint64 failedAt)
{
    return db.integer("INSERT INTO cases (instance_id, execution_id, workflow_id, is_manual, failed_at, state, tier) "
                      "VALUES (?, ?, ?, ?, ?, ?, (SELECT tier FROM workflows WHERE id = ?)) RETURNING id",
                      {instance, execution, workflowKey, isManual, failedAt, CaseState::PendingManual, workflowKey});
}

void saveHeadline(Db& db, CaseRow& row, const Attempts& attempts)
{
    const CaseRow before = row;
    if (const Attempt* latest = latestFailure(attempts)) {
        row.errorClass = latest->failure->errorClass;
        row.failedNode = latest->failure->failedNode;
        row.message = latest->failure->message;
        row.causeKey =
            causeKey(db, {row.workflowKey, row.failedNode.left(200), row.errorClass, causePattern(row.message)});
    }
    row.attempts = static_cast<int>(std::ranges::count(attempts, false, &Attempt::isSubRun));
    if (row == before)
        return;
    if (row.causeKey != before.causeKey)
        noteCaseChange(db, row.key);
    db.run("UPDATE cases SET class = ?, failed_node = ?, message = ?, cause_id = ?, attempts = ?, sort_key = ?, "
           "version = ? WHERE id = ?",
           {row.errorClass, row.failedNode, row.message, row.causeKey, row.attempts, sortKeyOf(row), ++row.version,
            row.key});
}

void saveState(Db& db, CaseRow& row)
{
    row.deadline = deadlineOf(row, *responseTimes(db));
    const int changed =
        db.run("UPDATE cases SET state = ?, tier = ?, sort_key = ?, owner = ?, claim_until = ?, "
               "due_at = ?, version = version + 1 WHERE id = ? AND version = ?",
               {row.state, row.tier, sortKeyOf(row), row.owner, row.claimUntil, row.dueAt, row.key, row.version});
    if (changed != 1)
        throw Abort{{Error::Code::HeldBack, row.id.toString() + " has changed in the meantime."}};
    ++row.version;
    noteCaseState(db, row);
}

void saveUrgent(Db& db, CaseRow& row)
{
    row.isUrgent = true;
    db.run("UPDATE cases SET is_urgent = 1 WHERE id = ?", {row.key});
    saveSortKey(db, row);
}

void reorderCases(Db& db, qint64 workflowKey, Tier tier)
{
    const std::vector<qint64> keys = db.list("SELECT id FROM cases WHERE workflow_id = ? AND tier = ? "
                                             "AND state NOT IN ('resolved', 'discarded', 'rejected')",
                                             {workflowKey, tier}, &Row::integer);
    for (const CaseRow& row : caseRows(db, keys))
        saveSortKey(db, row);
}

void addSearchText(Db& db, qint64 key, const Redacted& text)
{
    addLines(db, key, text.text());
}

void mergeCase(Db& db, qint64 child, qint64 parent)
{
    addLines(db, parent, searchText(db, child));
    db.run("UPDATE executions SET case_id = ?, is_sub_run = 1 WHERE case_id = ? AND case_id > 0", {parent, child});
    db.run("DELETE FROM case_text WHERE case_id = ?", {child});
    dropCaseSieve(db, child);
    db.run("DELETE FROM replays WHERE case_id = ?", {child});
    noteCaseChange(db, child);
    db.run("DELETE FROM cases WHERE id = ?", {child});
}

void saveAssignee(Db& db, qint64 key, const Redacted& assignee)
{
    db.run("UPDATE cases SET assignee = ? WHERE id = ?", {assignee, key});
}

std::vector<qint64> overdueCases(Db& db)
{
    // A few at a time: thousands can have been snoozed until the same moment, and the engine has leases to renew.
    return db.list("SELECT id FROM cases WHERE claim_until > 0 AND claim_until <= ? "
                   "UNION ALL SELECT id FROM cases WHERE due_at > 0 AND due_at <= ? "
                   "AND state NOT IN ('retry_scheduled', 'deferred') LIMIT 200",
                   {db.now(), db.now()}, &Row::integer);
}

Tier strictestTier(Db& db, const CaseRow& row)
{
    return std::ranges::min(db.list("SELECT tier FROM workflows WHERE id = ? OR (tier <> ? AND id IN "
                                    "(SELECT workflow_id FROM executions WHERE case_id = ? AND case_id > 0))",
                                    {row.workflowKey, Tier::Unassigned, row.key}, &Row::named<Tier>));
}

std::vector<qint64> openCasesOfWorkflow(Db& db, qint64 workflowKey)
{
    return db.list("SELECT id FROM cases WHERE sort_key < ? AND id IN "
                   "(SELECT case_id FROM executions WHERE case_id > 0 AND workflow_id = ?)",
                   {firstClosedSortKey(), workflowKey}, &Row::integer);
}

} // namespace belay::store
