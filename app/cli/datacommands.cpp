#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/engine/care/carecommands.h"
#include "models/engine/care/retention.h"
#include "models/store/backup.h"

#include <QLocale>

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

Status reportCopy(const Call& call, const engine::Copied& copied, const char* pathKey, const QString& headline)
{
    if (call.wantsJson()) {
        Json object = {
            {"log_entries", copied.logEntries}, {"head", json::from(copied.head)}, {"notes", json::from(copied.notes)}};
        if (pathKey)
            object[pathKey] = textOrNull(copied.path);
        printJson(object);
        return Status::Done;
    }
    printLine(headline);
    printLine(QString("The log has %1 entries, up to %2.").arg(copied.logEntries).arg(copied.head));
    for (const QString& note : copied.notes)
        printLine(note);
    return Status::Done;
}

Status makeBackup(Call& call)
{
    if (!store::exists(call.location()))
        quit(Error::Code::NotFound, QString("There is no database at %1.").arg(call.location()));
    if (call.text("FILE").contains("://"))
        quit(Error::Code::BadInput, "A backup is a file. To copy a database to a server, see `belay-cli move`.");
    const engine::Copied copied = must(engine::backUp(call.store(), call.text("FILE")));
    return reportCopy(call, copied, "path", "Backed up to " + copied.path);
}

Status restoreBackup(Call& call)
{
    const engine::Copied copied =
        must(engine::restore(call.location(), call.text("FILE"), call.has("--accept-broken-log")));
    return reportCopy(call, copied, "replaced",
                      copied.path.isEmpty() ? "Restored." : "Restored. What it replaced is in " + copied.path);
}

Status moveDatabase(Call& call)
{
    const QString address = call.text("ADDRESS");
    return reportCopy(call, must(engine::moveToServer(call.location(), address)), nullptr,
                      QString("Moved. From now on, give Belay the address %1; the file can only be read.")
                          .arg(store::displayName(address)));
}

QString retentionText(int days)
{
    return days == 0 ? "for ever" : QString("for %1 days after a case is closed").arg(days);
}

Json retentionJson(int days)
{
    return days == 0 ? Json() : Json(days);
}

Status showOrSetRetention(Call& call)
{
    if (call.has("DAYS")) {
        const int days = call.text("DAYS").toInt();
        if (days <= 0 && call.text("DAYS") != "forever")
            quit(Error::Code::BadInput, "DAYS takes a whole number above 0, or forever.");
        must(engine::setRetention(call.store(), days));
    }
    const int days = call.read(engine::dataStanding).retentionDays;
    call.wantsJson() ? printJson({{"retention_days", retentionJson(days)}})
                     : printLine("Evidence is kept " + retentionText(days) + '.');
    return Status::Done;
}

Status showDataStanding(Call& call)
{
    const engine::DataStanding standing = call.read(engine::dataStanding);
    const QString folder = store::backupFolder(call.location());
    if (call.wantsJson()) {
        printJson({{"format", standing.format},
                   {"bytes", standing.bytes},
                   {"retention_days", retentionJson(standing.retentionDays)},
                   {"backed_up_at", timeOrNull(standing.backedUpAt)},
                   {"restored_at", timeOrNull(standing.restoredAt)},
                   {"backup_folder", json::from(folder)},
                   {"read_only", textOrNull(standing.seal.explanation())}});
        return Status::Done;
    }
    Table facts;
    facts.add({"Format", QString::number(standing.format)});
    facts.add({"Size", QLocale::c().formattedDataSize(standing.bytes, 1)});
    facts.add({"Evidence", "kept " + retentionText(standing.retentionDays)});
    facts.add({"Last backup", standing.backedUpAt == 0 ? "never" : localTime(standing.backedUpAt)});
    facts.add({"Backup folder", folder});
    if (standing.restoredAt != 0)
        facts.add({"Restored", localTime(standing.restoredAt)});
    if (standing.seal.kind != store::Seal::Kind::None)
        facts.add({"Read-only", standing.seal.explanation()});
    facts.print();
    return Status::Done;
}

} // namespace

Commands dataCommands()
{
    using enum Parameter::Count;
    return {{"data", "Show the database's format, size, retention and last backup", {}, showDataStanding},
            {"backup",
             "Copy the database to a file, also while Belay runs",
             {{"FILE", "", "A new file; by default one in the backup folder"}},
             makeBackup},
            {"restore",
             "Put a backup in place of the database, which is kept",
             {{"FILE", "", "The backup", Required},
              {"--accept-broken-log", "", "Go on although its audit log does not verify"}},
             restoreBackup},
            {"move",
             "Move a SQLite database to PostgreSQL, with its audit log",
             {{"ADDRESS", "", "The postgresql:// address of an empty database", Required}},
             moveDatabase},
            {"retention",
             "Show or set for how long closed cases keep their evidence",
             {{"DAYS", "", "A number of days, or forever"}},
             showOrSetRetention}};
}

} // namespace belay::cli
