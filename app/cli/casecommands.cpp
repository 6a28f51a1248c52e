#include "models/engine/casecommands.h"

#include "app/cli/cases.h"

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
    return {commandFor(Reject, "Refuse a replay that waits for approval"),
            commandFor(ConfirmNotSent, "State that a replay with an unknown outcome did not run"),
            commandFor(Resolve, "Close a case whose work was done another way"),
            commandFor(Discard, "Close a case that needs no action"),
            commandFor(Reopen, "Put a closed case back in the queue"),
            commandFor(TakeOver, "Tell others that you are working on a case"),
            commandFor(Release, "Give a case back to the queue"),
            {"note", "Add a note to a case", {oneCase(), {"TEXT", "", "The note", Count::Required}}, note}};
}

} // namespace belay::cli
