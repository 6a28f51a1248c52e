#pragma once

#include "models/tables/opencase.h"

#include <QSet>

#include <chrono>

namespace belay::tables {

/// What a person chose to do, about the case as they saw it at that moment.
struct Decision {
    store::CaseRow row;
    domain::Event event = domain::Event::TakeOver;
    domain::WorkflowChoice workflow = domain::WorkflowChoice::Original;
    std::chrono::steady_clock::time_point at = std::chrono::steady_clock::now();
};

/// For an action that is greyed out; empty where the person has that role.
QString whyNotInRole(const Session& session, domain::Role needed);

/// The ways in which a person can ask for a replay.
enum class ReplayWay { Plain, Current, Edited, FromStart, Reviewed };

/// Turns a person's clicks on the open case into commands, one at a time for each case.
class CaseActions : public QObject {
    Q_OBJECT

public:
    CaseActions(Session& session, OpenCase& openCase, QObject* parent = nullptr);
    ~CaseActions() override;

    /// Whether the case's state has a place for it.
    bool offers(domain::Event event) const;
    /// Why the person cannot do it, though it is offered; else empty.
    QString whyNot(domain::Event event) const;
    QString whyNot(ReplayWay way) const;
    /// Whether it can be done now: not while the case loads or a command is under way either.
    bool allows(domain::Event event) const { return offers(event) && !isBusy() && whyNot(event).isEmpty(); }
    bool allows(ReplayWay way) const { return allows(domain::Event::Replay) && whyNot(way).isEmpty(); }

    /// Whether the run left no node to go on from, as after a crash, but can still be run from the start.
    bool needsFreshStart() const;
    /// The replay that waits for approval; null without one.
    const store::Replay* request() const;
    /// Whether `Event::Reject` would only take the person's own request back.
    bool isOwnRequest() const;

    /// Carries it out, or emits `reasonNeeded`. Not for a replay.
    void begin(domain::Event event);
    /// Sends one that is plain and safe. For any other it emits `planNeeded`.
    void begin(ReplayWay way);
    void carryOut(const Decision& decision, const QString& reason);

    /// Whether n8n is being asked for a verdict, before a replay.
    bool isChecking() const { return m_checkedKey != 0; }
    void stopChecking();

    bool isBusy() const { return !m_case.isCurrent() || isChecking() || m_busyKeys.contains(m_case.key()); }
    void addNote(const QString& text);

signals:
    void changed();
    /// Answer with `carryOut`, or not at all.
    void reasonNeeded(const belay::tables::Decision& decision);
    void planNeeded(const belay::store::CaseRow& row, const belay::domain::ReplayChoice& choice, bool edits);
    /// The person may have moved on to another case by then.
    void failed(const belay::store::CaseRow& row, const QString& message);
    void succeeded(const belay::store::CaseRow& row);
    void noteAdded(qint64 caseKey, const QString& text);

private:
    void check(const Decision& decision);
    void command(Lane lane, const store::CaseRow& row,
                 const std::function<Result<>(store::Store&, const std::stop_token&)>& work,
                 const std::function<void()>& onSuccess);

    Session& m_session;
    OpenCase& m_case;
    QSet<qint64> m_busyKeys;
    qint64 m_checkedKey = 0;
    Job m_checkJob;
};

} // namespace belay::tables
