#include "app/cli/cases.h"
#include "app/cli/process.h"
#include "models/engine/auditexport.h"

#include <QFile>
#include <QFileInfo>

#include <nlohmann/json.hpp>

#include <csignal>

namespace belay::cli {
namespace {

using engine::ExportFormat;
using store::AuditEntry;
using store::Db;

store::AuditFilter filterIn(Call& call)
{
    store::AuditFilter filter{.actor = call.text("--actor").trimmed(),
                              .action = call.text("--action").trimmed().toLower().replace('-', '_'),
                              .since = call.time("--since"),
                              .until = call.time("--until"),
                              .search = call.text("--search"),
                              .onlyPeople = call.has("--people")};
    if (call.has("--case")) {
        const domain::RunId id = must(domain::RunId::parse(call.text("--case")));
        filter.caseNames << id.toString();
        if (const auto row = call.store().read([&](Db& db) { return store::caseOf(db, id); }))
            filter.caseNames << row->id.toString();
    }
    return filter;
}

Status listEntries(Call& call)
{
    const int limit = call.count("--limit");
    const store::AuditFilter filter = filterIn(call);
    JsonList entries;
    Table table({"SEQ", "TIME", "ACTOR", "ACTION", "CASE", "CHANGE"});
    const auto print = [&](const std::vector<AuditEntry>& page) -> Result<> {
        for (const AuditEntry& entry : page) {
            if (call.wantsJson()) {
                entries.add(engine::toJson(entry));
            } else {
                table.add({QString::number(entry.seq), localTime(entry.at), entry.actor, entry.action, entry.caseName,
                           describeChange(entry)});
            }
        }
        table.print();
        return {};
    };
    if (limit == 0) {
        must(engine::forEachAuditPage(call.store(), filter, print));
    } else {
        const std::vector<AuditEntry> newest = call.read(
            [&](Db& db) { return store::auditEntries(db, filter, store::AuditOrder::NewestFirst, 0, limit); });
        print({newest.rbegin(), newest.rend()});
    }
    if (call.wantsJson())
        entries.end();
    return Status::Done;
}

Status verify(Call& call)
{
    // A script with an unset variable or a wrong path must not be told that all is well.
    if (call.has("--head") && call.text("--head").trimmed().isEmpty())
        quit(Error::Code::BadInput, "--head is empty.");
    if (!store::exists(call.location()))
        quit(Error::Code::NotFound, QString("There is no database at %1.").arg(store::displayName(call.location())));

    const store::AuditVerification found =
        call.read([&](Db& db) { return store::verifyAudit(db, call.text("--head")); });
    const bool isIntact = found.problem == store::AuditVerification::Problem::None;
    if (call.wantsJson()) {
        constexpr const char* problems[] = {"", "altered", "removed", "reordered", "tail_cut"};
        printJson({{"ok", isIntact},
                   {"problem", textOrNull(problems[static_cast<size_t>(found.problem)])},
                   {"seq", isIntact ? Json() : Json(found.seq)},
                   {"entries", found.entries},
                   {"head", textOrNull(found.head)},
                   {"message", json::from(found.message)}});
    } else {
        printLine(found.message);
        if (isIntact && found.entries > 0)
            printLine("Head: " + found.head);
    }
    return isIntact ? Status::Done : Status::Failed;
}

Status exportLog(Call& call)
{
    const ExportFormat format =
        call.choice<ExportFormat>("--format").value_or(call.wantsJson() ? ExportFormat::Jsonl : ExportFormat::Csv);
    const store::AuditFilter filter = filterIn(call);
    store::Store& store = call.store();
    const QString path = call.has("--output") ? call.text("--output") : "-";
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(store.location()))
        quit(Error::Code::BadInput, "--output names the database itself.");

    QFile out(path);
    if (!(path == "-" ? out.open(fileno(stdout), QIODevice::WriteOnly) : out.open(QIODevice::WriteOnly)))
        quit(Error::Code::Failed, QString("Cannot write %1: %2.").arg(path, out.errorString()));
    // A reader that stops early must not end the process before the export is logged.
    std::signal(SIGPIPE, SIG_IGN);
    const Interruption interruption;
    const qint64 count = must(engine::exportAudit(store, filter, format, out, interruption.token()));
    if (path != "-")
        printNotice(QString("Entries written to %1: %2.").arg(path).arg(count));
    return Status::Done;
}

std::vector<Parameter> filtersAnd(std::vector<Parameter> parameters)
{
    parameters.insert(parameters.begin(), {{"--case", "CASE", "Only this case"},
                                           {"--actor", "NAME", "Only this account or role"},
                                           {"--people", "", "Leave out what the engine did"},
                                           {"--action", "ACTION", "Only this action, such as replay"},
                                           {"--search", "TEXT", "Words in any field"},
                                           {"--since", "TIME", "At or after an ISO date or time, or an age such as 2h"},
                                           {"--until", "TIME", "Before then"}});
    return parameters;
}

} // namespace

Commands auditCommands()
{
    return {{.name = "audit",
             .help = "Read, verify and export the log of every change",
             .subcommands = {
                 {"list", "List entries, the oldest first",
                  filtersAnd({{"--limit", "N", "Only the newest N; by default, all"}}), listEntries},
                 {"verify",
                  "Check the hash chain, and name the first entry that is wrong",
                  {{"--head", "HASH", "A head hash noted earlier, which the log must still hold"}},
                  verify},
                 {"export", "Write entries as CSV or JSON Lines; this is logged",
                  filtersAnd({{"--format", "FORMAT", "csv or jsonl; by default csv, and jsonl with --json"},
                              {"--output", "FILE", "By default, standard output"}}),
                  exportLog},
             }}};
}

} // namespace belay::cli
