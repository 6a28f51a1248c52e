#pragma once

#include "models/n8n/client.h"
#include "models/store/leases.h"
#include "models/store/store.h"

namespace belay::engine {

/// Examines the stored successful runs of the workflows that can need it, newest first. It also takes the usage of
/// failed runs that were stored without it.
class SuccessReader {
public:
    SuccessReader(store::Store& store, n8n::Connection connection, store::Lease lease, std::stop_token stop);
    ~SuccessReader();
    Q_DISABLE_COPY_MOVE(SuccessReader)

    /// Reads a page for some of the workflows. Returns whether more is to be read.
    n8n::ApiResult<bool> readSome();

private:
    class Hand;

    n8n::ApiResult<bool> readWithBothHands(const std::vector<qint64>& workflowKeys);

    store::Store& m_store;
    const n8n::Connection m_connection;
    const store::Lease m_lease;
    const std::stop_token m_stop;
    std::unique_ptr<Hand> m_first;
    /// While much is unread and n8n keeps up, a second hand computes while the first waits, and the other way round.
    std::unique_ptr<store::Store> m_secondStore;
    std::unique_ptr<Hand> m_second;
    bool m_isBehind = false;
};

} // namespace belay::engine
