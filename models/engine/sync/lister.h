#pragma once

#include "models/engine/sync/position.h"
#include "models/n8n/client.h"

#include <set>

namespace belay::engine {

/// Pages through n8n's lists, and copes with servers whose filters or cursors are faulty.
class Lister {
public:
    explicit Lister(n8n::Client& client) : m_client(client) {}

    struct Step {
        std::vector<domain::RunSummary> rows;
        /// The step has covered the ids from `lowest` to below `above`.
        qint64 above = 0;
        qint64 lowest = 0;
        bool isLast = false;
        /// The pages lead no further, though there is more.
        bool isStuck = false;
    };

    /// Fetches the walk's next page and moves the walk on. It drops a status filter that the server rejects.
    n8n::ApiResult<Step> step(Walk& walk, const QString& workflowId = {});

    /// The runs that have not ended, which the plain list leaves out, as far as the server lists them.
    n8n::ApiResult<std::vector<domain::RunSummary>> unfinished(bool withRunning, bool withWaiting,
                                                               const QString& workflowId = {});

    /// False once the server has rejected or ignored a status filter: its lists may then hide runs.
    bool isTrusted() const { return m_isTrusted; }

private:
    n8n::Client& m_client;
    std::set<domain::RunStatus> m_rejected;
    bool m_isTrusted = true;
    /// The last cursor to which the server answered with an error of its own.
    QString m_failedCursor;
};

} // namespace belay::engine
