#include "models/domain/redact/mask.h"
#include "models/domain/ruletable.h"
#include "tests/domain/redact/examples.h"
#include "tests/domain/redact/fixtures.h"

#include <QTest>
#include <QUrl>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;
using namespace belay::test;

namespace {

/// Lets JSON be written without escapes.
Json parsed(QString text)
{
    return json::parse(text.replace('\'', '"').toStdString()).value();
}

QString dumped(const Json& document)
{
    return QString::fromStdString(json::dump(document));
}

Json redactedTree(const Json& document)
{
    return Redaction(builtInRedactor()).redact(document).value();
}

QString withoutLabels(QString text)
{
    QList<MaskSpan> masks = findMasks(text);
    std::reverse(masks.begin(), masks.end());
    for (const MaskSpan& mask : masks)
        text.replace(mask.start, mask.length, "█");
    return text;
}

QString unmarked(QString example)
{
    return example.remove("⟦").remove("⟧");
}

/// The brackets and commas of a document.
QString shapeOf(const Json& value)
{
    if (!value.is_structured())
        return {};
    QString shape = value.is_array() ? "[" : "{";
    for (const Json& child : value)
        shape += shapeOf(child) + ',';
    return shape + ')';
}

template <size_t Size>
QString anyOf(const char* const (&texts)[Size], QRandomGenerator& random)
{
    return filled(texts[random.bounded(static_cast<int>(Size))], random);
}

/// Buries a value under a few random layers of nesting and encoding.
Json buried(Json value, QRandomGenerator& random)
{
    for (int layers = random.bounded(5); layers > 0; --layers) {
        const std::string text = value.dump(-1, ' ', random.bounded(2) == 0);
        const Json wrapped[] = {Json::array({1, value}),
                                {{"body", value}, {"note", json::from(anyOf(harmlessExamples, random))}},
                                "400 - " + text,
                                "q=" + QByteArray::fromStdString(text).toPercentEncoding().toStdString()};
        value = wrapped[random.bounded(4)];
    }
    return value;
}

Json failedExecution(int items)
{
    QRandomGenerator random(5);
    Json rows = Json::array();
    for (int i = 0; i < items; ++i)
        rows.push_back(parsed(filled("{'json': {'orderId': 'ORD-<d7>', 'email': 'buyer<d4>@example.com', 'total': <d4>,"
                                     "'createdAt': '2026-01-03T15:04:05.123Z', 'note': 'Leave it at the front desk'},"
                                     "'pairedItem': {'item': 0}}",
                                     random)));
    Json body = parsed(filled("{'resumeToken': '<h64>', 'headers': {'authorization': 'Bearer <r40>'}}", random));
    body["runData"]["Fetch"] = rows;
    return body;
}

} // namespace

class TestRedaction : public QObject {
    Q_OBJECT

private slots:
    void masksTheSecretAndNothingElse()
    {
        static const QRegularExpression marked("⟦[^⟧]*⟧");
        QRandomGenerator random(1);
        for (int round = 0; round < 10; ++round) {
            for (const char* example : secretExamples) {
                QString text = filled(example, random);
                const QString once = redacted(unmarked(text));
                QCOMPARE(withoutLabels(once), text.replace(marked, "█"));
                QCOMPARE(redacted(once), once);
            }
        }
    }

    void keepsWhatIsHarmless()
    {
        QRandomGenerator random(2);
        for (int round = 0; round < 10; ++round) {
            for (const char* example : harmlessExamples) {
                const QString text = filled(example, random);
                QCOMPARE(redacted(text), text);
                if (const auto document = json::parse(text.toStdString()))
                    QCOMPARE(dumped(redactedTree(*document)), dumped(*document));
            }
        }
    }

    void checksDigits()
    {
        for (const char* specimen : checkedNumbers) {
            QString number = specimen;
            QVERIFY2(withoutLabels(redacted(number)) == "█", specimen);
            QChar& digit = number[number.lastIndexOf(QRegularExpression("\\d"))];
            digit = QChar('0' + (digit.digitValue() + 1) % 10);
            QCOMPARE(redacted(number), number);
        }
    }

    void hintsOnlyWhereHarmless()
    {
        QCOMPARE(redacted("4242424242424242 of ops@supplier.example"),
                 "[masked: card …4242] of [masked: e-mail …@supplier.example]");
        QCOMPARE(redacted("password=My@pass.word"), "password=[masked: password]");
    }

    void findsAndCountsMasks()
    {
        const QList<MaskSpan> masks = findMasks("😀 [masked: card …4242] [masked: [masked: key]");
        QCOMPARE(masks.size(), 2);
        QCOMPARE(masks[0].start, 3);
        QCOMPARE(masks[0].length, 20);
        QCOMPARE(masks[0].label, "card …4242");
        QCOMPARE(masks[1].start, 33);
        QCOMPARE(countMasks(parsed("{'[masked: a]': ['[masked: b] [masked: c]', 1]}")), 3);
    }

    void masksNumbersAndKeys()
    {
        const Json document = parsed("{'pin':4821,'pan':4.111111111111111e15,'a@example.com':1,'b@example.com':2}");
        QCOMPARE(dumped(redactedTree(document)),
                 dumped(parsed("{'pin':'[masked: code]','pan':'[masked: card …1111]',"
                               "'[masked: e-mail …@example.com]':1,'[masked: e-mail …@example.com] (2)':2}")));
        QCOMPARE(redacted(dumped(parsed("{'pin':4821}"))), dumped(parsed("{'pin':'[masked: code]'}")));
    }

    void masksEchoesInAnyEncoding()
    {
        const QString secret = "tr0ub4dor &/é3";
        Redaction redaction(builtInRedactor());
        redaction.learn({{"password", json::from(secret)}});
        const QString encoded = QString::fromLatin1(QUrl::toPercentEncoding(secret));
        QStringList echoes{secret, encoded, QString(encoded).replace("%20", "+"), "tr0ub4dor &\\/\\u00e93"};
        for (const QString user : {"a:", "ab:", "abc:"})
            echoes << QString::fromLatin1((user + secret).toUtf8().toBase64());
        for (const QString& echo : echoes)
            QCOMPARE(redaction.redact("got " + echo + " back").text(), "got [masked: password] back");
    }

    void learnsThePasswordInBasicCredentials()
    {
        const QString login = QString::fromLatin1(QByteArray("ops:hunter-22").toBase64());
        QCOMPARE(withoutLabels(redacted("hunter-22 was refused\nAuthorization: Basic " + login)),
                 "█ was refused\nAuthorization: Basic █");
    }

    void trivialSecretsHaveNoEchoes()
    {
        for (const QString secret : {"admin", "1234", "postgres", "123456", "00000000"}) {
            const Json result = redactedTree({{"password", json::from(secret)}, {"note", json::from(secret)}});
            QCOMPARE(json::text(result["password"]), "[masked: password]");
            QCOMPARE(json::text(result["note"]), secret);
        }
        QCOMPARE(withoutLabels(dumped(redactedTree(parsed("{'password':'orchid','orchid':'orchids, orchid'}")))),
                 dumped(parsed("{'password':'█','orchid':'orchids, █'}")));
    }

    void nodeNamesAreNoFieldNames()
    {
        const Json body = parsed("{'runData': {'Get token': [{'executionStatus': 'success', 'data': {'main': [[{'json':"
                                 "{'text': 'hello there', 'build': 'a1b2c3d4e5f6a7b8c9d0e1f2'}}]]}}]},"
                                 "'connections': {'Password': {'main': [[{'node': 'Get token', 'type': 'main'}]]}}}");
        QCOMPARE(dumped(redactedTree(body)), dumped(body));
    }

    void findsEchoesOfThousandsOfSecrets()
    {
        QRandomGenerator random(3);
        Json tokens = Json::array();
        QStringList echoes;
        for (int i = 0; i < 3000; ++i) {
            echoes << "shared-start-" + generated(random, 10 + i % 150);
            tokens.push_back({{"access_token", json::from(echoes.last())}});
        }
        Redaction redaction(builtInRedactor());
        redaction.learn(tokens);
        QCOMPARE(withoutLabels(redaction.redact(echoes.join(' ') + ' ').text()), QString("█ ").repeated(3000));
    }

    void masksWhatIsEncodedTooDeeplyToRead()
    {
        QCOMPARE(redacted("%" + QString("25").repeated(40) + "41"), "[masked: deeply encoded text]");
    }

    void plantedSecretsNeverSurvive()
    {
        static constexpr const char* names[] = {"password", "apiKey", "X-Auth-Token", "client_secret", "密码"};
        QRandomGenerator random(4);
        for (int round = 0; round < 300; ++round) {
            const std::string core = filled("<r8>7<r4>", random).toStdString();
            const std::string secret = core + generated(random, random.bounded(3), u"!*&%/+é").toStdString() + 'z';
            const std::string name = anyOf(names, random).toStdString();
            const Json field = round % 2 == 0 ? Json{{name, secret}} : Json{{"name", name}, {"value", secret}};
            const Json document = Json::array({buried("got " + secret + " back", random), buried(field, random)});

            const Json tree = redactedTree(document);
            const Json text = json::parse(redacted(dumped(document)).toStdString()).value();
            for (const Json& result : {tree, text}) {
                QVERIFY2(json::dump(result).find(core) == std::string::npos, json::dump(result).c_str());
                QCOMPARE(shapeOf(result), shapeOf(document));
            }
            QCOMPARE(dumped(redactedTree(tree)), dumped(tree));
        }
    }

    void jsonStaysValidWhateverItsStringsHold()
    {
        QRandomGenerator random(6);
        const auto scrap = [&random] {
            const QString text = unmarked(anyOf(secretExamples, random) + anyOf(secretExamples, random));
            return text.mid(random.bounded(30), random.bounded(120)).toStdString();
        };
        for (int round = 0; round < 1000; ++round) {
            const Json document = Json::array({scrap(), {{scrap(), scrap()}}, scrap()});
            const std::string result = redacted(dumped(document)).toStdString();
            const auto reread = json::parse(result);
            QVERIFY2(reread.has_value(), result.c_str());
            QCOMPARE(shapeOf(*reread), shapeOf(document));
        }
    }

    void appliesUserRules()
    {
        const auto redactor = Redactor::create(parsed(
            "[{'label': 'patient', 'keys': ['patient ref']}, {'label': 'badge', 'pattern': 'badge B-([0-9]+)'},"
            "{'prefixes': ['acme_']}, {'label': 'member', 'format': '77[0-9]{6}', 'check': 'luhn', 'showEnd': true},"
            "{'keep': true, 'keys': ['design token']}, {'keep': true, 'pattern': '.*@alerts[.]example'}]"));
        QVERIFY(redactor.has_value());
        QCOMPARE(
            redactor->redact("patientRef=P7 badge B-12 acme_a1b2c3d4e5f6a7b8 77000008 77000009").text(),
            "patientRef=[masked: patient] badge B-[masked: badge] [masked: secret] [masked: member …0008] 77000009");
        const QString kept = "design_token=blue-500-a1 bot@alerts.example";
        QCOMPARE(redactor->redact(kept).text(), kept);
        QCOMPARE(findMasks(redacted(kept)).size(), 2);
    }

    void namesTheBadRuleAndField()
    {
        const std::pair<QString, QString> mistakes[] = {
            {"{}", "redaction: must be a list"},
            {"[7]", "redaction[0]: a rule is an object"},
            {"[{'label': 'x'}]", "redaction[0]: a rule needs"},
            {"[{'keys': ['a']}, {'kesy': ['a']}]", "redaction[1].kesy: no such field"},
            {"[{'keys': 'a'}]", "redaction[0].keys: must be a list"},
            {"[{'keys': ['12']}]", "redaction[0].keys: each name needs a letter"},
            {"[{'keys': ['a'], 'value': 'b'}]", "redaction[0].value: no such kind"},
            {"[{'keys': ['a'], 'label': 'a]'}]", "redaction[0].label: "},
            {"[{'keys': ['a'], 'keep': false}]", "redaction[0].keep: "},
            {"[{'pattern': '('}]", "redaction[0].pattern: not an RE2 expression"},
            {"[{'pattern': 'a*'}]", "redaction[0].pattern: must not match empty text"},
            {"[{'pattern': 'a', 'check': 'b'}]", "redaction[0].check: no such check"},
            {"[{'prefixes': ['a']}]", "redaction[0].prefixes: each needs 3 to 64 bytes"},
        };
        for (const auto& mistake : mistakes) {
            const auto redactor = Redactor::create(parsed(mistake.first));
            QVERIFY2(!redactor.has_value(), qPrintable(mistake.first));
            QCOMPARE(redactor.error().message.left(mistake.second.size()), mistake.second);
        }
    }

    /// They are compiled on first use, so only this shows that all of them do compile.
    void builtInRulesPassAsUserRules()
    {
        const auto redactor = Redactor::create(builtInTable("redaction"));
        QCOMPARE(redactor ? QString() : redactor.error().message, QString());
    }

    void benchmarkLoadingRules()
    {
        QBENCHMARK
        {
            QVERIFY(Redactor::create(json::null()).has_value());
        }
    }

    void benchmarkTenKilobytes()
    {
        const Json body = failedExecution(55);
        QCOMPARE(countMasks(redactedTree(body)), 57);
        QBENCHMARK
        {
            Redaction redaction(builtInRedactor());
            redaction.learn(body);
            redaction.redact(body);
        }
    }
};

QTEST_GUILESS_MAIN(TestRedaction)
#include "tst_redaction.moc"
