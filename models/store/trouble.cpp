#include "models/store/trouble.h"

#include <QHash>

namespace belay::store {
namespace {

QString wordsForTrouble(Trouble trouble)
{
    switch (trouble) {
    case Trouble::Full:
        return "The disk is full. Free some space, and try again.";
    case Trouble::Locked:
        return "Another program keeps the database locked. Close that program, and try again.";
    case Trouble::Damaged:
        return "The file is damaged, or is no database. `belay-cli restore BACKUP` puts a backup in its place.";
    case Trouble::ReadOnly:
        return "The database is read-only. Check the permissions of the file and of its folder.";
    case Trouble::Unwritable:
        break;
    }
    return "The file cannot be read or written. The disk may be full, over its quota or failing.";
}

} // namespace

QString troubleWithCode(const QString& code)
{
    static const QHash<QString, Trouble> known = {
        {"5", Trouble::Locked}, {"8", Trouble::ReadOnly}, {"10", Trouble::Unwritable}, {"11", Trouble::Damaged},
        {"13", Trouble::Full},  {"26", Trouble::Damaged}, {"53100", Trouble::Full},    {"55P03", Trouble::Locked},
    };
    // A SQLSTATE has five characters. SQLite's extended codes are shorter, and have the plain one in their low byte.
    const auto found = known.constFind(code.size() == 5 ? code : QString::number(code.toInt() & 0xff));
    return found == known.cend() ? QString() : wordsForTrouble(*found);
}

bool isTrouble(const Error& error, Trouble trouble)
{
    return error.message.contains(wordsForTrouble(trouble));
}

void requireSoundFile(Db& db)
{
    if (!db.isPostgres() && db.first("PRAGMA quick_check(1)", {}, &Row::text) != "ok")
        throw Abort{{Error::Code::Failed, wordsForTrouble(Trouble::Damaged)}};
}

} // namespace belay::store
