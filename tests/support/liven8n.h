#pragma once

#include "tests/support/workflow.h"

#include <QList>

namespace belay::testing {

struct Execution {
    QString id;
    QString status;
    QString mode;
    QString retryOf;
};

/// The real n8n that tests/run.sh starts; begin with BELAY_REQUIRE_N8N(). Other tests use it at the same time, so
/// assert only on your own workflows. Calls run the event loop while they wait.
class LiveN8n {
public:
    enum class Key {
        All,
        /// Lists and reads executions and workflows.
        ReadOnly,
        /// Has no execution scopes.
        WorkflowsOnly,
    };

    LiveN8n() = default;
    /// Deletes the workflows it published and so their executions, which other tests would otherwise have to sync.
    ~LiveN8n();
    Q_DISABLE_COPY_MOVE(LiveN8n)

    /// Whether it is n8n 1.x: see docs/versions.md.
    static bool isSeries1();

    QString url() const;
    QString keyFile(Key which = Key::All) const;
    QByteArray key(Key which = Key::All) const;

    /// `path` is below /api/v1. Never fails the test.
    Reply api(const QByteArray& method, const QString& path, const QJsonValue& body = {}, Key which = Key::All) const;

    /// Creates and publishes it, and returns it with its id.
    Workflow publish(Workflow workflow);
    /// Never fails the test.
    Reply setPublished(const QString& id, bool isPublished) const;
    /// Saves a changed workflow. With `live` false only the draft changes, which n8n 1.x cannot do.
    void update(const Workflow& workflow, bool live = true) const;
    /// An OpenAI credential for this base address, such as StandIn::url("/v1"). Returns its id.
    QString createModelCredential(const QString& baseUrl) const;

    /// Posts to the webhook and returns the new execution's id without waiting for the run. On n8n 1.x it is
    /// empty for a run that has already gone unsaved.
    QString fire(const Workflow& workflow, const QJsonObject& body = {}, const Headers& headers = {}) const;
    /// Fires, and waits for the run to end.
    Execution run(const Workflow& workflow, const QJsonObject& body = {}, const Headers& headers = {}) const;
    /// As fire(), but as a test run started in the editor.
    QString fireManually(const Workflow& workflow, const QJsonObject& body = {}) const;

    Execution execution(const QString& id) const;
    /// The API's answer, with data.
    Reply executionWithData(const QString& id) const;
    /// All of them, running ones included, oldest first.
    QList<Execution> executions(const Workflow& workflow) const;

    Execution waitForEnd(const QString& id) const;
    bool waitForStatus(const QString& id, const QString& status) const;
    /// Waits until that many have ended, and returns those that have, oldest first.
    QList<Execution> waitForEnded(const Workflow& workflow, int atLeast) const;

    /// As n8n's own Retry does. Returns the new execution once it has ended.
    Execution retry(const QString& id, bool loadWorkflow = false) const;
    /// Answers a run that waits at node::waitForWebhook().
    void resume(const QString& id, const QJsonObject& body = {}) const;
    void stop(const QString& id) const;
    /// Never fails the test.
    Reply tryToStop(const QString& id) const;
    /// As pruning does.
    void remove(const QString& id) const;

private:
    QJsonValue call(const QByteArray& method, const QString& path, const QJsonValue& body = {}) const;

    QString start(const Workflow& workflow, const QString& path, const QJsonObject& body, const Headers& headers) const;
    /// Of the runs that a request has started; 0 without one.
    qint64 newestRun(const Workflow& workflow) const;
    /// `path` is below /rest.
    Reply editor(const QByteArray& method, const QString& path, const QJsonValue& body = {}) const;

    QStringList m_published;
};

} // namespace belay::testing

/// Leaves a test of something that n8n 1.x does not have.
#define BELAY_SKIP_ON_N8N_1(whatItLacks)                                                                               \
    if (belay::testing::LiveN8n::isSeries1())                                                                          \
    QSKIP("n8n 1.x has no " whatItLacks)
