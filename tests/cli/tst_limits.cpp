// Input just past each stated limit, given to a process that has little memory and CPU time.

#include "tests/support/madeuprun.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <sys/resource.h>

using belay::testing::MadeUpRun;

namespace {

constexpr qint64 mebibyte = 1 << 20;

QByteArray jsonOf(const QJsonObject& object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

QByteArray numbered(const char* pattern, int count)
{
    QByteArray all;
    for (int number = 0; number < count; ++number)
        all += QString(pattern).arg(number).toUtf8();
    return all;
}

/// A failed run whose item holds `value`.
QByteArray runHolding(const QByteArray& value)
{
    return jsonOf(MadeUpRun{.id = 1, .items = {QJsonObject{{"value", "HERE"}}}}.body()).replace("\"HERE\"", value);
}

QByteArray nodes(int count)
{
    return numbered("{\"name\":\"n%1\",\"type\":\"n8n-nodes-base.noOp\"},", count);
}

} // namespace

class TestLimits : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QByteArray m_printed;

    QString inputPath() const { return m_folder.filePath("input"); }

    /// The file has `content`, and then zeros up to `size`.
    int run(QStringList arguments, const QByteArray& content, qint64 size = 0, rlim_t memoryMebibytes = 256)
    {
        QFile file(inputPath());
        if (!file.open(QIODevice::WriteOnly) || file.write(content) < 0 || !file.flush() ||
            (size && !file.resize(size)))
            return -1;
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.setStandardInputFile(inputPath());
        process.setChildProcessModifier([=] {
            const rlimit seconds{30, 30};
            setrlimit(RLIMIT_CPU, &seconds);
#ifndef __SANITIZE_ADDRESS__
            const rlimit bytes{memoryMebibytes * mebibyte, memoryMebibytes * mebibyte};
            setrlimit(RLIMIT_DATA, &bytes);
#endif
        });
        process.start(BELAY_CLI, QStringList{"--db", m_folder.filePath("belay.db")} +
                                     arguments.replaceInStrings("FILE", inputPath()));
        process.waitForFinished(-1);
        m_printed = process.readAll();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

private slots:
    void refusesAFileThatIsTooLarge_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("mebibytes");
        for (const auto& [command, mebibytes] : {std::pair{"explain FILE", 128},
                                                 {"redact", 128},
                                                 {"check FILE", 64},
                                                 {"prices import FILE", 16},
                                                 {"policy import FILE", 8},
                                                 {"rules set FILE", 1}})
            QTest::newRow(command) << QString(command) << mebibytes;
    }
    void refusesAFileThatIsTooLarge()
    {
        QFETCH(QString, command);
        QFETCH(int, mebibytes);
        QCOMPARE(run(command.split(' '), "{", mebibytes * mebibyte + 1), 1);
        QVERIFY2(m_printed.contains(QByteArray::number(mebibytes) + " MiB"), m_printed.constData());
    }

    void refusesTooManyParts_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QByteArray>("limit");
        QTest::newRow("prices") << "prices import FILE"
                                << "provider,model,input,output\n" + numbered("acme,m%1,1,2\n", 20'001)
                                << QByteArray("20000");
        QTest::newRow("nodes") << "check FILE"
                               << "{\"connections\":{},\"nodes\":[" + nodes(10'001).chopped(1) + "]}"
                               << QByteArray("10000");
        QTest::newRow("rules") << "rules set FILE"
                               << "{\"errors\":[" +
                                      numbered("{\"class\":\"auth\",\"message\":\"m%1\"},", 1001).chopped(1) + "]}"
                               << QByteArray("1000");
    }
    void refusesTooManyParts()
    {
        QFETCH(QString, command);
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, limit);
        QVERIFY(run(command.split(' '), content) > 0);
        QVERIFY2(m_printed.replace(',', "").contains(limit), m_printed.constData());
    }

    void leavesOutWhatIsNestedTooDeep_data()
    {
        QTest::addColumn<int>("depth");
        QTest::newRow("just past") << 101;
        QTest::newRow("far past") << 2'000'000;
    }
    void leavesOutWhatIsNestedTooDeep()
    {
        QFETCH(int, depth);
        const QByteArray nested = QByteArray(depth, '[') + QByteArray(depth, ']');
        QCOMPARE(run({"--json", "explain", "FILE"}, runHolding(nested)), 0);
        QVERIFY(m_printed.contains("nested more than 100 deep"));
        QVERIFY(m_printed.contains("upstream"));
        for (const char* command : {"check", "prices import", "policy import", "rules set"})
            QVERIFY2(run(QString(command).split(' ') << "FILE", nested) > 0, command);
    }

    void saysWhichItemsItDoesNotKeep()
    {
        QCOMPARE(run({"--json", "explain", "FILE"}, runHolding('"' + QByteArray(32 * mebibyte, 'a') + '"'), 0, 1024),
                 0);
        QVERIFY(m_printed.contains("left out, because Belay keeps at most 32 MiB"));
        QVERIFY(m_printed.contains("upstream"));
    }

    void aRunOfTooManyNodesIsAFailureThatSaysSo()
    {
        QCOMPARE(run({"explain", "FILE"}, runHolding("1").replace("\"nodes\":[", "\"nodes\":[" + nodes(2000))), 0);
        QVERIFY2(m_printed.contains("unknown") && m_printed.contains("2000 nodes"), m_printed.constData());
    }
};

QTEST_GUILESS_MAIN(TestLimits)
#include "tst_limits.moc"
