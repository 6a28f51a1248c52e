#pragma once

#include "models/n8n/client.h"
#include "models/n8n/replay/draftnote.h"
#include "models/store/cases.h"
#include "models/store/leases.h"
#include "models/store/store.h"
#include "models/store/traces.h"

namespace belay::engine {

/// Makes in n8n what a replay needs for a moment, and takes it away again. Use it during the workflow's `DraftTurn`.
class TraceKeeper {
public:
    /// It has a connection of its own that no stop interrupts: an engine that ends still tidies up.
    TraceKeeper(store::Store& store, n8n::Connection connection, store::Lease lease);

    /// Puts `workflow` in the place of the draft, which must still be `current`. Returns n8n's id of that version,
    /// or an empty one where someone has saved over it already.
    Result<QString> editDraft(const store::CaseRow& row, const Json& workflow, n8n::DraftNote stamp,
                              const Json& current);

    struct PublishedCopy {
        QString id;
        QByteArray webhookPath;
    };
    /// Its run will count as an attempt after `execution`, with that `mode`.
    Result<PublishedCopy> publishCopy(const store::CaseRow& row, const Json& workflow, n8n::DraftNote stamp,
                                      qint64 execution, const QString& mode);

    /// Takes away all that is journalled for the workflow, whoever made it. What cannot go yet stays in the journal.
    Result<> tidyUp(qint64 workflowKey);

private:
    Result<store::Trace> open(const store::CaseRow& row, store::Trace::Kind kind);
    Result<> restoreDraft(store::Trace trace, qint64 now);
    Result<> putBack(const store::Trace& trace, const Json& edited);
    std::shared_ptr<const Json> savedInBetween(const store::Trace& trace, const QString& older, const QString& newer);
    Result<> removeCopy(store::Trace trace, qint64 now);
    Result<> note(const store::Trace& trace, const QString& action = {}, const QString& words = {});
    Result<> close(const store::Trace& trace, const QString& action = {}, const QString& words = {});

    store::Store& m_store;
    store::Lease m_lease;
    n8n::Client m_client;
};

} // namespace belay::engine
