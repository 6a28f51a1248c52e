#include "models/store/casedetail.h"

#include "models/domain/runs/runlink.h"
#include "models/store/declarations.h"
#include "models/store/executions.h"
#include "models/store/redelivery.h"
#include "models/store/resets.h"
#include "models/store/restored.h"

#include <nlohmann/json.hpp>

namespace belay::store {

QString CaseDetail::linkTo(const domain::Attempt& attempt) const
{
    return domain::runLink(instanceUrl, attempt.run.workflowId, attempt.run.id);
}

domain::CaseFacts caseFacts(Db& db, const CaseRow& row)
{
    const qint64 lost = db.integer("SELECT COUNT(*) FROM replays WHERE case_id = ? AND status IN (?, ?)",
                                   {row.key, ReplayStatus::Unknown, ReplayStatus::Abandoned});
    return {lost > 0, idempotentNodes(db, row.workflowKey), redeliveryCheck(db, row), db.now()};
}

domain::Verdict caseVerdict(Db& db, const CaseRow& row, const domain::Attempts& attempts)
{
    if (db.integer("SELECT is_removed FROM instances WHERE id = ?", {row.instanceKey}) != 0)
        return {{{"Run", domain::Safety::Blocked, "Its instance has been removed. Add it again to replay its runs."}}};
    return withLostTime(db, row, domain::verdictOfCase(attempts, caseFacts(db, row)));
}

CaseDetail caseDetail(Db& db, qint64 key)
{
    CaseDetail detail{.row = caseRow(db, key), .attempts = attemptsOf(db, key), .latestReplay = latestReplay(db, key)};
    detail.verdict = caseVerdict(db, detail.row, detail.attempts);
    detail.instanceUrl =
        db.first("SELECT url FROM instances WHERE id = ?", {detail.row.instanceKey}, &Row::text).value_or(QString());

    // A sub-workflow's run was a case of its own until its parent failed, and a person may have acted on it.
    std::vector<RunInLog> runs = {{db, detail.row.instanceKey, detail.row.id}};
    constexpr size_t maxRuns = 100;
    for (const domain::Attempt& attempt : detail.attempts) {
        if (attempt.isSubRun && runs.size() < maxRuns)
            runs.emplace_back(db, detail.row.instanceKey, domain::RunId{detail.row.id.instance, attempt.run.id});
    }
    AuditFilter filter;
    for (const RunInLog& run : runs)
        filter.caseNames << run.names();
    constexpr int maxEntries = 2000;
    detail.history = auditEntries(db, filter, AuditOrder::NewestFirst, 0, maxEntries);
    std::erase_if(detail.history, [&](const AuditEntry& entry) {
        return std::ranges::none_of(runs,
                                    [&](const RunInLog& run) { return run.isMeantBy(entry.caseName, entry.seq); });
    });
    std::ranges::reverse(detail.history);
    return detail;
}

std::shared_ptr<const Json> runData(Db& db, qint64 instanceKey, qint64 execution)
{
    const auto bytes =
        db.first("SELECT data FROM evidence WHERE instance_id = ? AND id = ?", {instanceKey, execution}, &Row::bytes);
    return std::make_shared<const Json>(bytes ? unpack(*bytes) : Json());
}

} // namespace belay::store
