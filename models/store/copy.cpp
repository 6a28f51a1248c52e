#include "models/store/copy.h"

#include "models/store/inserter.h"

#include <QSet>

namespace belay::store {
namespace {

struct CopiedTable {
    enum class Type { Integer, Bytes, Text };

    QString name;
    QStringList columns;
    std::vector<Type> types;
    /// Its `id` comes from a sequence.
    bool isCounted = false;
};

/// In the order of their making, which puts a table before those that refer to it.
constexpr char sqliteColumns[] =
    "SELECT s.name, c.name, c.type, s.sql LIKE '%AUTOINCREMENT%' FROM sqlite_schema s, pragma_table_info(s.name) c "
    "WHERE s.name IN (SELECT name FROM pragma_table_list WHERE type = 'table') "
    "AND s.name NOT LIKE 'sqlite%' AND s.name NOT IN ('belay_schema', 'watchers') ORDER BY s.rowid, c.cid";
constexpr char serverColumns[] =
    "SELECT c.relname, a.attname FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid "
    "WHERE c.relkind = 'r' AND pg_table_is_visible(c.oid) AND a.attgenerated = ''";

std::vector<CopiedTable> tablesInCommon(Db& sqlite, Db& other)
{
    QSet<QStringList> shared;
    other.each(other.isPostgres() ? serverColumns : sqliteColumns, {}, [&](Row& row) {
        shared.insert({row.text(), row.text()});
    });
    std::vector<CopiedTable> tables;
    sqlite.each(sqliteColumns, {}, [&](Row& row) {
        const QStringList column = {row.text(), row.text()};
        const QString type = row.text();
        if (!shared.contains(column))
            return;
        if (tables.empty() || tables.back().name != column.first())
            tables.push_back({.name = column.first(), .isCounted = row.flag()});
        tables.back().columns << column.last();
        tables.back().types.push_back(type.contains("INT") ? CopiedTable::Type::Integer
                                      : type == "BLOB"     ? CopiedTable::Type::Bytes
                                                           : CopiedTable::Type::Text);
    });
    return tables;
}

/// The log's guards are off only for this, and nobody else sees them off.
void emptyTables(Db& db, QStringList names)
{
    if (db.isPostgres()) {
        db.runPlain("ALTER TABLE audit DISABLE TRIGGER USER; TRUNCATE " + names.join(", ") +
                    "; ALTER TABLE audit ENABLE TRIGGER USER");
        return;
    }
    const auto guards = db.list("SELECT name, sql FROM sqlite_schema WHERE name = 'audit_no_delete'", {}, [](Row& row) {
        return QStringList{row.text(), row.text()};
    });
    for (const QStringList& guard : guards)
        db.runPlain("DROP TRIGGER " + guard.first());
    while (!names.isEmpty())
        db.runPlain("DELETE FROM " + names.takeLast());
    for (const QStringList& guard : guards)
        db.runPlain(guard.last());
}

qint64 copyRows(Db& source, Db& target, const CopiedTable& table)
{
    const QString columns = table.columns.join(", ");
    Inserter rows(target,
                  QString("%1 (%2)%3").arg(table.name, columns, target.isPostgres() ? " OVERRIDING SYSTEM VALUE" : ""),
                  table.types.size());
    qint64 count = 0;
    Values values;
    source.each("SELECT " + columns + " FROM " + table.name, {}, [&](Row& row) {
        values.clear();
        for (const CopiedTable::Type type : table.types) {
            if (type == CopiedTable::Type::Integer)
                values.emplace_back(row.integer());
            else if (type == CopiedTable::Type::Bytes)
                values.emplace_back(row.bytes());
            else
                values.emplace_back(row.text());
        }
        rows.add(values);
        ++count;
    });
    rows.flush();
    return count;
}

/// Also where its row has been deleted since.
qint64 lastKeyGiven(Db& db, const QString& table)
{
    return db.integer(db.isPostgres() ? "SELECT last_value FROM pg_sequences WHERE "
                                        "format('%I.%I', schemaname, sequencename) = pg_get_serial_sequence(?, 'id')"
                                      : "SELECT seq FROM sqlite_sequence WHERE name = ?",
                      {table});
}

void continueKeys(Db& source, Db& target, const QString& table)
{
    const qint64 last = std::max(
        {lastKeyGiven(source, table), lastKeyGiven(target, table), target.integer("SELECT MAX(id) FROM " + table)});
    if (last == 0)
        return;
    if (target.isPostgres()) {
        target.integer("SELECT setval(pg_get_serial_sequence(?, 'id'), ?)", {table, last});
    } else {
        target.run("DELETE FROM sqlite_sequence WHERE name = ?", {table});
        target.run("INSERT INTO sqlite_sequence VALUES (?, ?)", {table, last});
    }
}

} // namespace

qint64 copyDatabase(Db& source, Db& target)
{
    const auto tables = target.isPostgres() ? tablesInCommon(source, target) : tablesInCommon(target, source);
    QStringList names;
    for (const CopiedTable& table : tables)
        names << table.name;
    emptyTables(target, names);

    qint64 total = 0;
    for (const CopiedTable& table : tables) {
        const qint64 copied = copyRows(source, target, table);
        const QString count = "SELECT COUNT(*) FROM " + table.name;
        if (source.integer(count) != copied || target.integer(count) != copied)
            throw Abort{{Error::Code::Failed, QString("The copy of the table %1 is not whole.").arg(table.name)}};
        if (table.isCounted)
            continueKeys(source, target, table.name);
        total += copied;
    }
    if (target.isPostgres())
        target.runPlain("ANALYZE " + names.join(", "));
    return total;
}

} // namespace belay::store
