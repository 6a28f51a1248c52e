#include "models/engine/auditexport.h"
#include "models/engine/instancecommands.h"
#include "models/n8n/address.h"
#include "models/secrets/secrets.h"
#include "tests/n8n/rawserver.h"
#include "tests/support/liven8n.h"
#include "tests/support/testdatabase.h"

#include <QBuffer>
#include <QJsonDocument>

using namespace belay;
using namespace belay::engine;
using testing::httpAnswer;
using testing::LiveN8n;
using testing::RawServer;
using testing::webPage;

namespace {

const QByteArray key = "planted-key";

/// Serves the list of executions under `subPath`, and nothing else.
RawServer::Handler bareApi(const QByteArray& subPath = {})
{
    return [=](const QByteArray& request) {
        return request.startsWith("GET " + subPath + "/api/v1/executions?") ? httpAnswer(200, "{\"data\":[]}")
                                                                            : webPage(404);
    };
}

/// The root and the warnings, or the error.
QString outcome(const Result<ConnectionReport>& report)
{
    return report ? (QStringList{report->url} + report->warnings).join('\n') : "error: " + report.error().message;
}

QString actions(store::Store& store)
{
    QStringList names;
    const auto entries = store.read([](store::Db& db) { return store::auditEntries(db, {}, {}, 0, 100); });
    for (const store::AuditEntry& entry : entries.value())
        names << entry.action;
    return names.join(' ');
}

store::InstanceSettings settingsOf(store::Store& store, const QString& name)
{
    return store.read([&](store::Db& db) { return store::instanceNamed(db, name).settings; }).value();
}

QByteArray databaseFiles(const QString& location)
{
    QByteArray bytes;
    for (const char* suffix : {"", "-wal"}) {
        if (QFile file(location + suffix); file.open(QIODevice::ReadOnly))
            bytes += file.readAll();
    }
    return bytes;
}

void note(store::Store& store, const QStringList& texts)
{
    QVERIFY(store.write([&](store::Db& db) {
        for (const QString& text : texts) {
            store::appendAudit(
                db, {.action = "note", .reason = domain::Redacted().derive([&](const QString&) { return text; })});
        }
    }));
}

QByteArray exported(store::Store& store, ExportFormat format)
{
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    return exportAudit(store, {.action = "note"}, format, out) ? out.data() : QByteArray();
}

} // namespace

#define COMPARE_WORDS(text, words)                                                                                     \
    do {                                                                                                               \
        const QString said = (text);                                                                                   \
        QVERIFY2(said.contains(words), qPrintable(said));                                                              \
    } while (false)

class TestConnect : public QObject {
    Q_OBJECT

    QTemporaryDir m_home;

private slots:
    void initTestCase()
    {
        // Keeps secrets away from the developer's own keychain and data folder.
        qputenv("XDG_DATA_HOME", m_home.path().toUtf8());
        qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + m_home.filePath("no-bus").toUtf8());
    }

    void readsAnAddressAsPasted()
    {
        const std::pair<QString, QString> addresses[] = {
            {"n8n.example.com", "https://n8n.example.com"},
            {" \"HTTPS://N8N.Example.com:443/\"\r\n", "https://n8n.example.com"},
            {"“n8n.example.com:5678/API/V1/”", "https://n8n.example.com:5678"},
            {"<http://10.0.0.5:80/tools//n8n/>", "http://10.0.0.5/tools/n8n"},
            {"\u200elocalhost:5678/#/workflow/7", "http://localhost:5678"},
            {"[::1]:5678", "http://[::1]:5678"},
            {"127.0.0.1.example.com", "https://127.0.0.1.example.com"},
            {"example.com/n8n/signin?redirect=https://other.example.com/", "https://example.com/n8n"},
        };
        for (const auto& [pasted, root] : addresses)
            QCOMPARE(n8n::candidateRoots(pasted).value_or(QStringList()).value(0), root);

        for (const char* pasted : {"", "ftp://example.com", "https:/example.com", "two words", "example.com:99999",
                                   "https://ops:hunter2@example.com", "ops:hunter2/x@example.com"}) {
            const auto roots = n8n::candidateRoots(pasted);
            QVERIFY2(!roots && !roots.error().message.contains("hunter2"), pasted);
        }
        COMPARE_WORDS(n8n::candidateRoots("ops:hunter2@example.com").error().message, "extra header");
        QVERIFY(n8n::travelsInClear("http://example.com"));
        QVERIFY(!n8n::travelsInClear("https://example.com") && !n8n::travelsInClear("http://localhost:5678"));
    }

    void findsTheRootUnderAnySubPath()
    {
        for (const char* subPath : {"", "/n8n", "/tools/N8n", "/workflows", "/home/api"}) {
            const RawServer server(bareApi(subPath));
            const QString root = server.url() + subPath;
            for (const char* page :
                 {"", "/", "/api/v1", "/api/v1/docs/", "/api/v1/executions?limit=1", "/workflow/Ab1/executions/5",
                  "/home/workflows", "/projects/P/workflows", "/settings/api", "/signin?redirect=%252F",
                  "/webhook/orders/new", "/a-page-of-a-later-version/1"})
                QCOMPARE(outcome(testInstance({.address = root + page, .key = key})), root);
        }
    }

    void namesTheCause()
    {
        const auto against = [](const RawServer& server) {
            return outcome(testInstance({.address = server.url() + "/workflow/1", .key = key}));
        };
        // As n8n 1.x with its API turned off.
        const RawServer withoutApi([](const QByteArray& request) {
            return request.startsWith("GET /healthz ") ? httpAnswer(200, "{\"status\":\"ok\"}") : webPage(404);
        });
        const RawServer onlyLists([](const QByteArray& request) {
            return request.contains("executions?") ? bareApi()(request)
                                                   : httpAnswer(403, "{\"message\":\"Forbidden\"}");
        });
        COMPARE_WORDS(against(withoutApi), "but its public API is turned off");
        COMPARE_WORDS(against(onlyLists), "error: The API key lacks the scope execution:read");
        COMPARE_WORDS(against(RawServer(webPage(200))), "login page");
        COMPARE_WORDS(against(RawServer(httpAnswer(302, "", "Location: /login"))), "redirect");
        COMPARE_WORDS(against(RawServer(webPage(404))), "not n8n");
        COMPARE_WORDS(against(RawServer(httpAnswer(200, "{}"))), "not n8n");
        COMPARE_WORDS(outcome(testInstance({.address = testing::closedPort(), .key = key})), "refused");
        COMPARE_WORDS(outcome(testInstance({.address = withoutApi.url()})), "key is empty");
    }

    void checksTheKeyWithARealN8n()
    {
        BELAY_REQUIRE_N8N();
        const LiveN8n live;
        const auto with = [&](const QByteArray& given, const char* page = "/workflow/x/executions/5") {
            return outcome(testInstance({.address = live.url() + page, .key = given}));
        };
        for (const char* page : {"/", "/api/v1/docs", "/webhook/x", "/home/workflows", "/unknown/page"})
            QCOMPARE(with(live.key() + '\n', page), live.url());
        COMPARE_WORDS(with("wrong", "/unknown/page"), "error: n8n did not accept the API key");
        // Without a licence it gives every key every scope.
        if (LiveN8n::isSeries1())
            return;
        COMPARE_WORDS(with(live.key(LiveN8n::Key::WorkflowsOnly)), "error: The API key lacks the scope execution:list");
        COMPARE_WORDS(with(live.key(LiveN8n::Key::ReadOnly)),
                      live.url() + "\nThe API key lacks the scope execution:retry");
    }

    void givesEachN8nOneName_data() { testing::TestDatabase::addRows(); }
    void givesEachN8nOneName()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = store::Store::open(database.location()).value();
        const RawServer first(bareApi());
        const RawServer second(bareApi());
        const auto add = [&](const QString& name, const QString& address) {
            return outcome(saveInstance(*store, {.name = name, .address = address, .key = key}, SaveAs::New));
        };
        QCOMPARE(add(" Prod ", first.url()), first.url());
        for (const QString& name : QStringList{"", "a/b", "-x", "(belay)", "a\nb", QString(41, 'x')})
            COMPARE_WORDS(add(name, second.url()), "error: An instance's name");
        COMPARE_WORDS(add("PROD", second.url()), "already an instance named Prod");
        COMPARE_WORDS(add("again", first.url().replace("127.0.0.1", "localhost") + "/home"), "connected as Prod");

        QVERIFY(removeInstance(*store, "prod"));
        COMPARE_WORDS(add("prod", second.url()), "still holds the cases");
        QCOMPARE(add("prod", first.url()), first.url());
        COMPARE_WORDS(add("生产", second.url()), second.url() + "\nThe instance Prod has the same API key");
        QCOMPARE(actions(*store), "instance_add instance_remove instance_add instance_add");
    }

    void keepsSecretsToTheirAddress()
    {
        const testing::TestDatabase database;
        const auto store = store::Store::open(database.location()).value();
        const RawServer first(bareApi());
        const RawServer second(bareApi());
        QVERIFY(saveInstance(*store, {.name = "prod", .address = first.url(), .key = key, .headers = "X: planted-pass"},
                             SaveAs::New));
        const store::InstanceSettings saved = settingsOf(*store, "prod");
        QCOMPARE(connectionTo(saved).value().apiKey, key);
        QVERIFY(first.requests().first().contains("\nX: planted-pass\r"));

        InstanceDraft draft = draftOf(saved);
        draft.address = first.url() + "/home/workflows";
        QCOMPARE(outcome(saveInstance(*store, draft, SaveAs::Change)), first.url());
        draft.address = second.url();
        COMPARE_WORDS(outcome(testInstance(draft)), "give the API key again");
        draft.saved.reset();
        COMPARE_WORDS(outcome(saveInstance(*store, draft, SaveAs::Change)), "give the API key again");
        draft.key = "planted-new-key";
        COMPARE_WORDS(outcome(saveInstance(*store, draft, SaveAs::Change)), "give the extra headers again");
        QCOMPARE(second.connections(), 0);

        draft.headersReference.clear();
        COMPARE_WORDS(outcome(saveInstance(*store, draft, SaveAs::Change)), second.url() + "\nIts cases stay");
        QVERIFY(!secrets::read(saved.keyReference) && !secrets::read(saved.headersReference));
        const QString reference = settingsOf(*store, "prod").keyReference;
        QCOMPARE(secrets::read(reference).value(), draft.key);
        QVERIFY(removeInstance(*store, "prod"));
        QVERIFY(!secrets::read(reference));
        QCOMPARE(actions(*store), "instance_add instance_change instance_change instance_remove");
        QVERIFY(databaseFiles(database.location()).contains("instance_remove"));
        QVERIFY(!databaseFiles(database.location()).contains("planted"));
    }

    void storesOnlyTheCertificatesOfAPemFile()
    {
        const testing::TestDatabase database;
        const auto store = store::Store::open(database.location()).value();
        const RawServer server(bareApi());
        const auto block = [](const char* kind) {
            return QString("-----BEGIN %1-----\nAAAA\n-----END %1-----\n").arg(kind);
        };
        InstanceDraft draft{
            .name = "prod", .address = server.url(), .key = key, .caCertificates = block("PRIVATE KEY")};
        COMPARE_WORDS(outcome(saveInstance(*store, draft, SaveAs::New)), "must be PEM");
        draft.caCertificates += block("CERTIFICATE");
        QVERIFY(saveInstance(*store, draft, SaveAs::New));
        QCOMPARE(settingsOf(*store, "prod").caCertificates, block("CERTIFICATE"));
    }

    void exportsNoFormula()
    {
        const testing::TestDatabase database;
        const auto store = store::Store::open(database.location()).value();
        const std::pair<QString, QByteArray> cells[] = {
            {"=1+1", "'=1+1"},
            {" @SUM(1)", "' @SUM(1)"},
            {"+1", "'+1"},
            {"-1", "'-1"},
            {"\tx", "'\tx"},
            {"＝1", "'＝1"},
            {"a;=1\n=2", "a;'=1\n'=2"},
            {"订单, \"a-b\"", "订单, \"\"a-b\"\""},
        };
        for (const auto& cell : cells)
            note(*store, {cell.first});
        const QByteArray csv = exported(*store, ExportFormat::Csv);
        QVERIFY(csv.startsWith("\xEF\xBB\xBFseq,at,actor,"));
        QCOMPARE(csv.count("\r\n"), std::ssize(cells) + 1);
        for (const auto& cell : cells)
            QVERIFY2(csv.contains(",\"" + cell.second + "\","), cell.second.constData());
    }

    void exportsExactLinesAndLogsThat_data() { testing::TestDatabase::addRows(); }
    void exportsExactLinesAndLogsThat()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = store::Store::open(database.location()).value();
        const QString text = "=\"سفارش\"\r\n";
        note(*store, QStringList(2001, text));
        const QByteArrayList lines = exported(*store, ExportFormat::Jsonl).trimmed().split('\n');
        QCOMPARE(lines.size(), 2001);
        const QJsonDocument last = QJsonDocument::fromJson(lines.last());
        QCOMPARE(last["seq"], 2001);
        QCOMPARE(last["reason"], text);
        QVERIFY(last["case"].isNull());

        QFile full("/dev/full");
        QVERIFY(full.open(QIODevice::WriteOnly));
        QVERIFY(!exportAudit(*store, {}, ExportFormat::Csv, full));
        const auto logged = store->read([](store::Db& db) { return store::auditEntries(db, {}, {}, 2001, 9); }).value();
        QCOMPARE(logged.at(0).action + ' ' + logged.at(0).after, "audit_export 2001 entries as jsonl, filtered");
        QCOMPARE(logged.at(1).after, "0 entries as csv, unfinished");
    }
};

QTEST_GUILESS_MAIN(TestConnect)
#include "tst_connect.moc"
