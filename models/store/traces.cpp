#include "models/store/traces.h"

namespace belay::store {

domain::Names namesOf(Trace::Kind)
{
    static constexpr const char* names[] = {"draft", "draft_saved_over", "copy", "started_copy"};
    return names;
}

std::vector<Trace> traces(Db& db, qint64 instance)
{
    return db.list(
        "SELECT t.id, t.workflow_id, w.n8n_id, t.case_name, t.kind, t.token, t.written, t.opened_at, t.checked_at "
        "FROM traces t JOIN workflows w ON w.id = t.workflow_id WHERE +w.instance_id = ? ORDER BY t.id",
        {instance}, [](Row& row) {
            return Trace{row.integer(), row.integer(), row.text(),    row.text(),   row.named<Trace::Kind>(),
                         row.text(),    row.text(),    row.integer(), row.integer()};
        });
}

void insertTrace(Db& db, Trace& trace)
{
    trace.openedAt = trace.checkedAt = db.now();
    trace.key = db.integer("INSERT INTO traces (workflow_id, case_name, kind, token, opened_at, checked_at) "
                           "VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
                           {trace.workflowKey, trace.caseName, trace.kind, trace.token, db.now(), db.now()});
}

void updateTrace(Db& db, const Trace& trace)
{
    db.run("UPDATE traces SET kind = ?, written = ?, checked_at = ? WHERE id = ?",
           {trace.kind, trace.written, db.now(), trace.key});
}

void noteTraceChecked(Db& db, qint64 key)
{
    db.run("UPDATE traces SET checked_at = ? WHERE id = ?", {db.now(), key});
}

void deleteTrace(Db& db, qint64 key)
{
    db.run("DELETE FROM traces WHERE id = ?", {key});
}

QStringList traceWarnings(Db& db)
{
    constexpr qint64 overdueMs = 15'000;
    QStringList warnings;
    db.each("SELECT t.kind, t.case_name, CASE WHEN w.name = '' THEN w.n8n_id ELSE w.name END FROM traces t "
            "JOIN workflows w ON w.id = t.workflow_id WHERE t.kind = ? OR (t.written <> '' AND t.opened_at < ?) ORDER "
            "BY t.id",
            {Trace::Kind::DraftSavedOver, db.now() - overdueMs}, [&](Row& row) {
                const auto kind = row.named<Trace::Kind>();
                const QString caseName = row.text();
                const char* words =
                    kind == Trace::Kind::DraftSavedOver ? "Someone saved %2 while it held Belay's edit for %1. Their "
                                                          "save stays. Take the edit and Belay's note out of it in n8n."
                    : kind == Trace::Kind::Draft
                        ? "The draft of %2 still holds Belay's edit for %1. Do not publish it: Belay keeps trying to "
                          "put it back."
                        : "The temporary copy of %2 for %1 is still published. Belay keeps trying to archive it.";
                warnings << QString(words).arg(caseName, row.text());
            });
    return warnings;
}

} // namespace belay::store
