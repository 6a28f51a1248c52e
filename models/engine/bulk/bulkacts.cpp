#include "models/engine/bulk/bulkacts.h"

#include "models/engine/alarm.h"
#include "models/engine/casecommands.h"
#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"

#include <QDateTime>

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr qsizetype maxAssigneeLength = 100;
constexpr qint64 maxSnoozeMs = 366 * 86'400'000LL;
constexpr auto transactionTime = 400ms;
/// SQLite keeps no line of writers: one that waits tries again every 100 ms.
constexpr auto breather = 110ms;

Result<> check(store::Db& db, const BulkAct& what)
{
    if (what.event == Event::Snooze && what.until <= db.now())
        return fail(Error::Code::BadInput, "That time has passed. Give one in the future.");
    if (what.event == Event::Snooze && what.until > db.now() + maxSnoozeMs)
        return fail(Error::Code::BadInput, "A case can be snoozed for a year at most. Discard it instead.");
    const QString name = what.assignee.simplified();
    if (name.size() > maxAssigneeLength)
        return fail(Error::Code::BadInput, QString("The name is longer than %1 characters.").arg(maxAssigneeLength));
    if (currentRules(db).redactor.redact(name).text() != name)
        return fail(Error::Code::BadInput, "That name would be masked. Give the person's account name, or a team's.");
    return requireRole(db, Role::Operator, what.event ? inWords(*what.event) : "assign");
}

/// Whether a replay, a gate or another's claim hangs on the case, which `act` knows how to end.
bool hasStringsAttached(store::Db& db, const store::CaseRow& row, Event event)
{
    const bool isInHand = row.state == CaseState::AwaitingApproval || row.state == CaseState::Replaying ||
                          row.state == CaseState::OutcomeUnknown || (!row.owner.isEmpty() && row.owner != db.user());
    return isInHand && isOffered(row.state, event) && event != Event::Snooze;
}

Result<> actOnOne(store::Db& db, CaseFile& file, const BulkAct& what, qint64 seenVersion)
{
    const QString reason = what.reason.trimmed();
    if (!what.event) {
        if (!isOpen(file.row().state))
            return file.refuse("assign", file.row().id.toString() + " is " + inWords(file.row().state) + '.');
        file.assign(what.assignee.simplified(), reason);
        return {};
    }
    if (const QString why = whyNotOffered(db, file, *what.event, seenVersion); !why.isEmpty())
        return file.refuse(inWords(*what.event), why);
    if (what.event == Event::Snooze) {
        const QString until = QDateTime::fromMSecsSinceEpoch(what.until, Qt::UTC).toString(Qt::ISODate);
        file.apply(Event::Snooze, (reason + " (until " + until + ')').trimmed(), what.until);
    } else {
        file.apply(*what.event, reason);
    }
    return {};
}

} // namespace

Result<BulkOutcome> actOnAll(store::Store& store, std::span<const SeenCase> cases, const BulkAct& what,
                             const std::stop_token& stop, const BulkProgress& progress)
{
    const Result<> checked = checkReason(what.reason, what.event && needsReason(*what.event)).and_then([&] {
        return store.write([&](store::Db& db) { return check(db, what); });
    });
    if (!checked)
        return fail(checked.error());

    BulkOutcome outcome;
    const auto count = [&](const Result<>& done) {
        done ? static_cast<void>(++outcome.done) : outcome.refused.add(done.error().message);
    };
    std::vector<std::pair<RunId, qint64>> oneByOne;
    size_t next = 0;
    const auto actOnSome = [&](store::Db& db) {
        for (const auto end = Clock::now() + transactionTime; next < cases.size() && Clock::now() < end; ++next) {
            std::vector<store::CaseRow> rows = store::caseRows(db, {&cases[next].key, 1});
            if (rows.empty()) {
                outcome.refused.add("It has joined the case of the workflow that called it.");
            } else if (what.event && hasStringsAttached(db, rows.front(), *what.event)) {
                oneByOne.emplace_back(rows.front().id, cases[next].version);
            } else {
                CaseFile file(db, std::move(rows.front()), Actor::Person);
                count(actOnOne(db, file, what, cases[next].version));
            }
        }
    };
    for (auto rested = Clock::now(); (next < cases.size() || !oneByOne.empty()) && !stop.stop_requested();) {
        if (Clock::now() - rested >= transactionTime) {
            Alarm().sleep(breather, stop);
            rested = Clock::now();
        }
        if (!oneByOne.empty()) {
            count(act(store, oneByOne.back().first, *what.event, what.reason, oneByOne.back().second));
            oneByOne.pop_back();
        } else if (const Result<> written = store.write(actOnSome); !written) {
            return fail(written.error());
        }
        if (progress)
            progress(outcome.done + outcome.refused.total());
    }
    return outcome;
}

} // namespace belay::engine
