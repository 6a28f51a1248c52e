#include "models/engine/replay/tracekeeper.h"

#include "models/engine/rulecommands.h"
#include "models/n8n/replay/copy.h"
#include "models/n8n/runversion.h"
#include "models/n8n/temporary.h"

#include "models/store/audit.h"
#include "models/store/executions.h"
#include "models/store/readings.h"
#include "models/store/workflows.h"

#include <QUuid>

#include <nlohmann/json.hpp>

#include <thread>

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using store::Trace;
using Answer = n8n::WriteAnswer;

/// For so long, a request that got no answer may still take effect.
constexpr qint64 doubtMs = 120'000;

tl::unexpected<Error> failure(const QString& what, const Answer& answer)
{
    return fail(Error::Code::Failed,
                what + ' ' + answer.message +
                    (answer.status == 400 && !answer.said.isEmpty() ? " It said: " + answer.said.left(300) : ""));
}

QString versionOf(const Json& workflow)
{
    return json::text(json::at(workflow, "versionId"));
}

bool hasNoteOf(const Trace& trace, const Json& workflow)
{
    const std::optional<n8n::DraftNote> note = n8n::noteIn(workflow);
    return note && note->token == trace.token;
}

/// n8n reads the workflow anew for its answer, which can therefore show a later save by someone else.
Answer saveDraft(n8n::Client& client, const QString& id, const Json& content, const Json& current)
{
    return client.send("PUT", n8n::workflowPath(id) + "?publishIfActive=false", n8n::draftBody(content, current),
                       {"workflow:update", "such workflow"});
}

void log(store::Db& db, const Trace& trace, const QString& action, const QString& words)
{
    if (!action.isEmpty())
        store::appendAudit(db, {.isByEngine = true,
                                .action = action,
                                .caseName = trace.caseName,
                                .reason = currentRules(db).redactor.redact(words)});
}

} // namespace

TraceKeeper::TraceKeeper(store::Store& store, n8n::Connection connection, store::Lease lease)
    : m_store(store), m_lease(lease), m_client(std::move(connection), {}, {.connect = 5s, .stall = 15s})
{
}

Result<Trace> TraceKeeper::open(const store::CaseRow& row, Trace::Kind kind)
{
    Trace trace{.workflowKey = row.workflowKey,
                .workflowId = row.workflowId,
                .caseName = row.id.toString(),
                .kind = kind,
                .token = QUuid::createUuid().toString(QUuid::WithoutBraces)};
    return m_store.write([&](store::Db& db) {
        store::requireLease(db, m_lease);
        store::insertTrace(db, trace);
        if (kind == Trace::Kind::Draft)
            log(db, trace, "draft_edit",
                "The draft of workflow " + trace.workflowId + " holds the edit until n8n has read it.");
        else
            log(db, trace, "copy_make", "It runs in a temporary copy of workflow " + trace.workflowId + '.');
        return trace;
    });
}

Result<QString> TraceKeeper::editDraft(const store::CaseRow& row, const Json& workflow, n8n::DraftNote stamp,
                                       const Json& current)
{
    Result<Trace> trace = open(row, Trace::Kind::Draft);
    if (!trace)
        return fail(trace.error());
    // n8n lets the last save win, so the draft is looked at again at the last moment.
    const auto start = std::chrono::steady_clock::now();
    const auto latest = m_client.workflow(row.workflowId);
    // A Belay with another database may be using the draft, or have died long ago while it did.
    const bool holdsOtherEdit = latest && n8n::isAsWritten(**latest);
    if (!latest || versionOf(**latest) != versionOf(current) ||
        (holdsOtherEdit && trace->openedAt - n8n::noteIn(**latest)->writtenAt < doubtMs)) {
        close(*trace, "draft_restore", "The draft was not touched.");
        return fail(Error::Code::Failed,
                    latest ? "Someone is changing the workflow just now. Try again." : latest.error().message);
    }
    stamp = {trace->token, trace->openedAt, stamp.madeFrom, versionOf(current), stamp.editedNodes};
    const Answer saved =
        saveDraft(m_client, row.workflowId,
                  n8n::withNote(workflow, stamp, holdsOtherEdit ? n8n::draftInNote(**latest) : **latest), **latest);
    if (saved.kind != Answer::Kind::Done) {
        // A refusal can come after the save, but nothing comes after a refusal.
        if (saved.kind == Answer::Kind::NotSent) {
            trace->written = "refused";
            note(*trace);
        }
        return failure("The edit could not be saved as a draft.", saved);
    }
    trace->written = versionOf(*saved.body);
    // Another Belay that looked at the same moment saves within about this time, and the caller then finds its version.
    const auto settled = start + 2 * (std::chrono::steady_clock::now() - start);
    return note(*trace).map([&] {
        std::this_thread::sleep_until(settled);
        return hasNoteOf(*trace, *saved.body) ? trace->written : QString();
    });
}

Result<TraceKeeper::PublishedCopy> TraceKeeper::publishCopy(const store::CaseRow& row, const Json& workflow,
                                                            n8n::DraftNote stamp, qint64 execution, const QString& mode)
{
    // A copy that could not be taken away again must not be made.
    if (const QString scope = n8n::missingScopeForTemporaries(m_client); !scope.isEmpty())
        return fail(Error::Code::Failed, QString("A temporary copy needs the API key scope %1.").arg(scope));
    Result<Trace> trace = open(row, Trace::Kind::Copy);
    if (!trace)
        return fail(trace.error());
    stamp.token = trace->token;
    stamp.writtenAt = trace->openedAt;
    const Json body = n8n::withNote(n8n::namedCopy(workflow, trace->token), stamp, json::null());
    const Answer created = m_client.send("POST", "/workflows", body, {"workflow:create"});
    trace->written = created.body ? json::text(json::at(*created.body, "id")) : QString();
    if (trace->written.isEmpty()) {
        if (created.kind == Answer::Kind::NotSent)
            close(*trace, "copy_remove", "No copy was made.");
        return failure("The temporary copy could not be made.", created);
    }
    const Result<> linked = m_store.write([&](store::Db& db) {
        store::updateTrace(db, *trace);
        const qint64 key = store::workflowKey(db, m_lease.instance, trace->written);
        store::saveCopyOrigin(db, key, {execution, mode});
        // Its original's guards hold for it.
        store::wantSuccesses(db, key);
    });
    if (!linked)
        return fail(linked.error());
    if (const Answer published = n8n::publishWorkflow(m_client, trace->written); published.kind != Answer::Kind::Done)
        return failure("The temporary copy could not be published.", published);
    trace->kind = Trace::Kind::StartedCopy;
    return note(*trace).map([&] { return PublishedCopy{trace->written, "/webhook/" + trace->token.toLatin1()}; });
}

Result<> TraceKeeper::tidyUp(qint64 workflowKey)
{
    qint64 now = 0;
    const auto traces = m_store.read([&](store::Db& db) {
        now = db.now();
        return store::traces(db, m_lease.instance);
    });
    Result<> result = traces.map([](const auto&) {});
    for (const Trace& trace : traces.value_or(std::vector<Trace>())) {
        if (trace.workflowKey != workflowKey)
            continue;
        const bool isDraft = trace.kind == Trace::Kind::Draft || trace.kind == Trace::Kind::DraftSavedOver;
        if (const Result<> done = isDraft ? restoreDraft(trace, now) : removeCopy(trace, now); !done) {
            m_store.writeLightly([&](store::Db& db) { store::noteTraceChecked(db, trace.key); });
            result = done;
        }
    }
    return result;
}

Result<> TraceKeeper::restoreDraft(Trace trace, qint64 now)
{
    const auto draft = m_client.workflow(trace.workflowId);
    if (!draft && draft.error().kind == n8n::ApiError::Kind::NotFound)
        return close(trace, "draft_restore", "The workflow has been deleted.");
    if (!draft)
        return fail(Error::Code::Failed, draft.error().message);

    const bool hasOwnNote = hasNoteOf(trace, **draft);
    if (hasOwnNote && (versionOf(**draft) == trace.written || n8n::isAsWritten(**draft)))
        return putBack(trace, **draft);
    if (hasOwnNote) {
        const bool isNews = std::exchange(trace.kind, Trace::Kind::DraftSavedOver) != Trace::Kind::DraftSavedOver;
        return note(trace, isNews ? "draft_kept" : "",
                    "Someone saved workflow " + trace.workflowId +
                        " while it held the edit. Their save stays. Take the edit and Belay's note out of it in n8n.");
    }
    if (trace.written.isEmpty() && now - trace.openedAt < doubtMs)
        return note(trace);
    const bool wasEdited = trace.kind == Trace::Kind::Draft && !trace.written.isEmpty() && trace.written != "refused";
    return wasEdited ? close(trace, "draft_kept",
                             "The draft of workflow " + trace.workflowId +
                                 " was saved again without the edit, and stays as it is.")
                     : close(trace, "draft_restore",
                             "The draft of workflow " + trace.workflowId + " does not hold the edit.");
}

Result<> TraceKeeper::putBack(const Trace& trace, const Json& edited)
{
    // Either of Belay's saves can have gone over one that a person made a moment before it.
    auto theirs = savedInBetween(trace, n8n::noteIn(edited)->replaced, versionOf(edited));
    const Json earlier = n8n::draftInNote(edited);
    Answer saved = saveDraft(m_client, trace.workflowId, theirs ? *theirs : earlier, edited);
    for (QString before = versionOf(edited); saved.kind == Answer::Kind::Done;) {
        const auto later = savedInBetween(trace, std::exchange(before, versionOf(*saved.body)), versionOf(*saved.body));
        // Where the answer shows a later save, the one in between is Belay's own.
        if (!later || n8n::hasSameContent(*later, theirs ? *theirs : earlier))
            break;
        theirs = later;
        saved = saveDraft(m_client, trace.workflowId, *theirs, *saved.body);
    }
    if (saved.kind != Answer::Kind::Done)
        return failure("The draft could not be put back.", saved);
    if (!theirs)
        return close(trace, "draft_restore", "The draft of workflow " + trace.workflowId + " is as it was.");
    Trace rest = trace;
    rest.kind = Trace::Kind::DraftSavedOver;
    const QString words =
        "Someone saved workflow " + trace.workflowId + " at the same moment as Belay. Their save is the draft again.";
    return n8n::noteIn(*theirs) ? note(rest, "draft_kept", words + " Take the edit and Belay's note out of it in n8n.")
                                : close(trace, "draft_kept", words);
}

/// The last version between these two in the workflow's history that is not another Belay's edit; null where there is
/// none, or n8n does not tell.
std::shared_ptr<const Json> TraceKeeper::savedInBetween(const Trace& trace, const QString& older, const QString& newer)
{
    const auto history = m_client.get(n8n::workflowPath(trace.workflowId) + "/history?limit=20", {"workflow:read"});
    QStringList versions;
    for (const Json& version : json::elements(history ? json::at(**history, "data") : json::null()))
        versions << versionOf(version);
    const qsizetype first = versions.indexOf(newer) + 1;
    for (qsizetype place = first; first > 0 && place < versions.indexOf(older); ++place) {
        auto saved = n8n::savedVersion(m_client, trace.workflowId, versions[place]);
        if (!saved || !n8n::isAsWritten(*saved))
            return saved;
    }
    return nullptr;
}

Result<> TraceKeeper::removeCopy(Trace trace, qint64 now)
{
    if (trace.written.isEmpty()) {
        const auto list = n8n::workflowsNamed(m_client, n8n::copyName(trace.token));
        if (!list)
            return fail(Error::Code::Failed, list.error().message);
        for (const Json& workflow : json::elements(**list)) {
            if (hasNoteOf(trace, workflow))
                trace.written = json::text(json::at(workflow, "id"));
        }
        if (trace.written.isEmpty())
            return now - trace.openedAt < doubtMs ? note(trace) : close(trace, "copy_remove", "No copy was made.");
    }
    const Answer archived = n8n::archiveWorkflow(m_client, trace.written);
    const bool hasRun = trace.kind == Trace::Kind::StartedCopy;
    // n8n 1.x deletes it also where the key may not take it down.
    if (!hasRun && n8n::deleteWorkflow(m_client, trace.written).kind == Answer::Kind::Done)
        return close(trace, "copy_remove", "The copy " + trace.written + " is deleted.");
    if (archived.kind != Answer::Kind::Done && archived.status != 404)
        return failure("The temporary copy could not be archived.", archived);
    return close(trace, "copy_remove",
                 "The copy " + trace.written +
                     (hasRun ? " is unpublished, and keeps the replay's run." : " is unpublished."));
}

Result<> TraceKeeper::note(const Trace& trace, const QString& action, const QString& words)
{
    return m_store.write([&](store::Db& db) {
        store::updateTrace(db, trace);
        log(db, trace, action, words);
    });
}

Result<> TraceKeeper::close(const Trace& trace, const QString& action, const QString& words)
{
    return m_store.write([&](store::Db& db) {
        store::deleteTrace(db, trace.key);
        log(db, trace, action, words);
    });
}

} // namespace belay::engine
