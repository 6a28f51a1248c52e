#pragma once

#include "models/domain/redact/redactor.h"
#include "models/store/cases.h"
#include "models/store/replays.h"

namespace belay::engine {

enum class Actor { Person, Engine };

/// A case within one write transaction. Every change to a case goes through here, so that each is logged.
class CaseFile {
public:
    CaseFile(store::Db& db, store::CaseRow row, Actor actor);

    /// For the engine, carrying out what `person` decided earlier.
    CaseFile(store::Db& db, store::CaseRow row, QString person);

    /// Whose role and claims count.
    const QString& person() const { return m_person; }
    const store::CaseRow& row() const { return m_row; }
    bool allows(domain::Event event) const;

    /// Throws `store::Abort` where the state machine does not allow it. `dueAt` is for the state that it leads to.
    void apply(domain::Event event, const QString& reason = {}, qint64 dueAt = 0);

    /// Empty leaves the case to its workflow's owner.
    void assign(const QString& assignee, const QString& reason);

    /// Logs something that leaves the state as it is.
    void log(const QString& action, const QString& reason);

    /// Logs the refusal of `what`, and returns it.
    tl::unexpected<Error> refuse(const QString& what, const QString& why);

    /// Takes the strictest tier among its workflow and its sub-workflows. A case once in L1 stays there.
    void followTier();
    /// Does nothing where it has that tier, or a stricter one.
    void raiseTo(domain::Tier tier, const QString& reason);

    /// Shows the latest failure in the case's row, and returns all attempts.
    domain::Attempts refresh();

    /// Moves the replay on. The case follows with `event` where its state allows that; it may have been closed.
    void advance(store::Replay replay, store::ReplayStatus status, domain::Event event, const QString& outcome);
    void advance(store::Replay replay, store::ReplayStatus status, const QString& outcome);

    domain::Redacted redact(const QString& text);

private:
    void changeTier(domain::Tier tier, const QString& reason);
    void append(const QString& action, const QString& before, const QString& after, const QString& reason);

    store::Db& m_db;
    store::CaseRow m_row;
    Actor m_actor;
    QString m_person;
    std::optional<domain::Redactor> m_redactor;
};

/// "pending manual"
QString inWords(domain::Named auto value)
{
    return domain::nameOf(value).replace('_', ' ');
}

} // namespace belay::engine
