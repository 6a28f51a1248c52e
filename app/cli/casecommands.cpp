#include "models/engine/casecommands.h"

#include "app/cli/cases.h"
#include "app/cli/process.h"
#include "app/cli/queuelist.h"
#include "models/engine/bulk/bulkacts.h"

#include <QDateTime>
#include <QRegularExpression>

namespace belay::cli {
namespace {

using Count = Parameter::Count;

Command commandFor(domain::Event event, const QString& help)
{
    const auto run = [event](Call& call) {
        return forEachCase(call, [&](const store::CaseRow& row) {
            must(engine::act(call.store(), row.id, event, call.text("--reason")));
            return Status::Done;
        });
    };
    return {domain::nameOf(event).replace('_', '-'),
            help,
            {manyCases(), reasonOption(domain::needsReason(event) ? Count::Required : Count::Optional)},
            run};
}

/// A name that no case has is reported, and makes `status` worse.
store::Selection selectionIn(Call& call, const engine::BulkAct& what, Status& status)
{
    if (call.has("CASE") == call.has("--cause"))
        quit(Error::Code::BadInput, "Name one or more cases, or give --cause.");
    if (call.has("--cause")) {
        const bool wakes = what.event == domain::Event::Wake;
        return {{.states = wakes ? std::vector{domain::CaseState::Snoozed} : store::awakeStates()},
                {call.count("--cause")}};
    }
    store::Selection selection;
    for (const QString& typed : call.texts("CASE")) {
        const domain::RunId id = must(domain::RunId::parse(typed));
        if (const auto row = call.store().read([&](store::Db& db) { return store::caseOf(db, id); }))
            selection.caseKeys.push_back(row->key);
        else
            status = worse(status, report(row.error()));
    }
    return selection;
}

Status actOnSelection(Call& call, engine::BulkAct what)
{
    what.reason = call.text("--reason");
    Status status = Status::Done;
    const store::Selection selection = selectionIn(call, what, status);
    const std::vector<qint64> keys = call.read([&](store::Db& db) { return store::selectedCases(db, selection); });
    if (keys.empty() && call.has("--cause"))
        quit(Error::Code::NotFound, "That cause has no such case. `belay-cli queue --by-cause` lists the causes.");
    std::vector<engine::SeenCase> cases;
    std::ranges::transform(keys, std::back_inserter(cases), [](qint64 key) { return engine::SeenCase{key}; });

    const Interruption interruption;
    const engine::BulkOutcome outcome = must(engine::actOnAll(call.store(), cases, what, interruption.token()));
    for (const engine::Tally::Line& line : outcome.refused.lines(20))
        status = worse(status, report({Error::Code::HeldBack, line.words()}));
    if (outcome.done + outcome.refused.total() < std::ssize(keys))
        status = worse(status, report({Error::Code::Failed, "Interrupted. The rest are left as they were."}));
    listCases(call, keys);
    if (keys.size() > 1)
        printNotice(QString("%1 done, %2 refused.").arg(outcome.done).arg(outcome.refused.total()));
    return status;
}

Command bulkCommandFor(domain::Event event, const QString& help)
{
    return {domain::nameOf(event),
            help,
            {anyCases(), causeOption(), reasonOption(domain::needsReason(event) ? Count::Required : Count::Optional)},
            [event](Call& call) { return actOnSelection(call, {event}); }};
}

Status assign(Call& call)
{
    const QString name = call.text("--to").trimmed();
    if (int{call.has("--to")} + int{call.has("--me")} + int{call.has("--clear")} != 1 ||
        (call.has("--to") && name.isEmpty()))
        quit(Error::Code::BadInput, "Give one of --to NAME, --me and --clear.");
    return actOnSelection(call, {.assignee = call.has("--me") ? call.store().user() : name});
}

Status snooze(Call& call)
{
    if (call.has("--for") == call.has("--until"))
        quit(Error::Code::BadInput, "Give --for with a span such as 2h, or --until with a time.");
    static const QRegularExpression span(R"(\A\s*\d{1,6} ?[smhdw]\s*\z)");
    if (call.has("--for") && !span.match(call.text("--for")).hasMatch())
        quit(Error::Code::BadInput, "--for takes a span such as 30m, 2h or 7d. For a time, use --until.");
    // `Call::time` reads a span as an age, so it is turned about now.
    const qint64 until =
        call.has("--for") ? 2 * QDateTime::currentMSecsSinceEpoch() - call.time("--for") : call.time("--until");
    return actOnSelection(call, {.event = domain::Event::Snooze, .until = until});
}

Status note(Call& call)
{
    return forEachCase(call, [&](const store::CaseRow& row) {
        must(engine::addNote(call.store(), row.id, call.text("TEXT")));
        return Status::Done;
    });
}

} // namespace

Commands caseCommands()
{
    using enum domain::Event;
    return {commandFor(ConfirmNotSent, "State that a replay with an unknown outcome did not run"),
            bulkCommandFor(Resolve, "Close a case whose work was done another way"),
            bulkCommandFor(Discard, "Close a case that needs no action"),
            commandFor(Reopen, "Put a closed case back in the queue"),
            commandFor(TakeOver, "Tell others that you are working on a case"),
            commandFor(Release, "Give a case back to the queue"),
            {"assign",
             "Say who should look at cases",
             {anyCases(),
              causeOption(),
              {"--to", "NAME", "A person or a team"},
              {"--me", "", "To yourself"},
              {"--clear", "", "Leave them to their workflow's owner"},
              reasonOption()},
             assign},
            {"snooze",
             "Take cases out of the queue for a while",
             {anyCases(),
              causeOption(),
              {"--for", "SPAN", "Such as 30m, 2h or 7d"},
              {"--until", "TIME", "An ISO date or time, such as 2026-03-31T09:00"},
              reasonOption()},
             snooze},
            bulkCommandFor(Wake, "Put snoozed cases back in the queue now"),
            {"note", "Add a note to a case", {oneCase(), {"TEXT", "", "The note", Count::Required}}, note}};
}

} // namespace belay::cli
