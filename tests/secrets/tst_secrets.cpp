#include "models/secrets/secrets.h"
#include "tests/support/services.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <csignal>
#include <future>

#include <sys/prctl.h>
#include <sys/stat.h>

using namespace belay;

class TestSecrets : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        // Nothing here may reach the user's own keychain or files.
        qunsetenv("DBUS_SESSION_BUS_ADDRESS");
        qunsetenv("DISPLAY");
        for (const char* variable : {"HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
            qputenv(variable, m_home.path().toLocal8Bit());
        qunsetenv("GNOME_KEYRING_CONTROL");
        qputenv("XDG_CURRENT_DESKTOP", "GNOME");
    }

    void trimsWhatEditorsAdd_data()
    {
        QTest::addColumn<QByteArray>("stored");
        QTest::newRow("plain") << QByteArray("open sesame");
        QTest::newRow("newline") << QByteArray("open sesame\n");
        QTest::newRow("notepad") << QByteArray("\xEF\xBB\xBF\r\n\r\n  open sesame\r\n\r\n");
    }
    void trimsWhatEditorsAdd()
    {
        QFETCH(QByteArray, stored);
        qputenv("BELAY_SECRET", stored);
        QCOMPARE(outcome(secrets::fromEnvironment("BELAY_SECRET")), "open sesame");
        QCOMPARE(outcome(secrets::fromFile(write("کلید: 1", stored))), "open sesame");
    }

    void outlivesTheWorkingFolder()
    {
        const QString path = write("relative", "value");
        const QString before = QDir::currentPath();
        QDir::setCurrent(m_home.path());
        const QString reference = secrets::fromFile("relative");
        QDir::setCurrent(before);
        QCOMPARE(reference, "file:" + path);
        QCOMPARE(secrets::describe(reference), "the file " + path);
    }

    void namesTheCause_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<QString>("cause");
        qputenv("BELAY_BLANK", " \n");
        QCOMPARE(::mkfifo(qPrintable(m_home.filePath("pipe")), 0600), 0);
        QTest::newRow("unset") << secrets::fromEnvironment("BELAY_UNSET") << "BELAY_UNSET is not set";
        QTest::newRow("blank") << secrets::fromEnvironment("BELAY_BLANK") << "BELAY_BLANK is empty";
        QTest::newRow("value for a name") << secrets::fromEnvironment("hunter2.x") << "Give the name";
        QTest::newRow("missing") << secrets::fromFile(m_home.filePath("none")) << "No such file";
        QTest::newRow("empty") << secrets::fromFile(write("empty", "")) << "empty is empty";
        QTest::newRow("large") << secrets::fromFile(write("large", QByteArray("hunter2").repeated(10'000))) << "64 KiB";
        QTest::newRow("folder") << secrets::fromFile(m_home.path()) << "not a regular file";
        QTest::newRow("pipe") << secrets::fromFile(m_home.filePath("pipe")) << "not a regular file";
        QTest::newRow("no scheme") << "hunter2"
                                   << "does not say where";
        QTest::newRow("no bus") << "keychain:" + QString(32, 'a') << "desktop session";
    }
    void namesTheCause()
    {
        QFETCH(QString, reference);
        QFETCH(QString, cause);
        const auto secret = secrets::read(reference);
        QVERIFY(!secret);
        QVERIFY2(secret.error().message.contains(cause), qPrintable(secret.error().message));
        QVERIFY(!(secret.error().message + secrets::describe(reference)).contains("hunter2"));
    }

    void refusesToKeepWhatItCouldNotRead()
    {
        QVERIFY(!secrets::keep(" \r\n"));
        QVERIFY(!secrets::keep(QByteArray(secrets::maxSize + 1, 'x')));
        const QString largest = secrets::keep(QByteArray(secrets::maxSize, 'x')).value_or("");
        QCOMPARE(outcome(largest).size(), secrets::maxSize);
        secrets::forget(largest);
    }

    void keepsInAPrivateFileWithoutABus()
    {
        const mode_t mask = ::umask(0);
        const QString reference = secrets::keep("value\n").value_or("");
        ::umask(mask);
        QCOMPARE(outcome(reference), "value");
        QCOMPARE(keptFiles().size(), 1);
        const QFileInfo kept = keptFiles().first();
        QCOMPARE(modeOf(kept.filePath()), 0600);
        QCOMPARE(modeOf(kept.path()), 0700);
        QCOMPARE(secrets::describe(reference), "the private file " + kept.filePath());

        secrets::forget(reference);
        QVERIFY(keptFiles().isEmpty());
    }

    void forgetsOnlyWhatItKept()
    {
        const QString path = write("mine", "value");
        for (const QString& reference : {secrets::fromFile(path), "kept:" + path, QString("kept:../../mine")})
            secrets::forget(reference);
        QVERIFY(QFile::exists(path));
    }

    void usesARealKeychainFromAnyThread()
    {
        for (const char* program : {"dbus-daemon", "dbus-send", "gnome-keyring-daemon"}) {
            if (QStandardPaths::findExecutable(program).isEmpty()) {
                testing::skipOrFail(QString("%1 is not installed.").arg(program));
                return;
            }
        }
        startBus();
        const QString withoutKeychain = secrets::keep("value").value_or("");
        QVERIFY(withoutKeychain.startsWith("kept:"));
        secrets::forget(withoutKeychain);

        startKeyring();
        // Short-lived threads, side by side, while this one runs no event loop.
        std::vector<std::future<QString>> kept(4);
        for (size_t i = 0; i < kept.size(); ++i)
            kept[i] = std::async(std::launch::async, [i] { return secrets::keep(QByteArray::number(i)).value_or(""); });
        for (size_t i = 0; i < kept.size(); ++i) {
            const QString reference = kept[i].get();
            QCOMPARE(secrets::describe(reference), "the system keychain");
            QCOMPARE(std::async(std::launch::async, outcome, reference).get(), QString::number(i));
            secrets::forget(reference);
            QVERIFY2(outcome(reference).contains("no longer holds"), qPrintable(outcome(reference)));
        }
        QVERIFY(keptFiles().isEmpty());
    }

private:
    static QString outcome(const QString& reference)
    {
        const auto secret = secrets::read(reference);
        return secret ? QString::fromUtf8(*secret) : secret.error().message;
    }

    static int modeOf(const QString& path)
    {
        struct stat status {};
        return ::stat(qPrintable(path), &status) == 0 ? static_cast<int>(status.st_mode & 0777) : -1;
    }

    QString write(const QString& name, const QByteArray& contents) const
    {
        QFile file(m_home.filePath(name));
        if (!file.open(QFile::WriteOnly) || file.write(contents) != contents.size())
            testing::failTest(file.errorString());
        return file.fileName();
    }

    QFileInfoList keptFiles() const { return QDir(m_home.filePath("belay/secrets")).entryInfoList(QDir::Files); }

    /// Ends just after this process does, because GLib terminates a process whose session bus goes away.
    static QProcess* processForLife()
    {
        auto* process = new QProcess;
        process->setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGKILL); });
        return process;
    }

    /// A bus of the test's own, which starts no service by itself.
    void startBus()
    {
        const QString configuration =
            write("bus.conf", "<busconfig><listen>unix:dir=" + m_home.path().toUtf8() +
                                  "</listen><policy context='default'><allow own='*'/><allow send_destination='*'/>"
                                  "<allow receive_sender='*'/></policy></busconfig>");
        static QProcess* const bus = processForLife();
        bus->start("dbus-daemon", {"--config-file", configuration, "--print-address"});
        QVERIFY(bus->waitForReadyRead(testing::patienceMs));
        qputenv("DBUS_SESSION_BUS_ADDRESS", bus->readLine().trimmed());
    }

    static void startKeyring()
    {
        static QProcess* const keyring = processForLife();
        keyring->start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        keyring->write("password");
        keyring->closeWriteChannel();
        const auto answers = [] {
            QProcess ping;
            ping.start("dbus-send",
                       {"--print-reply", "--dest=org.freedesktop.secrets", "/", "org.freedesktop.DBus.Peer.Ping"});
            return ping.waitForFinished() && ping.exitCode() == 0;
        };
        testing::waitUntil(answers, "the keyring");
    }

    QTemporaryDir m_home;
};

QTEST_GUILESS_MAIN(TestSecrets)
#include "tst_secrets.moc"
