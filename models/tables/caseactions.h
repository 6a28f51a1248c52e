#pragma once

#include "models/tables/opencase.h"

#include <QSet>

#include <chrono>

namespace belay::tables {

/// What a person chose to do, about the case as they saw it at that moment.
struct Decision {
    store::CaseRow row;
    /// `Event::Replay` also where the tier makes it a request for approval.
    domain::Event event = domain::Event::TakeOver;
    domain::WorkflowChoice workflow = domain::WorkflowChoice::Original;
    /// For a replay: the risks that they are asked to accept.
    QStringList risks;
    std::chrono::steady_clock::time_point at = std::chrono::steady_clock::now();
};

/// Turns a person's clicks on the open case into commands, one at a time for each case.
class CaseActions : public QObject {
    Q_OBJECT

public:
    CaseActions(Session& session, OpenCase& openCase, QObject* parent = nullptr);
    ~CaseActions() override;

    /// Whether the case's state has a place for it.
    bool offers(domain::Event event) const;
    /// Whether it can be done now: not while the case loads or a command is under way, nor a blocked replay.
    bool allows(domain::Event event) const;

    /// Carries it out, or emits `reasonNeeded`.
    void begin(domain::Event event, domain::WorkflowChoice workflow);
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
    /// The person may have moved on to another case by then.
    void failed(const belay::store::CaseRow& row, const QString& message);
    void succeeded(const belay::store::CaseRow& row);
    void noteAdded(qint64 caseKey, const QString& text);

private:
    void check(const Decision& decision);
    void judge(Decision decision, const domain::Verdict& verdict);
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
