#include "models/store/replays.h"

#include <QCryptographicHash>

#include <nlohmann/json.hpp>

namespace belay::store {
namespace {

constexpr char selectReplays[] =
    "SELECT r.id, r.case_id, r.execution_id, r.workflow, r.from_start, r.edit, r.workflow_version, r.plan, "
    "r.accepts_risk, r.shown_risks, r.reason, "
    "r.requested_by, r.requested_at, r.status, r.changed_at, r.approved_by, r.approved_digest, r.epoch, "
    "r.highest_known, r.outcome FROM replays r ";

std::optional<domain::Plan> readPlan(const QString& text)
{
    const Result<Json> stored = json::parse(text.toStdString());
    return stored ? std::optional(domain::planFromJson(*stored)) : std::nullopt;
}

Replay readReplay(Row& row)
{
    return {.key = row.integer(),
            .caseKey = row.integer(),
            .execution = row.integer(),
            .choice = {row.named<domain::WorkflowChoice>(), row.flag(), domain::editFromText(row.text())},
            .workflowVersion = row.text(),
            .plan = readPlan(row.text()),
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
    const Json parts = {caseKey,
                        execution,
                        json::from(domain::nameOf(choice.workflow)),
                        choice.fromStart,
                        json::from(domain::toText(choice.edit)),
                        json::from(workflowVersion),
                        acceptsRisk,
                        json::from(shownRisks),
                        plan ? toJson(*plan) : Json()};
    return QString::fromLatin1(QCryptographicHash::hash(json::dump(parts), QCryptographicHash::Sha256).toHex());
}

qint64 insertReplay(Db& db, const Replay& replay, const ReplayTexts& texts)
{
    return db.integer("INSERT INTO replays (case_id, execution_id, workflow, from_start, edit, workflow_version, plan, "
                      "accepts_risk, shown_risks, reason, requested_by, requested_at, status, changed_at) "
                      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                      {replay.caseKey, replay.execution, replay.choice.workflow, replay.choice.fromStart,
                       domain::toText(replay.choice.edit), replay.workflowVersion, texts.plan, replay.acceptsRisk,
                       texts.shownRisks, texts.reason, replay.requestedBy, db.now(), replay.status, db.now()});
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
    if (hasEnded(replay.status) && !replay.choice.edit.empty())
        db.erase("UPDATE replays SET edit = '' WHERE id = ?", {replay.key});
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
