#include "tests/support/testdatabase.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>

namespace belay::testing {
namespace {

constexpr const char* serverVariable = "BELAY_TEST_PG_URL";

QUrl serverUrl()
{
    return QUrl(qEnvironmentVariable(serverVariable));
}

void runAt(const QString& location, const QString& statement)
{
    const QString connection = uniqueName();
    {
        const QUrl url(location);
        auto database = QSqlDatabase::addDatabase(url.isRelative() ? "QSQLITE" : "QPSQL", connection);
        database.setHostName(url.host());
        database.setPort(url.port());
        database.setUserName(url.userName());
        database.setDatabaseName(url.isRelative() ? location : url.fileName());
        const QSqlError error = database.open() ? database.exec(statement).lastError() : database.lastError();
        if (error.isValid())
            failTest(statement + ": " + error.text());
    }
    QSqlDatabase::removeDatabase(connection);
}

void runOnServer(const QString& statement)
{
    runAt(qEnvironmentVariable(serverVariable), statement);
}

} // namespace

void runSql(const TestDatabase& database, const QString& statement)
{
    runAt(database.location(), statement);
}

void TestDatabase::addRows()
{
    QTest::addColumn<QString>("backend");
    for (const char* backend : {"sqlite", "postgresql"})
        QTest::newRow(backend) << QString(backend);
}

bool TestDatabase::has(const QString& backend)
{
    return backend == "sqlite" || hasService(serverVariable);
}

TestDatabase::TestDatabase(const QString& backend)
{
    if (backend == "sqlite") {
        m_location = m_folder.filePath("belay.db");
    } else if (backend == "postgresql") {
        m_serverDatabase = uniqueName();
        runOnServer("CREATE DATABASE " + m_serverDatabase);
        m_location = serverUrl().resolved(QUrl(m_serverDatabase)).toString();
    } else {
        failTest("No such backend: " + backend);
    }
}

TestDatabase::~TestDatabase()
{
    if (!m_serverDatabase.isEmpty())
        runOnServer("DROP DATABASE " + m_serverDatabase + " WITH (FORCE)");
    for (const QString& role : m_roles)
        runOnServer("DROP ROLE " + role);
}

QString TestDatabase::locationAs(const QString& person, Login login) const
{
    const QString role = roleOf(person);
    if (!m_roles.contains(role)) {
        runOnServer("CREATE ROLE " + role + (login == Login::Superuser ? " LOGIN SUPERUSER" : " LOGIN"));
        m_roles << role;
    }
    QUrl url(m_location);
    url.setUserName(role);
    return url.toString();
}

} // namespace belay::testing
