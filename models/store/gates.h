#pragma once

#include "models/store/cases.h"

namespace belay::domain {
struct WaitReading;
}

namespace belay::store {

enum class GateStatus {
    Waiting,
    /// A person has decided; the answer waits for the engine.
    Queued,
    /// The intent is committed: the answer may have left.
    Sent,
    /// An approval was sent without a clear reply.
    Unknown,
    /// n8n took the answer, and the run has not yet ended or come to wait elsewhere.
    Accepted,
    Passed,
    Rejected,
    /// Rejected, but n8n may not have heard: the run then waits until its time is up.
    Undelivered,
    /// The run left the gate, was stopped or ran out of time, without an approval.
    Expired,
    /// Nobody will learn whether the approval arrived.
    Abandoned,
};
domain::Names namesOf(GateStatus);

bool hasEnded(GateStatus status);

/// One time that a run has reached a gate. Its text is redacted, and times are milliseconds since 1970.
struct Gate {
    qint64 key = 0;
    qint64 caseKey = 0;
    qint64 instanceKey = 0;
    qint64 execution = 0;
    /// The wait node, and how often the run had been there before.
    QString node;
    int turn = 0;
    QString summary;
    QString digest;
    /// By n8n's clock. The deadline is 0 where there is none.
    qint64 since = 0;
    qint64 deadline = 0;

    GateStatus status = GateStatus::Waiting;
    qint64 changedAt = 0;
    bool approves = false;
    QString decidedBy;
    /// A sentence on how it stands or ended.
    QString outcome;

    bool isOverdue(qint64 now) const { return deadline > 0 && deadline <= now; }
    bool operator==(const Gate&) const = default;
};

/// Whether the case has nothing that failed, only a gate. Its class then means nothing.
bool isGateCase(const CaseRow& row);

/// For a case that has no failure. Read its row again afterwards.
void saveGateHeadline(Db& db, const CaseRow& row, const domain::WaitReading& reading);

/// Adds the gate that `reading` has, or replaces what is known of it.
void saveGate(Db& db, qint64 instance, const domain::RunSummary& run, const domain::WaitReading& reading);

/// Saves the fields from `status` on, provided that it still has the status `expected`; else throws `Abort`.
void updateGate(Db& db, const Gate& gate, GateStatus expected, const domain::Redacted& outcome);

Gate gate(Db& db, qint64 key);
/// Oldest first.
std::vector<Gate> gatesOfRun(Db& db, qint64 instance, qint64 execution);
std::vector<Gate> gatesOfCase(Db& db, qint64 caseKey);

/// The gate that the case's state speaks of: the one being answered, or else the oldest that waits.
std::optional<Gate> currentGate(Db& db, qint64 caseKey);

/// What is about to happen: see `domain::GateReading::request`. JSON's null once the retention has removed it.
std::shared_ptr<const Json> gateRequest(Db& db, qint64 key);

/// The keys of the gates that the engine must answer or expire.
std::vector<qint64> dueGates(Db& db, qint64 instance);

/// The executions that have a gate which has not ended, in order.
std::vector<qint64> runsAtGates(Db& db, qint64 instance);

/// How an instance's answers are signed. All is empty before the first gate.
struct GateKey {
    /// See `secrets::read`.
    QString secretReference;
    /// The n8n credential that holds the same secret.
    QString credentialId;
    /// Someone waits for the engine to make the credential.
    bool isWanted = false;
    /// Why the last try at that failed.
    QString error;
};
GateKey gateKey(Db& db, qint64 instance);
void saveGateKey(Db& db, qint64 instance, const GateKey& key);

} // namespace belay::store
