#pragma once

#include "tests/support/services.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QTemporaryDir>

#include <unistd.h>

namespace belay::testing {

/// A PostgreSQL cluster on loopback that a test may stop. It has the superuser "belay", who needs no password, and a
/// certificate for localhost and db.example.com from `caFile`. Any other role needs a password.
class OwnPostgresql {
public:
    /// False, after skipOrFail(), where the server is not installed.
    static bool isInstalled() { return hasService("BELAY_TEST_PG_BIN"); }

    OwnPostgresql()
    {
        if (geteuid() == 0)
            QProcess::execute("chown", {"postgres", m_folder.path()});
        const QString request = "openssl req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 ";
        run(request + "-subj /CN=CA -out ca.pem -keyout ca.key");
        run(request + "-subj /CN=Other -out other.pem -keyout other.key");
        run(program("initdb") + " -D data -U belay -A trust -E UTF8 --locale C.UTF-8 --no-sync");
        run(request + "-subj /CN=server -CA ca.pem -CAkey ca.key -out data/server.crt -keyout data/server.key "
                      "-addext subjectAltName=DNS:localhost,DNS:db.example.com");
        QFile access(m_folder.filePath("data/pg_hba.conf"));
        access.open(QIODevice::WriteOnly);
        access.write("host all belay 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n");
        access.close();
        // It cannot pick a free port itself. These lie below the ones that the kernel hands out.
        for (int tries = 0; tries < 5 && !m_isUp; ++tries) {
            m_port = QRandomGenerator::global()->bounded(20'000, 30'000);
            start();
        }
        if (!m_isUp)
            failTest("PostgreSQL did not start.");
    }

    ~OwnPostgresql() { stop(); }
    Q_DISABLE_COPY_MOVE(OwnPostgresql)

    void start(bool withTls = true)
    {
        const QString options = QString("-p %1 -h 127.0.0.1 -c unix_socket_directories= -c fsync=off -c ssl=%2")
                                    .arg(m_port)
                                    .arg(withTls ? "on" : "off");
        m_isUp = run(program("pg_ctl") + " start -D data -l log -o \"" + options + '"');
    }

    void stop()
    {
        if (std::exchange(m_isUp, false))
            run(program("pg_ctl") + " stop -D data -m fast");
    }

    /// Whatever `host` is, it is not looked up: the connection goes to loopback.
    QString location(const QString& host = "localhost", const QString& role = "belay") const
    {
        return QString("postgresql://%1@%2:%3/postgres?hostaddr=127.0.0.1").arg(role, host).arg(m_port);
    }

    QString caFile() const { return m_folder.filePath("ca.pem"); }
    QString otherCaFile() const { return m_folder.filePath("other.pem"); }

private:
    static QString program(const QString& name)
    {
        return '"' + qEnvironmentVariable("BELAY_TEST_PG_BIN") + '/' + name + '"';
    }

    bool run(const QString& command) const
    {
        // PostgreSQL refuses to run as root.
        const QStringList words = QProcess::splitCommand((geteuid() == 0 ? "runuser -u postgres -- " : "") + command);
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(words.first(), words.mid(1));
        return process.waitForFinished(patienceMs) && process.exitCode() == 0;
    }

    QTemporaryDir m_folder{"/tmp/belay-own-pg.XXXXXX"};
    int m_port = 0;
    bool m_isUp = false;
};

} // namespace belay::testing
