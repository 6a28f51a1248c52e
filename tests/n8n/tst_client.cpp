#include "models/n8n/client.h"
#include "tests/n8n/rawserver.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace belay;
using namespace belay::n8n;
using testing::httpAnswer;
using testing::RawAnswer;
using testing::RawServer;
using testing::webPage;
using Kind = ApiError::Kind;
using Then = RawAnswer::Then;

namespace {

const QByteArray emptyPage = R"({"data":[],"nextCursor":null})";
const QByteArray newRun = R"({"id":"8","status":"error"})";

Connection to(const QString& url)
{
    return {.url = url, .apiKey = "the-key", .headers = {{"X-Access", "the-pass"}}};
}

/// Certificates from a CA of its own, and servers that present them.
class PrivateCa {
public:
    PrivateCa() { openssl("req -x509 -subj /CN=CA -days 2 -out ca.pem -keyout ca.key " + m_newKey); }
    ~PrivateCa() { stopServer(); }
    Q_DISABLE_COPY_MOVE(PrivateCa)

    QByteArray pem() const
    {
        QFile file(m_folder.filePath("ca.pem"));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QString serve(const QString& name, int days)
    {
        stopServer();
        openssl("req -subj /CN=server -out request.pem -keyout server.key -addext subjectAltName=" + name + ' ' +
                m_newKey);
        openssl(QString("x509 -req -in request.pem -CA ca.pem -CAkey ca.key -copy_extensions copy -out server.pem "
                        "-days %1")
                    .arg(days));
        QDir(m_folder.path()).mkpath("api/v1/executions");
        QFile answer(m_folder.filePath("api/v1/executions/8"));
        answer.open(QIODevice::WriteOnly);
        answer.write(newRun);
        answer.close();

        m_server.setWorkingDirectory(m_folder.path());
        m_server.start("openssl",
                       QString("s_server -WWW -accept 127.0.0.1:0 -key server.key -cert server.pem").split(' '));
        QString said;
        while (!said.contains("ACCEPT") && m_server.waitForReadyRead())
            said += QString::fromLatin1(m_server.readAll());
        return "https://" + said.section("ACCEPT", 1).trimmed();
    }

private:
    void stopServer()
    {
        m_server.kill();
        m_server.waitForFinished();
    }

    void openssl(const QString& arguments) const
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start("openssl", arguments.split(' '));
        QVERIFY2(process.waitForFinished() && process.exitCode() == 0, process.readAllStandardError().constData());
    }

    QString m_newKey = "-nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
    QTemporaryDir m_folder;
    QProcess m_server;
};

} // namespace

class TestClient : public QObject {
    Q_OBJECT

private slots:
    void sendsARetryOnce_data()
    {
        using enum WriteAnswer::Kind;
        QTest::addColumn<RawAnswer>("answer");
        QTest::addColumn<WriteAnswer::Kind>("kind");
        QTest::newRow("ran") << httpAnswer(200, newRun) << Done;
        QTest::newRow("closed") << RawAnswer{"", Then::Close} << Unknown;
        QTest::newRow("reset") << RawAnswer{"", Then::Reset} << Unknown;
        QTest::newRow("headers cut") << RawAnswer{"HTTP/1.1 200 OK\r\nContent-Le", Then::Close} << Unknown;
        QTest::newRow("body cut") << RawAnswer{httpAnswer(200, newRun + "  ").bytes.chopped(1), Then::Close} << Unknown;
        QTest::newRow("no execution") << httpAnswer(200, "{}") << Unknown;
        QTest::newRow("web page") << webPage(200) << Unknown;
        QTest::newRow("redirect") << httpAnswer(307, "", "Location: /again") << Unknown;
        for (const int status : {400, 408, 417, 499, 500, 502, 503, 504})
            QTest::addRow("%d", status) << httpAnswer(status, "{}") << Unknown;
        for (const int status : {401, 403, 404, 409, 429})
            QTest::addRow("%d", status) << httpAnswer(status, "{}") << NotSent;
    }

    void sendsARetryOnce()
    {
        QFETCH(RawAnswer, answer);
        const RawServer server(
            [&](const QByteArray& request) { return request.startsWith("GET") ? httpAnswer(200, emptyPage) : answer; });
        Client client(to(server.url()));
        // Leaves an idle connection, on which libcurl would send again.
        QVERIFY(client.listExecutions({}));
        QTEST(client.retry(7, true).kind, "kind");

        QCOMPARE(server.requests().size(), 2);
        QCOMPARE(server.connections(), 2);
        const QByteArray post = server.requests().last();
        QVERIFY(post.startsWith("POST /api/v1/executions/7/retry ") && post.endsWith("{\"loadWorkflow\":true}"));
        QVERIFY(!post.contains("Expect"));
    }

    void knowsWhenARetryNeverLeft()
    {
        const WriteAnswer refused = Client(to(testing::closedPort())).retry(7, false);
        QCOMPARE(refused.kind, WriteAnswer::Kind::NotSent);
        QVERIFY2(refused.message.contains("refused"), qPrintable(refused.message));

        const RawServer server(httpAnswer(200, newRun));
        std::stop_source stopped;
        stopped.request_stop();
        QCOMPARE(Client(to(server.url()), stopped.get_token()).retry(7, false).kind, WriteAnswer::Kind::NotSent);
        QCOMPARE(server.connections(), 0);
    }

    void hangsUpWhenStopped()
    {
        std::stop_source stop;
        const RawServer silent([&](const QByteArray&) {
            stop.request_stop();
            return RawAnswer{};
        });
        Client client(to(silent.url()), stop.get_token());
        QCOMPARE(client.retry(7, false).kind, WriteAnswer::Kind::Unknown);
        QCOMPARE(client.listExecutions({}).error().kind, Kind::Cancelled);
    }

    void givesUpOnAStalledReadButNotOnARetry()
    {
        using namespace std::chrono_literals;
        const RawServer slow([](const QByteArray& request) {
            if (request.startsWith("GET"))
                return RawAnswer{};
            std::this_thread::sleep_for(3s);
            return httpAnswer(200, newRun);
        });
        Client client(to(slow.url()), {}, {.connect = 1s, .stall = 1s});
        QVERIFY(client.listExecutions({}).error().message.contains("timed out"));
        QCOMPARE(client.retry(7, false).kind, WriteAnswer::Kind::Done);
    }

    void neverFollowsARedirect()
    {
        const RawServer target(httpAnswer(200, emptyPage));
        for (const int status : {301, 302, 303, 307, 308}) {
            const RawServer server(httpAnswer(status, "", "Location: " + target.url().toLatin1() + "/in?token=abc"));
            Client client(to(server.url()));
            const ApiError error = client.listExecutions({}).error();
            QCOMPARE(error.kind, Kind::Denied);
            QVERIFY(error.message.contains("redirect to " + target.url()) && !error.message.contains("abc"));
            QCOMPARE(client.retry(7, false).kind, WriteAnswer::Kind::Unknown);
        }
        QCOMPARE(target.connections(), 0);
    }

    void namesTheCause_data()
    {
        const auto said = [](int status, const QByteArray& message) {
            return httpAnswer(status, "{\"message\":\"" + message + "\"}");
        };
        QTest::addColumn<RawAnswer>("answer");
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<QString>("words");
        QTest::newRow("pruned") << said(404, "Not Found") << Kind::NotFound << "pruned";
        QTest::newRow("no route") << said(404, "not found") << Kind::Denied << "no n8n API";
        QTest::newRow("proxy's 404") << webPage(404) << Kind::Denied << "no n8n API";
        QTest::newRow("key") << said(401, "the-key is bad") << Kind::Denied << "API key";
        QTest::newRow("scope") << said(403, "Forbidden") << Kind::Denied << "execution:read";
        QTest::newRow("basic login") << webPage(401) << Kind::Denied << "login";
        QTest::newRow("login page") << webPage(200) << Kind::Denied << "login page";
        QTest::newRow("starting") << httpAnswer(200, "n8n is starting up. Please wait", "Content-Type: text/html")
                                  << Kind::Unavailable << "starting";
        QTest::newRow("400") << said(400, "no") << Kind::Rejected << "400";
        QTest::newRow("429") << said(429, "no") << Kind::Unavailable << "429";
        QTest::newRow("500") << said(500, "no") << Kind::Unreadable << "500";
        QTest::newRow("502") << webPage(502) << Kind::Unavailable << "502";
        QTest::newRow("another run") << httpAnswer(200, newRun) << Kind::Unreadable << "not n8n's JSON";
        QTest::newRow("cut") << RawAnswer{httpAnswer(200, newRun).bytes.chopped(3), Then::Close} << Kind::Unreadable
                             << "cut short";
        QTest::newRow("closed") << RawAnswer{"", Then::Close} << Kind::Unavailable << "closed";
        QTest::newRow("not HTTP") << RawAnswer{"220 mail ready\r\n", Then::Close} << Kind::Denied << "not n8n";
    }

    void namesTheCause()
    {
        QFETCH(RawAnswer, answer);
        QFETCH(QString, words);
        const RawServer server(answer);
        const auto execution = Client(to(server.url())).execution(7, true);
        QVERIFY(!execution);
        QTEST(execution.error().kind, "kind");
        QVERIFY2(execution.error().message.contains(words), qPrintable(execution.error().message));
        QVERIFY(!execution.error().message.contains("the-"));
    }

    void keepsOneConnectionAndEncodesItsQuery()
    {
        const RawServer server(httpAnswer(200, emptyPage));
        const RawServer proxy(webPage(502));
        qputenv("http_proxy", proxy.url().toLatin1());
        const auto unset = qScopeGuard([] { qunsetenv("http_proxy"); });

        Client client(to(server.url() + "/sub"));
        QVERIFY(client.listExecutions({domain::RunStatus::Error, "a&b", "c+d=", 5, true}));
        QVERIFY(!client.workflow("../x"));
        QCOMPARE(server.connections(), 1);
        const QByteArrayList requests = server.requests();
        QVERIFY(requests[0].startsWith(
            "GET /sub/api/v1/executions?limit=5&status=error&workflowId=a%26b&includeData=true&cursor=c%2Bd%3D "));
        QVERIFY(requests[0].contains("\nX-N8N-API-KEY: the-key\r") && requests[0].contains("\nX-Access: the-pass\r"));
        QVERIFY(requests[1].startsWith("GET /sub/api/v1/workflows/..%2Fx "));
    }

    void limitsDecodedBytes()
    {
        const auto pageOf = [](qint64 size) {
            const RawServer server(
                httpAnswer(200, qCompress(emptyPage.leftJustified(size)).mid(4), "Content-Encoding: deflate"));
            return Client(to(server.url())).listExecutions({});
        };
        QCOMPARE(pageOf(100'000).value().bytes, 100'000);
        QCOMPARE(pageOf(Client::maxPageBytes + 1).error().kind, Kind::TooLarge);
    }

    void asksAgainForARunTooLargeToDisplay()
    {
        const auto fetch = [](qint64 size, int secondStatus) {
            const RawServer server([&](const QByteArray& request) {
                if (request.contains("ignoreDataSizeLimit=true"))
                    return httpAnswer(secondStatus, newRun);
                return httpAnswer(200, "{\"id\":8,\"dataTooLargeToDisplay\":true,\"jsonSizeBytes\":" +
                                           QByteArray::number(size) + '}');
            });
            const bool isWhole =
                json::text(json::at(*Client(to(server.url())).execution(8, true).value(), "status")) != "";
            return std::pair(isWhole, int(server.requests().size()));
        };
        QCOMPARE(fetch(1000, 200), std::pair(true, 2));
        QCOMPARE(fetch(1000, 500), std::pair(false, 2));
        QCOMPARE(fetch(Client::maxExecutionBytes + 1, 200), std::pair(false, 1));
    }

    void refusesBrokenHeaders()
    {
        const RawServer server(httpAnswer(200, emptyPage));
        QVERIFY(!Client({.url = server.url(), .apiKey = "a\r\nB: c"}).listExecutions({}));
        QVERIFY(!Client({.url = server.url(), .apiKey = "a", .headers = {{"B", "c\nD: e"}}}).listExecutions({}));
        QVERIFY(!Client({.url = server.url(), .apiKey = "a", .headers = {{"B\n", "c"}}}).listExecutions({}));
        QCOMPARE(server.connections(), 0);

        QCOMPARE(parseHeaders("A: b:c \r\n\r\nD:e\n").value()[0].value, "b:c");
        QCOMPARE(parseHeaders("A: b\nsecret").error().message,
                 "Line 2 of the extra headers is not of the form Name: value.");
        QVERIFY(!parseHeaders("content-length: 0"));
    }

    void checksCertificates()
    {
        PrivateCa ca;
        const auto outcome = [](const QString& url, const QByteArray& pem) {
            const auto answer = Client({.url = url, .apiKey = "a", .caCertificates = pem}).execution(8, false);
            return answer ? "answered" : answer.error().message;
        };
        const QString good = ca.serve("IP:127.0.0.1", 2);
        QCOMPARE(outcome(good, ca.pem()), "answered");
        QVERIFY(outcome(good, {}).contains("not trusted"));
        QVERIFY(outcome(good, PrivateCa().pem()).contains("not trusted"));
        QCOMPARE(Client(to(good)).retry(7, false).kind, WriteAnswer::Kind::NotSent);
        QVERIFY(outcome(ca.serve("DNS:example.com", 2), ca.pem()).contains("another name"));
        // Newer versions of openssl refuse to date a certificate back, so this one has to run out.
        const auto expired = ca.serve("IP:127.0.0.1", 0);
        QTRY_VERIFY(outcome(expired, ca.pem()).contains("expired"));
    }

    void worksWithARealN8n()
    {
        BELAY_REQUIRE_N8N();
        testing::LiveN8n live;
        const testing::StandIn service;
        service.script("/pay", {{.status = 503}, {.status = 503}, {}});
        const testing::Workflow workflow = live.publish(
            {.nodes = {testing::node::httpRequest("Pay", {.method = "POST", .url = service.url("/pay")})}});
        const qint64 first = live.run(workflow).id.toLongLong();
        const qint64 second = live.run(workflow).id.toLongLong();
        Client client({.url = live.url(), .apiKey = live.key()});

        const Page page = client.listExecutions({.workflowId = workflow.id, .limit = 1}).value();
        QCOMPARE(page.nextCursor, cursorBelow(second, 1));
        const Page next = client.listExecutions({.workflowId = workflow.id, .cursor = page.nextCursor}).value();
        QCOMPARE(json::integer(json::at(json::element(*next.rows, 0), "id")), first);
        QCOMPARE(json::text(json::at(*client.execution(first, true).value(), "data", "resultData", "lastNodeExecuted")),
                 "Pay");
        QVERIFY(client.workflow(workflow.id));
        QCOMPARE(client.workflow("none").error().kind, Kind::NotFound);

        Client reader({.url = live.url(), .apiKey = live.key(testing::LiveN8n::Key::ReadOnly)});
        const bool isSeries1 = testing::LiveN8n::isSeries1();
        if (!isSeries1)
            QCOMPARE(reader.retry(first, false).kind, WriteAnswer::Kind::NotSent);
        const WriteAnswer answer = client.retry(first, false);
        QCOMPARE(answer.kind, WriteAnswer::Kind::Done);
        // n8n 1.x refuses to retry a success with a 400, as it answers a retry that ran and was stopped.
        QCOMPARE(client.retry(json::integer(json::at(*answer.body, "id")), false).kind,
                 isSeries1 ? WriteAnswer::Kind::Unknown : WriteAnswer::Kind::NotSent);
        QCOMPARE(service.count("/pay"), 3);

        live.remove(QString::number(second));
        QCOMPARE(client.execution(second, false).error().kind, Kind::NotFound);
    }
};

QTEST_GUILESS_MAIN(TestClient)
#include "tst_client.moc"
