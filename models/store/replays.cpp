#include "models/store/replays.h"

#include <QCryptographicHash>

namespace belay::store {
namespace {

constexpr char selectReplays[] =
    "SELECT r.id, r.case_id, r.execution_id, r.workflow, r.workflow_version, r.accepts_risk, r.shown_risks, r.reason, "
    "r.requested_by, r.requested_at, r.status, r.changed_at, r.approved_by, r.approved_digest, r.epoch, "
    "r.highest_known, r.outcome FROM replays r ";

Replay readReplay(Row& row)
{
    return {.key = row.integer(),
            .caseKey = row.integer(),
            .execution = row.integer(),
            .workflow = row.named<domain::WorkflowChoice>(),
            .workflowVersion = row.text(),
            .acceptsRisk = row.flag(),
            .shownRisks = row.text().split('\n', Qt::SkipEmptyParts),
            .reason = row.text(),
            .requestedBy = row.text(),
            .requestedAt = row.integer(),
            .status = row.named<ReplayStatus>(),
            .changedAt = row.integer(),
            .approvedBy = row.text(),
            .approvedDigest = row.text(),
            .epoch = row.integer(),
            .highestKnown = row.integer(),
            .outcome = row.text()};
}

} // namespace

domain::Names namesOf(ReplayStatus)
{
    static constexpr const char* names[] = {"awaiting_approval", "queued", "sent",      "running",  "unknown",
                                            "succeeded",         "failed", "held_back", "not_sent", "abandoned"};
    return names;
}

bool hasEnded(ReplayStatus status)
{
    return status >= ReplayStatus::Succeeded;
}

QString Replay::digest() const
{
    const QStringList plan = {QString::number(caseKey), QString::number(execution),   domain::nameOf(workflow),
                              workflowVersion,          QString::number(acceptsRisk), shownRisks.join('\n')};
    return QString::fromLatin1(QCryptographicHash::hash(plan.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex());
}

qint64 insertReplay(Db& db, const Replay& replay, const domain::Redacted& reason, const domain::Redacted& shownRisks)
{
    return db.integer(
        "INSERT INTO replays (case_id, execution_id, workflow, workflow_version, accepts_risk, shown_risks, "
        "reason, requested_by, requested_at, status, changed_at) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        {replay.caseKey, replay.execution, replay.workflow, replay.workflowVersion, replay.acceptsRisk, shownRisks,
         reason, db.user(), db.now(), replay.status, db.now()});
}

void updateReplay(Db& db, const Replay& replay, ReplayStatus expected, const domain::Redacted& outcome)
{
    const int changed =
        db.run("UPDATE replays SET status = ?, has_ended = ?, changed_at = ?, approved_by = ?, "
               "approved_digest = ?, epoch = ?, highest_known = ?, outcome = ? WHERE id = ? AND status = ?",
               {replay.status, hasEnded(replay.status), db.now(), replay.approvedBy, replay.approvedDigest,
                replay.epoch, replay.highestKnown, outcome, replay.key, expected});
    if (changed != 1)
        throw Abort{{Error::Code::HeldBack, "The replay has changed in the meantime."}};
}

Replay replay(Db& db, qint64 key)
{
    if (const auto found = db.first(QString(selectReplays) + "WHERE r.id = ?", {key}, readReplay))
        return *found;
    throw Abort{{Error::Code::HeldBack, "The case has joined that of the workflow that called it. Replay that one."}};
}

std::optional<Replay> latestReplay(Db& db, qint64 caseKey)
{
    return db.first(QString(selectReplays) + "WHERE r.case_id = ? ORDER BY r.id DESC LIMIT 1", {caseKey}, readReplay);
}

std::optional<Replay> liveReplay(Db& db, qint64 caseKey)
{
    return db.first(QString(selectReplays) + "WHERE r.case_id = ? AND r.has_ended = 0", {caseKey}, readReplay);
}

std::vector<Replay> replaysWithStatus(Db& db, qint64 instance, ReplayStatus status)
{
    // The sub-query makes SQLite start from the index of live replays, not from the cases.
    std::vector<Replay> found =
        db.list(QString(selectReplays) + "WHERE r.has_ended = 0 AND r.status = ? "
                                         "AND (SELECT instance_id FROM cases WHERE id = r.case_id) = ?",
                {status, instance}, readReplay);
    std::ranges::sort(found, {}, &Replay::key);
    return found;
}

} // namespace belay::store
