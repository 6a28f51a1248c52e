#include "models/engine/channels/deliver.h"
#include "models/notify/wording.h"
#include "tests/support/channelserver.h"
#include "tests/support/mailserver.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QRegularExpression>

#include <future>

using namespace belay;
using namespace belay::testing;
using namespace std::chrono_literals;
using domain::ChannelType;
using domain::Redacted;
using engine::deliver;
using notify::Delivery;
using notify::Message;
using Mood = ChannelServer::Mood;
using Outcome = Delivery::Outcome;

namespace {

const QString hostile = "@all <!channel> <at user_id=\"all\">x</at> <@U1> [a](http://evil.example) www.evil.example "
                        "</Say><Dial> & 汉字\r\nBcc: x@evil.example";

Redacted text(const QString& words)
{
    return Redacted().derive([&](const QString&) { return words; });
}

Message failure()
{
    return {.id = "m1",
            .incident = "cause-7",
            .tier = domain::Tier::L1,
            .workflow = text("Orders"),
            .node = text("Charge card"),
            .errorClass = "rate_limit",
            .advice = text("Wait, then replay"),
            .error = text("Too many requests"),
            .input = text("amount: 12"),
            .execution = "prod/1234",
            .at = QDateTime({2027, 1, 4}, {17, 40, 12}).toMSecsSinceEpoch(),
            .cost = "$0.42",
            .owner = "payments",
            .count = 500,
            .n8nLink = "https://n8n.example.com/workflow/w/executions/1234?a=1&b=2",
            .belayLink = "belay://case/prod/1234"};
}

Message filledWith(const QString& words, size_t lineCount)
{
    Message message = failure();
    message.workflow = message.node = message.title = message.advice = message.error = message.input = text(words);
    message.lines.assign(lineCount, text(words));
    return message;
}

store::Channel channelTo(const ChannelServer& server)
{
    return {.type = domain::fromName<ChannelType>(server.options().front()).value_or(ChannelType{}),
            .settings = server.settings(),
            .secretReferences = server.secretReferences()};
}

store::Channel mailTo(const MailServer& server, const QString& to)
{
    qputenv("MAIL_PASSWORD", server.password.toUtf8());
    return {.type = ChannelType::Email,
            .settings = {{"server", server.url},
                         {"from", "belay@example.com"},
                         {"to", to},
                         {"user", "belay"},
                         {"ca", server.certificate()}},
            .secretReferences = {{"password", "env:MAIL_PASSWORD"}}};
}

ChannelServer::Received sent(const QString& type, const Message& message, const domain::ChannelValues& settings = {})
{
    const ChannelServer server(type);
    store::Channel channel = channelTo(server);
    channel.settings.insert(settings);
    const Delivery delivery = deliver(channel, message);
    if (delivery.isDelivered() && server.received().size() == 1)
        return server.received().front();
    failTest(type + ": " + delivery.error);
    return {};
}

QString bodyOf(const QString& type, const Message& message, const domain::ChannelValues& settings = {})
{
    return QString::fromUtf8(toJson(sent(type, message, settings).body));
}

/// The first thing of which a client would make a mention, a tag or a link.
QString liveIn(QString shown)
{
    static const QRegularExpression live(R"([@<>\r]|\w://|\w\.[a-z]{2}|\d+\.\d+\.\d+\.\d+|\nBcc)");
    shown.remove("https://n8n.example.com").remove("belay://case");
    return live.match(shown).captured();
}

void addTypes()
{
    QTest::addColumn<QString>("type");
    for (const ChannelType type : domain::allOf<ChannelType>()) {
        if (type != ChannelType::Desktop && type != ChannelType::Email)
            QTest::newRow(qPrintable(nameOf(type))) << nameOf(type);
    }
}

} // namespace

class TestChannels : public QObject {
    Q_OBJECT

private slots:
    void saysWhatBrokeFirst()
    {
        Message message = failure();
        const QString zone = QDateTime::fromMSecsSinceEpoch(message.at).timeZoneAbbreviation();
        QCOMPARE(sent("wecom", message).text,
                 "Orders › Charge card\nL1 · Failed · rate_limit · 500 failures\nWhat to do: Wait, then replay\n"
                 "Error: Too many requests\nInput: amount: 12\nExecution: prod/1234\nTime: 2027-01-04 17:40:12 " +
                     zone + "\nCost: $0.42\nOwner: payments\nn8n: " + message.n8nLink +
                     "\nBelay: " + message.belayLink);
        message.isDrill = message.isUrgent = true;
        message.lines = {text("one"), text("two")};
        message.mentions = QStringList{"U1"};
        QCOMPARE(bodyOf("webhook", *notify::messageFromJson(toJson(message))), bodyOf("webhook", message));
        QCOMPARE(headline(message), "[Drill] Orders › Charge card");
        QVERIFY(details(message, 150).startsWith("Urgent · L1") && details(message, 150).size() <= 150);
    }

    void deliversInertText_data() { addTypes(); }
    void deliversInertText()
    {
        QFETCH(QString, type);
        Message message = filledWith(hostile, 1);
        message.isDrill = true;
        QString shown = sent(type, message).text;
        QVERIFY2(shown.startsWith("[Drill] ＠all"), qPrintable(shown));
        QVERIFY(type == "twilio" || (shown.contains(message.n8nLink) && shown.contains(message.belayLink)));
        QVERIFY(type == "twilio" || shown.contains("& 汉字 Bcc"));
        if (type == "slack")
            shown = shown.section('\n', 0, -2);
        QCOMPARE(liveIn(shown), "");
    }

    void keepsToTheSize_data() { addTypes(); }
    void keepsToTheSize()
    {
        QFETCH(QString, type);
        for (const char* filler : {"汉", "😀", "&", "\"", "\\"}) {
            Message message = filledWith(QString(filler).repeated(30'000), 300);
            const QString head = "Head: " + QString(64, 'a');
            message.lines.push_back(text(head));
            const QString shown = sent(type, message).text;
            QVERIFY(shown.startsWith(filler) && !shown.contains(QChar::ReplacementCharacter));
            QVERIFY(type == "twilio" || (shown.contains(message.n8nLink) && shown.contains(message.belayLink)));
            QVERIFY(type == "twilio" || shown.contains("prod/1234"));
            message.workflow = message.node = message.advice = message.error = message.input = {};
            QVERIFY(type == "twilio" || sent(type, message).text.contains(head));
        }
    }

    void readsEachKindOfFailure_data() { addTypes(); }
    void readsEachKindOfFailure()
    {
        QFETCH(QString, type);
        ChannelServer server(type);
        const std::pair<Mood, Outcome> expected[] = {
            {Mood::Refusing, Outcome::Refused},
            {Mood::Throttling, Outcome::Later},
            {Mood::Down, Outcome::Later},
            {Mood::Redirecting, Outcome::Refused},
            {Mood::Dropping, Outcome::Unknown},
            {Mood::Garbled, type == "webhook" ? Outcome::Delivered : Outcome::Unknown}};
        int count = 0;
        for (const auto& [mood, outcome] : expected) {
            server.setMood(mood);
            const Delivery delivery = deliver(channelTo(server), failure());
            QVERIFY2(delivery.outcome == outcome, qPrintable(delivery.error));
            QCOMPARE(delivery.error.isEmpty(), delivery.isDelivered());
            QCOMPARE(delivery.retryAfter >= 7s, mood == Mood::Throttling);
            QCOMPARE(server.requestCount(), ++count);
            const QString login = QString::fromLatin1(("ACtest:" + server.token).toLatin1().toBase64()).left(16);
            QVERIFY2(!delivery.error.contains(server.token) && !delivery.error.contains(login),
                     qPrintable(delivery.error));
        }
    }

    void statesTheRateThatTheServiceAllows_data() { addTypes(); }
    void statesTheRateThatTheServiceAllows()
    {
        QFETCH(QString, type);
        ChannelServer server(type);
        server.setMood(Mood::Strict);
        const store::Channel channel = channelTo(server);
        const std::vector<domain::RateLimit>& limits = channel.traits().rateLimits;
        const int burst = limits.empty() ? 150 : limits.front().messages;
        for (int i = 0; i < burst; ++i)
            QCOMPARE(deliver(channel, failure()).error, "");
        // A slow machine may let a second go by.
        if (!limits.empty() && limits.front().per > 1s)
            QCOMPARE(deliver(channel, failure()).outcome, Outcome::Later);
    }

    void isRefusedWithAWrongSignature()
    {
        qputenv("OTHER_SECRET", "other");
        for (const char* type : {"dingtalk", "feishu", "webhook"}) {
            const ChannelServer server(type);
            store::Channel channel = channelTo(server);
            channel.secretReferences["secret"] = "env:OTHER_SECRET";
            QCOMPARE(deliver(channel, failure()).outcome, Outcome::Refused);
            channel.secretReferences.remove("secret");
            QCOMPARE(deliver(channel, failure()).outcome, Outcome::Refused);
            channel.secretReferences["secret"] = "env:UNSET_SECRET";
            QCOMPARE(deliver(channel, failure()).outcome, Outcome::Later);
            QCOMPARE(server.requestCount(), 2);
        }
    }

    void findsAnErrorInsideAWebhooksAnswer()
    {
        const store::Channel channel{.secretReferences = {{"url", "env:HOOK"}}};
        for (const QByteArray body : {"{\"ok\":false}", "{\"errcode\":7}", "{\"ok\":true}"}) {
            const LoopbackServer server([&](const Request&) { return Reply{200, body}; });
            qputenv("HOOK", server.url().toUtf8());
            QCOMPARE(deliver(channel, failure()).isDelivered(), body.contains("true"));
        }
        // Its last server has gone.
        QCOMPARE(deliver(channel, failure()).outcome, Outcome::Later);
    }

    void mentionsOnlyPeople()
    {
        const auto naming = [](const QString& type, const QStringList& handles) {
            Message message = failure();
            message.mentions = handles + QStringList{"all", "@all", "!channel", "x\"><at user_id=\"all"};
            return bodyOf(type, message);
        };
        QString body = naming("dingtalk", {"13800000000", "lead"});
        QVERIFY(body.contains("{\"atMobiles\":[\"13800000000\"],\"atUserIds\":[\"lead\"],\"isAtAll\":false}"));
        QVERIFY(body.contains("\\n@13800000000 @lead\""));
        body = naming("wecom", {"13800000000", "lead"});
        QVERIFY(body.contains("\"mentioned_list\":[\"lead\"],\"mentioned_mobile_list\":[\"13800000000\"]"));
        body = naming("feishu", {"ou_1"});
        QVERIFY(body.contains("<at user_id=\\\"ou_1\\\">") && body.count("<at") == 1);
        QVERIFY(naming("slack", {"U012", "S345"}).contains("|Open in Belay>  <@U012>  <!subteam^S345>\""));
        body = naming("telegram", {"@lead", "42"});
        QVERIFY(body.contains("\\n@lead") && body.contains("tg://user?id=42"));
        QVERIFY(naming("twilio", {"+15005550009"}).contains("\"To\":\"+15005550009\""));
        QVERIFY(naming("twilio", {}).contains("\"To\":\"+15005550001\""));
        QCOMPARE(naming("notion", {QString(32, 'a')}).count("\"type\":\"mention\""), 1);
        QVERIFY(bodyOf("dingtalk", failure(), {{"keyword", "告警"}}).contains("告警"));
        QVERIFY(!sent("telegram", filledWith("/ban", 0)).text.contains("/ban"));
    }

    void resolvesThePageThatItOpened()
    {
        const QJsonObject trigger = sent("pagerduty", failure()).body;
        const QJsonObject resolve =
            sent("pagerduty", {.kind = notify::Kind::Recovered, .id = "m2", .incident = "cause-7"}).body;
        QCOMPARE(trigger["payload"]["severity"], "critical");
        QCOMPARE(resolve["event_action"], "resolve");
        QCOMPARE(resolve["dedup_key"], trigger["dedup_key"]);
        QVERIFY(sent("pagerduty", {.id = "m3"}).body["dedup_key"] != trigger["dedup_key"]);
    }

    void marksAnUrgentTicket()
    {
        Message message = failure();
        for (const bool isUrgent : {false, true}) {
            message.isUrgent = isUrgent;
            const auto [body, shown] = sent("notion", message, {{"urgent-property", "Urgent"}});
            QCOMPARE(body["properties"]["Urgent"]["checkbox"], isUrgent);
            QCOMPARE(shown.startsWith("[Urgent] Orders"), isUrgent);
        }
    }

    void leavesNothingLiveInAnyText()
    {
        const QStringList pieces{"http", ":", "/",  "//", ".", "com",    "@",      "<",      ">",          "\n",
                                 "10",   "a", "汉", "😀",  " ", "\u200B", "\u202E", "\u0301", QChar(0xD83D)};
        QRandomGenerator random(6);
        for (int round = 0; round < 3000; ++round) {
            QString words;
            for (int i = random.bounded(14); i >= 0; --i)
                words += pieces[random.bounded(pieces.size())];
            const int length = 1 + random.bounded(30);
            const QString shown = notify::inert(notify::cutTo(words, length));
            QVERIFY2(liveIn(shown).isEmpty() && !shown.contains('\n') && !shown.contains(u'\u202E'), qPrintable(shown));
            QVERIFY(shown.size() <= length && shown.isValidUtf16());
        }
        QCOMPARE(notify::inert("Paid 12.50 at 17:40. می‌شود"), "Paid 12.50 at 17:40. می‌شود");
        QCOMPARE(liveIn(notify::inert("10.0.0.1 and 1.2.3.4.5.6.7.8")), "");
        QCOMPARE(notify::linksOf({.n8nLink = "javascript:x", .belayLink = "belay://case/a b/<@all>"}).lines(),
                 "\nBelay: belay://case/a%20b/%3C%40all%3E");
    }

    void mailsOverTls_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::newRow("starttls") << "starttls";
        QTest::newRow("tls") << "tls";
    }
    void mailsOverTls()
    {
        QFETCH(QString, mode);
        if (!MailServer::isInstalled())
            return;
        MailServer server(mode);
        store::Channel channel = mailTo(server, "ops@example.com, gone@example.com");
        channel.settings.remove("ca");
        QVERIFY(deliver(channel, failure()).error.contains("not trusted"));

        channel = mailTo(server, "ops@example.com； gone@example.com");
        Message message = filledWith("汉😀 " + hostile, 100);
        message.mentions = QStringList{"lead@example.com", "x@example.com\r\nBcc: y@example.com"};
        QCOMPARE(deliver(channel, message).error, "");
        const QJsonObject mail = server.nextMail();
        QCOMPARE(server.loginCount, 1);
        QCOMPARE(mail["to"].toArray(), (QJsonArray{"ops@example.com", "lead@example.com"}));
        QCOMPARE(mail["defects"], 0);
        QCOMPARE(mail["headers"].toObject().size(), 10);
        QCOMPARE(mail["headers"]["Subject"].toString(), headline(message) + " · " + statusLine(message));
        QVERIFY(mail["text"].toString().contains(message.belayLink));
        QCOMPARE(liveIn(mail["text"].toString().replace("\r\n", "\n")), "");

        QVERIFY(deliver(mailTo(server, "gone@example.com"), failure()).error.contains("No such user"));
        QCOMPARE(deliver(mailTo(server, "full@example.com"), failure()).outcome, Outcome::Later);
        QCOMPARE(deliver(mailTo(server, "spam@example.com"), failure()).outcome, Outcome::Refused);
        qputenv("MAIL_PASSWORD", "mistyped");
        const Delivery denied = deliver(channel, message);
        QCOMPARE(denied.outcome, Outcome::Refused);
        QCOMPARE(denied.error, "The mail server answered: 535 5.7.8 … is wrong");
    }

    void sendsNoPasswordInClear()
    {
        if (!MailServer::isInstalled())
            return;
        MailServer server("clear");
        store::Channel channel = mailTo(server, "first@example.com");
        QVERIFY(deliver(channel, failure()).error.contains("no TLS"));
        channel = mailTo(server, "second@example.com");
        channel.settings.remove("user");
        channel.secretReferences.clear();
        QCOMPARE(deliver(channel, failure()).error, "");
        QCOMPARE(server.nextMail()["to"][0], "second@example.com");
        QCOMPARE(server.loginCount, 0);
    }

    /// Neither server would ever answer in time, so each result shows that the send was ended.
    void givesUpOnSilence()
    {
        if (!MailServer::isInstalled())
            return;
        ChannelServer server("slack");
        server.setMood(Mood::Hanging);
        const MailServer mailServer("starttls");
        const auto start = [](const store::Channel& channel, const std::stop_token& stop = {}) {
            return std::async(std::launch::async, deliver, channel, failure(), stop);
        };
        const store::Channel silent = mailTo(mailServer, "silent@example.com");
        const store::Channel lingering = mailTo(mailServer, "lingering@example.com");
        std::stop_source stop;
        std::future<Delivery> sends[] = {start(channelTo(server)), start(silent), start(lingering),
                                         start(channelTo(server), stop.get_token())};
        waitUntil([&] { return server.requestCount() == 2; }, "the requests");
        stop.request_stop();
        QCOMPARE(sends[3].get().error, "The send was stopped. The message may have arrived.");
        QCOMPARE(sends[0].get().error, "The server did not answer in time. The message may have arrived.");
        QCOMPARE(sends[1].get().error, "The server did not answer in time. The message may have arrived.");
        QCOMPARE(sends[2].wait_for(30s), std::future_status::ready);
        QCOMPARE(sends[2].get().error, "");
    }
};

QTEST_GUILESS_MAIN(TestChannels)
#include "tst_channels.moc"
