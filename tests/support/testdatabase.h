#pragma once

#include "tests/support/services.h"

#include <QTemporaryDir>

namespace belay::testing {

/// An empty database that lasts as long as this object. Declare it before whatever connects to it.
class TestDatabase {
public:
    /// Adds the column "backend", with the rows "sqlite" and "postgresql". Call it from a test's _data function.
    static void addRows();
    /// False if the backend is not running; the current test is then skipped or, with CI=true, failed.
    static bool has(const QString& backend);

    explicit TestDatabase(const QString& backend = "sqlite");
    ~TestDatabase();
    Q_DISABLE_COPY_MOVE(TestDatabase)

    /// What --db takes: the path of a file that does not exist yet, or a postgresql:// address.
    QString location() const { return m_location; }

    enum class Login { Superuser, Plain };

    /// The same database, as another process would reach it: the threads of one share their connections to a server.
    QString locationApart() const
    {
        return m_serverDatabase.isEmpty() ? m_location : m_location + "?application_name=" + uniqueName();
    }

    /// On PostgreSQL: the address for a login role of its own, which `roleOf` names. Each person gets one role.
    QString locationAs(const QString& person, Login login = Login::Superuser) const;
    QString roleOf(const QString& person) const { return person + '_' + m_serverDatabase; }

private:
    QTemporaryDir m_folder;
    QString m_serverDatabase;
    QString m_location;
    mutable QStringList m_roles;
};

/// For a database that stands for another program's.
void runSql(const TestDatabase& database, const QString& statement);

} // namespace belay::testing

/// Declares a TestDatabase for the current row of TestDatabase::addRows(), or leaves the test function.
#define BELAY_FETCH_DATABASE(variable)                                                                                 \
    QFETCH(QString, backend);                                                                                          \
    if (!belay::testing::TestDatabase::has(backend))                                                                   \
        return;                                                                                                        \
    const belay::testing::TestDatabase variable(backend)
