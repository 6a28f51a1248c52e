#include "models/store/grants.h"

#include "models/store/migration.h"
#include "models/store/people.h"
#include "models/store/schema.h"

#include <QFile>
#include <QRegularExpression>

namespace belay::store {
namespace {

constexpr char ofMarkerTable[] = " FROM pg_class WHERE oid = to_regclass('belay_schema')";

bool isSo(Db& db, const QString& query, const Values& values = {})
{
    return db.integer("SELECT CAST((" + query + ") AS INTEGER)", values) != 0;
}

/// Belay's tables that came after `version` and still exist. Others may share their schema.
QStringList tablesSince(Db& db, int version)
{
    static const QRegularExpression creation("CREATE TABLE (\\w+)");
    QStringList names;
    for (int next = version + 1; next <= latestSchemaVersion(); ++next) {
        for (const QRegularExpressionMatch& match : creation.globalMatch(migrationTo(next, true).join('\n')))
            names << match.captured(1);
    }
    names.removeDuplicates();
    names.removeIf([&](const QString& name) { return isSo(db, "SELECT to_regclass(?) IS NULL", {name}); });
    return names;
}

void shareNewTables(Db& db, int version)
{
    const std::vector<QString> grants =
        db.list("SELECT privilege_type || ' ON {table} TO ' || CASE WHEN grantee = 0 THEN 'PUBLIC' "
                "ELSE CAST(CAST(grantee AS regrole) AS TEXT) END FROM pg_class, aclexplode(relacl) "
                "WHERE oid = to_regclass('cases') AND grantee <> relowner",
                {}, &Row::text);
    const QString tables = grants.empty() ? QString() : tablesSince(db, version).join(", ");
    for (const QString& grant : tables.isEmpty() ? std::vector<QString>() : grants)
        db.runPlain("GRANT " + QString(grant).replace("{table}", tables));
}

} // namespace

bool mayRunEngine(Db& db)
{
    static const QString query =
        QString("SELECT to_regproc('belay_team_role') IS NULL OR pg_has_role(session_user, relowner, 'MEMBER') "
                "OR EXISTS (SELECT FROM people WHERE name = session_user AND role = 'watcher')") +
        ofMarkerTable + " AND has_table_privilege('instances', 'UPDATE')";
    return !db.isPostgres() || isSo(db, query);
}

bool mayWorkOnCases(Db& db)
{
    return mayRunEngine(db) || roleOf(db, db.user()) >= domain::Role::Operator;
}

bool isTeam(Db& db)
{
    return db.isPostgres() && isSo(db, "SELECT to_regproc('belay_team_role') IS NOT NULL");
}

bool isOwner(Db& db)
{
    return !db.isPostgres() || isSo(db, QString("SELECT pg_has_role(relowner, 'USAGE')") + ofMarkerTable);
}

QString ownerName(Db& db)
{
    if (!db.isPostgres())
        return {};
    return db.first(QString("SELECT pg_get_userbyid(relowner)") + ofMarkerTable, {}, &Row::text).value_or(QString());
}

void requireAccess(Db& db)
{
    if (db.isPostgres() && !isSo(db, "SELECT has_table_privilege('belay_schema', 'SELECT')")) {
        throw Abort{{Error::Code::Failed,
                     QString("The login role %1 has no rights in it. Ask an admin for a role: `belay-cli people set "
                             "%1 viewer`.")
                         .arg(db.user())}};
    }
}

QStringList flawsInRights(Db& db)
{
    QStringList flaws;
    if (isTeam(db))
        db.each("SELECT belay_team_flaws()", {}, [&](Row& row) { flaws << row.text(); });
    return flaws;
}

TeamStatus teamStatus(Db& db)
{
    return {isTeam(db), ownerName(db), db.isPostgres() && isOwner(db), flawsInRights(db)};
}

void applyRights(Db& db)
{
    if (isTeam(db))
        setUpTeam(db);
}

void extendRights(Db& db, int version)
{
    if (isTeam(db))
        setUpTeam(db);
    else if (db.isPostgres() && version > 0)
        shareNewTables(db, version);
}

void setUpTeam(Db& db)
{
    const QString schema =
        db.first(QString("SELECT CAST(CAST(relnamespace AS regnamespace) AS TEXT)") + ofMarkerTable, {}, &Row::text)
            .value_or(QString());
    const QString routines = "SELECT CAST(CAST(oid AS regprocedure) AS TEXT) FROM pg_proc WHERE pronamespace = CAST('" +
                             schema + "' AS regnamespace) AND starts_with(proname, 'belay_team_')";
    // Their triggers go with them.
    for (const QString& routine : db.list(routines, {}, &Row::text))
        db.runPlain("DROP FUNCTION " + routine + " CASCADE");

    const std::pair<const char*, QString> fillings[] = {
        {"{trusted}", "LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off"},
        {"{tables}", "CAST('{belay_schema," + tablesSince(db, 0).join(',') + "}' AS text[])"},
        {"{routines}", routines},
        {"{lock}", QString::number(applicationId)},
        {"{schema}", schema}};
    for (const char* name : {":/team/rights.sql", ":/team/checks.sql"}) {
        QFile file(name);
        file.open(QIODevice::ReadOnly);
        QString script = QString::fromUtf8(file.readAll());
        for (const auto& [placeholder, filling] : fillings)
            script.replace(placeholder, filling);
        for (const QString& statement : script.split(";\n\n"))
            db.runPlain(statement);
    }
}

Login loginNamed(Db& db, const QString& name)
{
    const auto ownsIt = db.first(QString("SELECT CAST((SELECT pg_has_role(r.oid, relowner, 'MEMBER')") + ofMarkerTable +
                                     ") AS INTEGER) FROM pg_roles r WHERE rolcanlogin AND CAST(rolname AS TEXT) = ?",
                                 {name}, &Row::flag);
    return !ownsIt ? Login::None : *ownsIt ? Login::Owner : Login::Plain;
}

bool hasOtherWriters(Db& db)
{
    return isSo(db, "SELECT EXISTS (SELECT FROM pg_class, aclexplode(relacl) WHERE oid = to_regclass('audit') "
                    "AND grantee <> relowner AND privilege_type <> 'SELECT')");
}

} // namespace belay::store
