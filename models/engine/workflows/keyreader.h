#pragma once

#include "models/n8n/client.h"
#include "models/store/runkeys.h"
#include "models/store/store.h"

#include <map>

namespace belay::engine {

/// Reads the business keys of stored runs from n8n. Trouble with one run is noted for that run, and is no error.
class KeyReader {
public:
    KeyReader(store::Store& store, n8n::Client& client) : m_store(store), m_client(client) {}

    /// Reads a page for each of the instance's workflows, or for those whose turn comes within a second. Returns
    /// whether more is to be read.
    n8n::ApiResult<bool> readSome(qint64 instance);

    /// Returns once nothing is left that the workflow's open cases need.
    n8n::ApiResult<void> readAll(qint64 workflowKey);

private:
    using Runs = std::vector<domain::RunSummary>;
    using Keys = std::vector<store::RunKeys>;

    /// Returns whether it left some unread.
    n8n::ApiResult<bool> step(qint64 workflowKey);
    /// Leaves in `wanted` those that must be asked for singly.
    n8n::ApiResult<void> readPage(const store::WorkflowRow& workflow, Runs& wanted, Keys& keys);
    n8n::ApiResult<void> readSingly(const store::WorkflowRow& workflow, const Runs& wanted, Keys& keys);

    store::Store& m_store;
    n8n::Client& m_client;
    /// How many runs to ask for with their data, by workflow: it follows their size.
    std::map<qint64, int> m_pageRows;
    size_t m_turn = 0;
};

} // namespace belay::engine
