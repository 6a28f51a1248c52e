#include "models/store/schema.h"

#include <QDir>
#include <QFile>

namespace belay::store {
namespace {

struct Spelling {
    const char* placeholder;
    const char* sqlite;
    const char* postgres;
};

constexpr Spelling spellings[] = {
    {"{key}", "INTEGER PRIMARY KEY AUTOINCREMENT", "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"},
    {"{given_key}", "INTEGER PRIMARY KEY", "BIGINT PRIMARY KEY"},
    {"{blob}", "BLOB", "BYTEA"},
    {"{clustered}", "WITHOUT ROWID", ""},
    {"{wide_rows}", "", "WITH (toast_tuple_target = 8160)"},
    {"{now}", "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)",
     "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)"},
    {"{append_only_audit}",
     "CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit "
     "BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;\n"
     "CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit "
     "BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END",
     "CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql "
     "AS $$ BEGIN RAISE EXCEPTION 'the audit log is append-only'; END $$;\n"
     "CREATE TRIGGER audit_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit "
     "FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change()"},
};

} // namespace

int latestSchemaVersion()
{
    return static_cast<int>(QDir(":/schema").count());
}

QStringList migrationTo(int version, bool isPostgres)
{
    QFile file(QString(":/schema/%1.sql").arg(version, 3, 10, QChar('0')));
    file.open(QIODevice::ReadOnly);
    QString script = QString::fromUtf8(file.readAll());
    for (const Spelling& spelling : spellings)
        script.replace(spelling.placeholder, isPostgres ? spelling.postgres : spelling.sqlite);
    return script.split(";\n", Qt::SkipEmptyParts);
}

} // namespace belay::store
