#include "models/store/compression.h"
#include "models/store/people.h"
#include "models/store/store.h"
#include "tests/e2e/gatedesk.h"
#include "tests/support/loopbackserver.h"

#include <QDirIterator>
#include <QMessageAuthenticationCode>
#include <QTcpSocket>

#include <nlohmann/json.hpp>

#include <atomic>

using namespace belay;
using namespace belay::testing;
using namespace belay::testing::gates;

namespace {

QJsonObject saved(const LiveN8n& n8n, const Workflow& workflow)
{
    return n8n.api("GET", "/workflows/" + workflow.id).json().toObject();
}

QJsonObject contentOf(const QJsonValue& workflow)
{
    return {{"nodes", workflow["nodes"]}, {"connections", workflow["connections"]}};
}

/// Publishes the workflow with its JSON text changed.
void rewrite(const LiveN8n& n8n, const Workflow& workflow, const std::function<QByteArray(QByteArray)>& change)
{
    QJsonObject body = QJsonDocument::fromJson(change(toJson(contentOf(saved(n8n, workflow))))).object();
    body["name"] = workflow.name;
    body["settings"] = QJsonObject();
    expectOk(n8n.api("PUT", "/workflows/" + workflow.id, body), "saving the workflow");
}

QString bearer(const QString& answer, const QByteArray& secret)
{
    const auto encoded = [](const QByteArray& bytes) {
        return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
    };
    const QByteArray content = encoded(toJson(QJsonObject{{"alg", "HS256"}, {"typ", "JWT"}})) + '.' +
                               encoded(toJson(QJsonObject{{"answer", answer}}));
    return "Bearer " +
           QString::fromLatin1(content + '.' +
                               encoded(QMessageAuthenticationCode::hash(content, secret, QCryptographicHash::Sha256)));
}

Reply relay(const QUrl& origin, const Request& request)
{
    QByteArray head = request.method + ' ' + request.url.toEncoded() + " HTTP/1.0\r\n";
    for (const char* name : {"x-n8n-api-key", "authorization", "content-type", "content-length"}) {
        if (request.headers.contains(name))
            head += name + (": " + request.headers[name].toUtf8()) + "\r\n";
    }
    QTcpSocket socket;
    socket.connectToHost(origin.host(), origin.port());
    socket.write(head + "\r\n" + request.body);
    socket.waitForDisconnected(patienceMs);
    const QByteArray answer = socket.readAll();
    return {answer.mid(9, 3).toInt(), answer.mid(answer.indexOf("\r\n\r\n") + 4)};
}

} // namespace

class TestGates : public QObject {
    Q_OBJECT

    QTemporaryDir m_home;
    /// n8n looks for runs whose time is up once a minute, so this one waits while the other tests run.
    std::unique_ptr<Desk> m_expiring;
    QString m_expiringId;

    QByteArray keptSecrets() const
    {
        QByteArray secrets;
        for (QDirIterator files(m_home.filePath("belay/secrets"), QDir::Files); files.hasNext();) {
            QFile file(files.next());
            file.open(QIODevice::ReadOnly);
            secrets += file.readAll() + ' ';
        }
        return secrets.trimmed();
    }

private slots:
    void initTestCase()
    {
        BELAY_REQUIRE_N8N();
        qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        qputenv("XDG_DATA_HOME", m_home.path().toUtf8());
    }

    void init() { QDir(m_home.filePath("belay/secrets")).removeRecursively(); }

    void anOverdueGateCannotBeApproved()
    {
        Desk& desk = *(m_expiring = std::make_unique<Desk>());
        desk.gatePayment();
        rewrite(desk.n8n, desk.workflow, [](QByteArray text) {
            return text.replace("\"resumeAmount\":1440", "\"resumeAmount\":2").replace("\"minutes\"", "\"seconds\"");
        });
        const QJsonObject imitation{{"decision", "approve"}, {"jwtPayload", QJsonObject{{"answer", "approve"}}}};
        m_expiringId = desk.reachGate(imitation);
        QTest::qWait(2000);
        QCOMPARE(desk.decide("approve", m_expiringId), 3);
    }

    void twoApproversPayOnce_data() { TestDatabase::addRows(); }
    void twoApproversPayOnce()
    {
        QFETCH(QString, backend);
        if (!TestDatabase::has(backend))
            return;
        Desk desk(backend);
        desk.gatePayment();
        const QString id = desk.reachGate();
        QJsonObject shown = desk.cli.show(id);
        QCOMPARE(shown["state"], "awaiting_approval");
        QCOMPARE(shown["tier"], "L1");
        QCOMPARE(shown.value("approval")["gate"]["action"]["facts"][0],
                 (QJsonObject{{"recipient", "Acme"}, {"amount", "120 EUR"}, {"text", "Invoice 7"}}));
        QCOMPARE(shown["class"], QJsonValue::Null);
        QCOMPARE(desk.cli.run({"replay", "prod/" + id, "--accept-risk", "--reason", "Push it"}), 3);
        QCOMPARE(desk.decide("approve", id, {"--plan", "00000000"}), 3);
        QCOMPARE(desk.service.count("/pay"), 0);

        const QStringList approve = {"approve",  "prod/" + id,
                                     "--reason", "Checked the invoice",
                                     "--plan",   shown.value("approval")["digest"].toString().left(8)};
        const auto first = desk.cli.start(approve);
        const auto second = desk.cli.start(approve);
        QVERIFY2(desk.cli.finish(*first) + desk.cli.finish(*second) == 3, desk.cli.printed.constData());
        QCOMPARE(desk.service.count("/pay"), 1);
        QCOMPARE(desk.service.count("/book"), 1);
        shown = desk.cli.show(id);
        QCOMPARE(shown["state"], "resolved");
        QVERIFY(toJson(shown["history"]).contains("Checked the invoice"));
        QCOMPARE(desk.cli.run({"audit", "verify"}), 0);
    }

    void nothingButAnApprovalPasses()
    {
        Desk desk;
        desk.gatePayment();
        const QString id = desk.reachGate();
        QCOMPARE(desk.callGate(id, {}), 401);
        QCOMPARE(desk.callGate(id, {{"Authorization", "Bearer nonsense"}}), 403);
        QCOMPARE(desk.callGate(id, {{"Authorization", bearer("approve " + id + " 0 Gate items", "a guess")}}), 403);
        QCOMPARE(desk.n8n.retry(id).status, "success");
        QCOMPARE(desk.cli.cases(desk.workflow), QStringList{id});
        QCOMPARE(desk.cli.state(id), "awaiting_approval");
        QCOMPARE(desk.decide("reject", id), 0);
        QCOMPARE(desk.n8n.execution(id).status, "success");
        QCOMPARE(desk.cli.state(id), "rejected");
        QCOMPARE(desk.decide("approve", id), 3);

        // Well signed, but for another run, turn or gate, or with no answer at all.
        QStringList others;
        for (const char* answer : {"approve 0 0 Gate items", "approve @ 1 Gate items", "approve @ 0 Other", ""}) {
            others << desk.n8n.fire(desk.workflow);
            QVERIFY(desk.n8n.waitForStatus(others.last(), "waiting"));
            if (others.size() == 1)
                desk.cli.run({"sync"});
            const QString token = bearer(QString(answer).replace('@', others.last()), keptSecrets());
            QCOMPARE(desk.callGate(others.last(), {{"Authorization", token}}), 200);
            desk.n8n.waitForEnd(others.last());
        }
        const QString stopped = desk.reachGate();
        const QString pruned = desk.reachGate();
        desk.n8n.stop(stopped);
        desk.n8n.remove(pruned);
        desk.decide("approve", stopped);
        desk.cli.run({"sync"});
        for (const QString& each : {others.first(), stopped, pruned})
            QCOMPARE(desk.cli.state(each), "rejected");
        QCOMPARE(desk.service.count("/pay"), 0);
    }

    void eachOfTwoGatesIsItsOwnDecision()
    {
        Desk desk;
        desk.gatePayment();
        QCOMPARE(desk.gate("add", "Book"), 0);
        const QString id = desk.reachGate();
        const QString firstDigest = desk.cli.show(id).value("approval")["digest"].toString();
        const QStringList approve = {"approve", "prod/" + id, "--reason", "Fine"};
        const auto first = desk.cli.start(approve);
        const auto second = desk.cli.start(approve);
        QCOMPARE(desk.cli.finish(*first) + desk.cli.finish(*second), 3);
        QCOMPARE(desk.cli.show(id).value("approval")["gate"]["action"]["node"], "Pay");
        QCOMPARE(desk.decide("approve", id, {"--plan", firstDigest}), 3);
        QCOMPARE(desk.service.count("/pay"), 0);
        QCOMPARE(desk.decide("approve", id), 0);
        QCOMPARE(desk.service.count("/book"), 1);
        QCOMPARE(desk.service.count("/pay"), 1);
        QCOMPARE(desk.cli.state(id), "resolved");
    }

    void itemsArriveUnchangedAndSecretsStayOut()
    {
        Desk desk;
        const Node toFile{"File",
                          "n8n-nodes-base.code",
                          2,
                          {{"jsCode", "return $input.all().map((item, index) => ({json: item.json, pairedItem: index, "
                                      "binary: {data: {data: Buffer.from('file ' + index).toString('base64'), "
                                      "mimeType: 'text/plain'}}}))"}}};
        const Node upload{
            "Pay",
            "n8n-nodes-base.httpRequest",
            4.2,
            {{"method", "POST"},
             {"url", '=' + desk.service.url("/pay") + "?{{ $json.amount }}-{{ $('Split').item.json.to }}"},
             {"sendBody", true},
             {"contentType", "binaryData"},
             {"inputDataFieldName", "data"}}};
        desk.workflow = desk.n8n.publish({.nodes = {node::splitOut("Split", "body.orders"), toFile, upload}});
        QCOMPARE(desk.gate("add", "Pay"), 0);
        const QString password = uniqueName();
        const QString id = desk.reachGate(
            {{"orders", QJsonArray{order(), QJsonObject{{"to", "Bolt"}, {"amount", 5}, {"password", password}}}}});
        const QJsonValue action = desk.cli.show(id).value("approval")["gate"]["action"];
        QCOMPARE(action["item_count"], 2);
        QVERIFY(action["facts"][0]["amount"].toString().startsWith("120 EUR"));
        QVERIFY(action["facts"][1]["recipient"].toString().startsWith("Bolt"));
        QCOMPARE(desk.decide("approve", id), 0);
        QStringList sent;
        for (const Received& request : desk.service.requests("/pay"))
            sent << QString(request.query).remove('?') + ' ' + QString::fromUtf8(request.body);
        sent.sort();
        QCOMPARE(sent, (QStringList{"120-Acme file 0", "5-Bolt file 1"}));

        QByteArray everything = desk.cli.printed;
        for (QDirIterator files(QFileInfo(desk.database.location()).path(), QDir::Files); files.hasNext();) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            everything += file.readAll();
        }
        QVERIFY(store::Store::open(desk.database.location()).value()->read([&](store::Db& db) {
            for (const QByteArray& packed : db.list("SELECT request FROM gates", {}, &store::Row::bytes))
                everything += json::dump(store::unpack(packed)).c_str();
        }));
        const Reply run = desk.n8n.executionWithData(id);
        QCOMPARE(keptSecrets().size(), 64);
        QVERIFY(!(everything + run.body).contains(keptSecrets()));
        QVERIFY(!everything.contains(password.toUtf8()));
        QVERIFY(LiveN8n::isSeries1() || !everything.contains(run.json()["data"]["resumeToken"].toString().toUtf8()));
        QCOMPARE(desk.cli.run({"reveal", "prod/" + id}), 0);
        QCOMPARE(desk.cli.output()["gate"]["items"][1]["password"], password);
    }

    void aPastedGateWorksInALoopUnderOtherNames()
    {
        Desk desk;
        const HttpCall call{.method = "POST",
                            .url = desk.service.url("/pay"),
                            .body = "={\"amount\": {{ $json.amount }}, \"to\": \"{{ $json.to }}\"}"};
        desk.workflow = desk.n8n.publish({.nodes = {node::splitOut("Split", "body.orders"),
                                                    {"Loop", "n8n-nodes-base.splitInBatches", 3},
                                                    node::httpRequest("Pay", call)}});
        QCOMPARE(desk.cli.run({"gate", "template"}), 0);
        const Json pasted = json::parse(desk.cli.output().toJson().toStdString()).value();
        rewrite(desk.n8n, desk.workflow, [&](const QByteArray& text) {
            Json workflow = json::parse(text.toStdString()).value();
            workflow["nodes"].insert(workflow["nodes"].end(), pasted["nodes"].begin(), pasted["nodes"].end());
            Json& wires = workflow["connections"];
            wires.update(pasted["connections"]);
            const auto to = [](const char* node) {
                return Json::array({{{"node", node}, {"type", "main"}, {"index", 0}}});
            };
            wires["Loop"]["main"] = Json::array({Json::array(), to("Approval gate")});
            wires["Approved?"]["main"] = Json::array({to("Pay"), to("Loop")});
            wires["Pay"]["main"] = Json::array({to("Loop")});
            return QByteArray::fromStdString(json::dump(workflow))
                .replace("Wait for approval", "审批")
                .replace("Gate items", "Join");
        });
        const auto item = [](int amount) { return QJsonObject{{"to", "Acme"}, {"amount", amount}}; };
        const QString id = desk.reachGate({{"orders", QJsonArray{item(1), item(2), item(3)}}});
        int turn = 0;
        for (const char* verb : {"approve", "reject", "approve"}) {
            const QJsonValue facts = desk.cli.show(id).value("approval")["gate"]["action"]["facts"][0];
            QCOMPARE(facts["amount"], QString::number(++turn));
            QCOMPARE(facts["recipient"], "Acme");
            QCOMPARE(desk.decide(verb, id), 0);
        }
        QCOMPARE(desk.service.count("/pay"), 2);
        QCOMPARE(QJsonDocument::fromJson(desk.service.requests("/pay").last().body).object(), item(3));
        QCOMPARE(desk.cli.show(id)["tier"], "L1");
        QCOMPARE(desk.cli.state(id), "resolved");
    }

    void addingCanBeUndoneAndSparesADraft()
    {
        Desk desk;
        desk.workflow = desk.n8n.publish(payment(desk.service));
        const QJsonObject before = saved(desk.n8n, desk.workflow);
        QCOMPARE(desk.cli.run({"gate", "add", "prod/" + desk.workflow.id, "Pay"}), 0);
        QVERIFY(desk.cli.printed.contains("Wait for approval"));
        QCOMPARE(desk.gate("add", "Trigger"), 3);
        QCOMPARE(desk.gate("add", "Missing"), 1);
        QCOMPARE(saved(desk.n8n, desk.workflow).value("versionId"), before["versionId"]);
        QVERIFY(keptSecrets().isEmpty());

        QCOMPARE(desk.gate("add", "Pay"), 0);
        QCOMPARE(desk.gate("add", "Pay"), 3);
        QCOMPARE(desk.cli.run({"gate", "list"}), 0);
        QVERIFY(desk.cli.output().toJson().contains(desk.workflow.id.toUtf8()));
        QCOMPARE(desk.gate("remove", "Pay"), 0);
        QCOMPARE(contentOf(saved(desk.n8n, desk.workflow)), contentOf(before));
        QCOMPARE(contentOf(saved(desk.n8n, desk.workflow)["activeVersion"]), contentOf(before));

        if (!LiveN8n::isSeries1()) {
            desk.workflow.nodes.front().parameters["url"] = desk.service.url("/draft");
            desk.n8n.update(desk.workflow, false);
            const QJsonObject withDraft = saved(desk.n8n, desk.workflow);
            QCOMPARE(desk.gate("add", "Pay"), 3);
            QCOMPARE(saved(desk.n8n, desk.workflow).value("versionId"), withDraft["versionId"]);
        }

        expectOk(desk.n8n.api("POST", "/workflows/" + desk.workflow.id + "/deactivate", QJsonObject()), "unpublishing");
        QCOMPARE(desk.gate("add", "Pay"), 0);
        QCOMPARE(saved(desk.n8n, desk.workflow)["active"], false);
    }

    void aReplayReachesTheGateAndAFailureBehindItNeedsApproval()
    {
        Desk desk;
        desk.gatePayment();
        desk.service.script("/book", {{.status = 429}, {}});
        desk.service.script("/pay", {{.status = 429}, {}});
        const QString id = desk.n8n.run(desk.workflow, order()).id;
        QCOMPARE(desk.cli.cases(desk.workflow), QStringList{id});
        QCOMPARE(desk.decide("replay", id), 3);
        QCOMPARE(desk.decide("approve", id), 3);
        QCOMPARE(desk.cli.show(id).value("approval")["kind"], "gate");
        QCOMPARE(desk.decide("approve", id), 1);
        QCOMPARE(desk.cli.state(id), "pending_manual");
        QCOMPARE(desk.decide("replay", id), 3);
        QCOMPARE(desk.service.count("/pay"), 1);
        QCOMPARE(desk.decide("approve", id), 0);
        QCOMPARE(desk.service.count("/pay"), 2);
        QCOMPARE(desk.service.count("/book"), 2);
        QCOMPARE(desk.cli.cases(desk.workflow), QStringList{id});
    }

    void aSubWorkflowAndATestRunAreGatedButOtherWaitsAreLeftAlone()
    {
        Desk desk;
        desk.gatePayment();
        desk.service.script("/pay", {{.status = 429}, {}});
        const QString manual = desk.n8n.fireManually(desk.workflow, order());
        QVERIFY(desk.n8n.waitForStatus(manual, "waiting"));
        desk.cli.run({"sync"});
        QCOMPARE(desk.decide("approve", manual), 1);
        QCOMPARE(desk.cli.show(manual)["class"], "rate_limit");
        QCOMPARE(desk.cli.state(manual), "pending_manual");

        Workflow child = payment(desk.service);
        child.isSubWorkflow = true;
        desk.workflow = child = desk.n8n.publish(child);
        QCOMPARE(desk.gate("add", "Pay"), 0);
        desk.workflow =
            desk.n8n.publish({.nodes = {node::executeWorkflow("Call", child.id), node::waitForWebhook("Hold")}});
        const QString parent = desk.reachGate();
        QCOMPARE(desk.decide("approve", desk.cli.cases(child).value(0)), 0);
        QCOMPARE(desk.service.count("/pay"), 2);
        const auto isListedAtHold = [&] {
            desk.cli.run({"sync"});
            desk.cli.run({"approvals"});
            const QJsonArray listed = desk.cli.output().array();
            return std::ranges::any_of(listed, [&](const QJsonValue& each) {
                return each["id"] == QString("prod/" + parent) && each["kind"] == "wait" && each["node"] == "Hold";
            });
        };
        QVERIFY(waitUntil(isListedAtHold, "the parent among the other waits"));
        QCOMPARE(desk.decide("approve", parent), 1);
        QCOMPARE(desk.decide("replay", parent), 1);
        QCOMPARE(desk.n8n.execution(parent).status, "waiting");
    }

    void anUnclearAnswerIsNotSentAgain_data()
    {
        QTest::addColumn<bool>("arrives");
        QTest::addColumn<bool>("isKilled");
        QTest::newRow("cut after it arrived") << true << false;
        QTest::newRow("killed after it arrived") << true << true;
        QTest::newRow("killed, and it never arrived") << false << true;
    }
    void anUnclearAnswerIsNotSentAgain()
    {
        QFETCH(bool, arrives);
        QFETCH(bool, isKilled);
        std::atomic<int> answers = 0;
        std::atomic<bool> holds = isKilled;
        const QUrl origin(LiveN8n().url());
        const LoopbackServer proxy([&](const Request& request) -> std::optional<Reply> {
            if (!request.url.path().startsWith("/webhook-waiting") || ++answers > 1)
                return relay(origin, request);
            if (arrives)
                relay(origin, request);
            holds.wait(true);
            return std::nullopt;
        });
        Desk desk("sqlite", proxy.url());
        desk.gatePayment();
        const QString id = desk.reachGate();
        const auto approve = desk.cli.start({"approve", "prod/" + id, "--reason", "Fine"});
        if (waitUntil([&] { return answers > 0; }, "the answer") && isKilled)
            approve->kill();
        holds = false;
        holds.notify_all();
        desk.cli.finish(*approve);
        if (arrives)
            desk.n8n.waitForEnd(id);
        desk.cli.run({"sync"});
        QCOMPARE(desk.cli.state(id), arrives ? "resolved" : "outcome_unknown");
        QCOMPARE(desk.decide("approve", id), 3);
        QCOMPARE(answers.load(), 1);
        if (!arrives) {
            QCOMPARE(desk.decide("confirm-not-sent", id), 0);
            QCOMPARE(desk.decide("approve", id), 0);
        }
        QCOMPARE(desk.service.count("/pay"), 1);
    }

    void aMissingSecretSendsNothing()
    {
        Desk desk;
        desk.gatePayment();
        const QString id = desk.reachGate();
        qputenv("MOVED_GATE_SECRET", keptSecrets());
        init();
        QCOMPARE(desk.decide("approve", id), 1);
        QVERIFY(desk.cli.printed.contains("belay-cli gate secret"));
        QCOMPARE(desk.cli.state(id), "awaiting_approval");
        QCOMPARE(desk.cli.run({"gate", "secret", "prod", "--env", "MOVED_GATE_SECRET"}), 0);
        QCOMPARE(desk.decide("approve", id), 0);
        QCOMPARE(desk.service.count("/pay"), 1);
    }

    void onlyALoneApproverApprovesTheirOwnRequest()
    {
        if (!TestDatabase::has("postgresql"))
            return;
        Desk desk("postgresql");
        desk.workflow = desk.n8n.publish(payment(desk.service));
        desk.service.script("/pay", {{.status = 429}, {.status = 429}, {}});
        const QString id = desk.n8n.run(desk.workflow).id;
        QCOMPARE(desk.cli.cases(desk.workflow), QStringList{id});
        QCOMPARE(desk.cli.run({"tier", "set", "prod/" + desk.workflow.id, "L1"}), 0);
        Cli lead(desk.database.locationAs("lead"));
        Cli peer(desk.database.locationAs("peer"));
        const auto appoint = [&](const QString& person, domain::Role role) {
            QVERIFY(store::Store::open(desk.database.location()).value()->write([&](store::Db& db) {
                store::savePerson(db, {desk.database.roleOf(person), role});
            }));
        };
        const QStringList replay = {"replay", "prod/" + id};
        const QStringList approve = {"approve", "prod/" + id, "--reason", "Fine"};
        appoint("lead", domain::Role::Admin);
        appoint("peer", domain::Role::Operator);
        QCOMPARE(peer.run({"gate", "add", "prod/" + desk.workflow.id, "Pay", "--yes"}), 3);
        QCOMPARE(lead.run(replay), 3);
        QCOMPARE(peer.run(approve), 3);
        QCOMPARE(lead.run(approve), 1);
        QVERIFY(toJson(lead.show(id)["history"]).contains("approved their own request"));

        appoint("peer", domain::Role::Approver);
        QCOMPARE(lead.run(replay), 3);
        QCOMPARE(lead.run(approve), 3);
        QCOMPARE(desk.service.count("/pay"), 2);
        QCOMPARE(peer.run(approve), 0);
        QCOMPARE(desk.service.count("/pay"), 3);
    }

    void anExpiredGateTakesTheOtherBranch()
    {
        QVERIFY(m_expiring);
        const std::unique_ptr<Desk> desk = std::move(m_expiring);
        desk->cli.run({"sync"});
        QCOMPARE(desk->n8n.waitForEnd(m_expiringId).status, "success");
        desk->cli.run({"sync"});
        QCOMPARE(desk->cli.state(m_expiringId), "rejected");
        QCOMPARE(desk->service.count("/pay"), 0);
    }
};

QTEST_GUILESS_MAIN(TestGates)
#include "tst_gates.moc"
