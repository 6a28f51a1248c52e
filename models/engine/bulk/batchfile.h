#pragma once

#include "models/engine/casefile.h"
#include "models/store/batches.h"

namespace belay::engine {

/// A bulk replay within one write transaction: its log, and the rules by which a cause goes on or stops.
class BatchFile {
public:
    BatchFile(store::Db& db, qint64 key, Actor actor);

    const store::Batch& batch() const { return m_batch; }
    /// "Bulk replay 3"
    static QString nameOf(qint64 key);
    QString name() const { return nameOf(m_batch.key); }

    void log(const QString& action, const QString& text);
    /// Logs the refusal, and returns it.
    tl::unexpected<Error> refuse(const QString& why);

    /// The edit is erased unless the batch runs or is stopped.
    void setStatus(store::BatchStatus status, const QString& action, const QString& text);
    void handTo(const QString& person, int pace);
    void eraseEdit();

    /// Saves `item`, and draws the consequences for its cause. False where it no longer has the status `expected`.
    bool record(const store::BatchItem& item, store::ItemStatus expected, const QString& outcome);

    /// Stops one cause, or with 0 all of the instance.
    void stop(qint64 instance, qint64 causeKey, const QString& why);

private:
    void append(const QString& action, const QString& before, const QString& after, const QString& text);

    store::Db& m_db;
    store::Batch m_batch;
    Actor m_actor;
    domain::Redactor m_redactor;
};

} // namespace belay::engine
