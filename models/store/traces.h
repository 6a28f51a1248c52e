#pragma once

#include "models/store/db.h"

namespace belay::store {

/// Something that a replay may have left in n8n. It is journalled before it is made, and forgotten once it is gone.
struct Trace {
    enum class Kind {
        /// An edit in the workflow's draft.
        Draft,
        /// Someone saved the draft with the edit in it. Their save stays, until a person takes the edit out.
        DraftSavedOver,
        /// A temporary copy of the workflow.
        Copy,
        /// One that may have been started, so its run must be kept.
        StartedCopy,
    };

    qint64 key = 0;
    qint64 workflowKey = 0;
    /// n8n's id of that workflow.
    QString workflowId;
    QString caseName;
    Kind kind = Kind::Draft;
    /// Marks it in n8n.
    QString token;
    /// n8n's id of the version or the copy; empty until n8n has answered.
    QString written;
    qint64 openedAt = 0;
    qint64 checkedAt = 0;
};
domain::Names namesOf(Trace::Kind);

/// Oldest first. There are hardly ever more than a few.
std::vector<Trace> traces(Db& db, qint64 instance);

/// Sets its key and times.
void insertTrace(Db& db, Trace& trace);
/// Saves its kind and what was written, and counts as a check.
void updateTrace(Db& db, const Trace& trace);
void noteTraceChecked(Db& db, qint64 key);
void deleteTrace(Db& db, qint64 key);

/// A sentence for each trace that a person should know of.
QStringList traceWarnings(Db& db);

} // namespace belay::store
