#pragma once

#include "tests/support/loopbackserver.h"
#include "tests/support/madeuprun.h"

#include <QSet>

#include <map>
#include <mutex>

namespace belay::testing {

/// Plays n8n's API over made-up runs, for the faults and the numbers that a real one cannot be made to show.
class FaultyN8n {
public:
    struct State {
        std::map<qint64, MadeUpRun, std::greater<>> runs;
        qint64 lastId = 0;

        QSet<QString> rejectedFilters;
        bool ignoresFilters = false;
        bool hidesWaitingRuns = false;
        /// Lists these as running, whatever they are.
        QSet<qint64> listedAsRunning;
        /// Lists these nowhere.
        QSet<qint64> unlisted;
        bool repeatsCursor = false;
        bool ignoresCursor = false;
        bool omitsCursor = false;
        /// Answers `unreadableStatus` to any request that would hold the data of one of these.
        QSet<qint64> unreadable;
        int unreadableStatus = 500;
        QByteArray notFoundMessage = "Not Found";
        /// Is down for two requests out of so many.
        int downPeriod = 0;
        /// Ends runs before each request, most of which it does not save.
        bool isBusy = false;
        /// Answers this many more requests, then 503; below zero it stays up.
        int requestsUntilDown = -1;

        enum class Retry { Succeeds, Fails, Runs, IsRefused, IsLost };
        Retry retry = Retry::Succeeds;
        bool cutsRetryAnswer = false;
        bool savesSuccesses = true;
        /// The execution of each retry request that arrived.
        QList<qint64> retryRequests;
        /// What the editor holds; by default the workflow of the newest run.
        QJsonObject currentWorkflow;

        int requests = 0;
        int singleReads = 0;

        /// Gives it the next id.
        qint64 add(MadeUpRun run = {});
    };

    QString url() const { return m_server.url(); }

    /// Reads or changes the state, between requests.
    template <typename Use>
    auto with(Use use)
    {
        const std::scoped_lock lock(m_mutex);
        return use(m_state);
    }

    qint64 add(const MadeUpRun& run = {})
    {
        return with([&](State& state) { return state.add(run); });
    }

    qsizetype retryRequests()
    {
        return with([](State& state) { return state.retryRequests.size(); });
    }

private:
    std::optional<Reply> answer(const Request& request);

    std::mutex m_mutex;
    State m_state;
    LoopbackServer m_server{[this](const Request& request) { return answer(request); }};
};

} // namespace belay::testing
