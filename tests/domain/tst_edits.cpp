#include "models/domain/edit/diff.h"
#include "models/domain/edit/edit.h"
#include "models/domain/edit/recipe.h"
#include "models/domain/edit/references.h"
#include "models/domain/redact/mask.h"
#include "models/domain/rules.h"

#include <QRandomGenerator>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;

namespace {

/// Single quotes stand for double ones, and backticks for single ones.
Json parsed(QString text)
{
    return json::parse(text.replace('\'', '"').replace('`', '\'').toStdString()).value();
}

Json redacted(const Json& document)
{
    static const Rules rules = Rules::create({}).value();
    return Redaction(rules.redactor).redact(document).value();
}

/// What goes out when `change` is made to the redacted document; null where that is refused.
Json sent(const Json& original, const std::function<void(Json&)>& change, const RecipeRules& rules = {})
{
    const Json shown = redacted(original);
    Json typed = shown;
    change(typed);
    return recipeFor(original, shown, typed, rules)
        .map([&](const Json& recipe) { return cook(recipe, original); })
        .value_or(Json());
}

auto replacing(const char* pointer, const QString& before, const QString& after)
{
    return [=](Json& typed) {
        Json& value = typed[Json::json_pointer(pointer)];
        value = json::from(json::text(value).replace(before, after));
    };
}

Json randomValue(QRandomGenerator& random, int depth)
{
    static const char* const texts[] = {"", "plain", "=1+1", "{{ x }}", "名前 😀", "a/b~c", "12"};
    static const char* const keys[] = {"a", "b", "c/d", "~", "", "password", "note"};
    Json value;
    switch (random.bounded(depth > 0 ? 7 : 4)) {
    case 0:
        return random.bounded(2) == 0 ? Json(random.generate64() >> 11) : Json(random.bounded(2) == 0);
    case 1:
        return "Bearer " + QString::number(random.generate64(), 36).repeated(2).toStdString();
    case 2:
    case 3:
        return texts[random.bounded(7)];
    case 4:
        value = Json::array();
        for (int count = random.bounded(4); count > 0; --count)
            value.push_back(randomValue(random, depth - 1));
        return value;
    default:
        value = Json::object();
        for (int count = random.bounded(5); count > 0; --count)
            value[keys[random.bounded(7)]] = randomValue(random, depth - 1);
        return value;
    }
}

} // namespace

class TestEdits : public QObject {
    Q_OBJECT

private slots:
    void masksGoOutAsWhatTheyHid()
    {
        const Json two =
            parsed("{'url': 'https://a.example/v1?token=tok9Xq2Lm7Pw41&page=1&access_token=ZZk83hs7Qw0p2n'}");
        QCOMPARE(countMasks(redacted(two)), 2);
        QCOMPARE(sent(two, replacing("/url", "page=1", "page=😀2")),
                 parsed("{'url': 'https://a.example/v1?token=tok9Xq2Lm7Pw41&page=😀2&access_token=ZZk83hs7Qw0p2n'}"));

        const Json number = {{"body", "{\"card\": 4242424242424242, \"amount\": 1}"}};
        QCOMPARE(sent(number, replacing("/body", ": 1}", ": 2}")),
                 Json({{"body", "{\"card\": 4242424242424242, \"amount\": 2}"}}));
    }

    void aMaskThatCouldBeSeveralThingsIsRefused()
    {
        const Json two = parsed("{'a': 'token=tok9Xq2Lm7Pw41 token=ZZk83hs7Qw0p2n', 'b': ''}");
        QCOMPARE(sent(two, [](Json& typed) { typed["a"] = json::from(json::text(typed["a"]).section(" token", 1)); }),
                 Json());
        QCOMPARE(sent(two, [](Json& typed) { typed["b"] = typed["a"]; }), Json());

        const Json items =
            parsed("[{'to': 'x', 'password': 'first-secret'}, {'to': 'y', 'password': 'second-secret'}]");
        QCOMPARE(sent(items, [](Json& typed) { std::swap(typed[0], typed[1]); }), Json());
        QCOMPARE(sent(items, [](Json& typed) { typed.erase(0); }), Json::array({items[1]}));
        const Json alike = parsed("[{'password': 'first-secret'}, {'password': 'second-secret'}]");
        QCOMPARE(sent(alike, [](Json& typed) { typed.erase(0); }), Json());
        QCOMPARE(sent(alike, [](Json& typed) { typed[0] = removal(); }), Json::array({alike[1]}));
    }

    void typedTextStaysText()
    {
        const Json node = parsed("{'text': 'a', 'query': 'SELECT {{ $json.id }}'}");
        const auto typing = [](const char* text) { return [=](Json& typed) { typed["text"] = text; }; };
        QCOMPARE(json::text(sent(node, typing("=1+1"), {true})["text"]), "={{ '=1+1' }}");
        QCOMPARE(json::text(sent(node, typing("={{ 1 }}"), {true})["text"]).count("{{"), 1);
        QCOMPARE(json::text(sent(node, typing("={{ 1 }}"), {true, false, {"/text"}})["text"]), "={{ 1 }}");
        QCOMPARE(sent(node, typing("{{ 1 }}"), {true, true}), Json());
        QVERIFY(sent(node, replacing("/query", "SELECT", "SELECT 1,"), {true, true}).is_object());
    }

    void refusesWhatIsWrongWhateverTheRun_data()
    {
        QTest::addColumn<QString>("pointer");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no slash") << "url"
                                  << "1"
                                  << "JSON Pointer";
        QTest::newRow("bad escape") << "/a~b"
                                    << "1"
                                    << "JSON Pointer";
        QTest::newRow("bare text") << "/url"
                                   << "https"
                                   << "double quotes";
        QTest::newRow("rounded") << "/id"
                                 << "[1, -9007199254740993]"
                                 << "round";
        QTest::newRow("far too big") << "/id"
                                     << "123456789012345678901234567890"
                                     << "round";
        QTest::newRow("too deep") << "/id" << QString(200, '[') + QString(200, ']') << "too deep";
        QTest::newRow("too long") << "/id" << '"' + QString(maxEditLength, 'a') + '"' << "longer than";
        QTest::newRow("exact") << "/id"
                               << "[9007199254740992, 0.12345678901234567, \"9007199254740993\"]"
                               << "";
    }
    void refusesWhatIsWrongWhateverTheRun()
    {
        QFETCH(QString, pointer);
        QFETCH(QString, value);
        QFETCH(QString, cause);
        const Result<> checked = checkEdit({{EditStep::Kind::Set, "Send", pointer, value}});
        QCOMPARE(checked.has_value(), cause.isEmpty());
        QVERIFY(checked || checked.error().message.contains(cause));
    }

    void followsReferencesToANode()
    {
        Json node = parsed("{'a': '={{ $(`Pay`).item.json.x + $node.Pay.json.y + $( `Payroll` ).first().json.z }}', "
                           "'jsCode': 'return $items(`Pay`, 0)', 'text': 'Ask $(`Pay`)'}");
        const References found = referencesIn(node);
        QVERIFY(found.nodes == std::set<QString>({"Pay", "Payroll"}) && found.traced == std::set<QString>({"Pay"}) &&
                !found.isComputed);
        renameReferences(node, "Pay", "It's");
        QCOMPARE(json::text(node["a"]),
                 "={{ $('It\\'s').item.json.x + $node[\"It's\"].json.y + $( 'Payroll' ).first().json.z }}");
        QCOMPARE(json::text(node["jsCode"]), "return $items('It\\'s', 0)");
        QCOMPARE(json::text(node["text"]), "Ask $('Pay')");
        QVERIFY(referencesIn(node).nodes.contains("It's"));
        for (const char* plain : {"={{ {...$('Pay').first().json} }}", "={{ $item(0).$node['Pay'].json }}"})
            QVERIFY2(referencesIn({{"a", plain}}).nodes == std::set<QString>({"Pay"}), plain);
        for (const char* computed : {"={{ $node?.Pay }}", "={{ $($json.name).item }}", "={{ $('P' + 'ay') }}",
                                     "={{ $(`${a}`) }}", "={{ $node[name] }}"})
            QVERIFY2(referencesIn({{"a", computed}}).isComputed, computed);
    }

    void aChangeOfOneValueLeavesAllOthers()
    {
        for (quint32 seed = 0; seed < 400; ++seed) {
            QRandomGenerator random(seed);
            const Json original = {{"top", randomValue(random, 4)}, {"password", "known-secret"}};
            const Json leaves = original.flatten();
            const Json::json_pointer place(
                json::members(leaves)[random.bounded(static_cast<quint32>(leaves.size()))].first);
            Json expected = original;
            expected[place] = "typed";

            const Json shown = redacted(original);
            Json typed = shown;
            typed[place] = "typed";
            const Json recipe = recipeFor(original, shown, typed, {}).value();
            QVERIFY2(cook(recipe, original) == expected, qPrintable(QString::number(seed)));
            QVERIFY(!jsonText(recipe).contains("Bearer") && !jsonText(recipe).contains("known-secret"));

            const Edit steps = stepsBetween("Send", shown, typed);
            QCOMPARE(editFromText(toText(steps)),
                     Edit({{EditStep::Kind::Set, "Send", QString::fromStdString(place.to_string()), "\"typed\""}}));
        }
    }
};

QTEST_GUILESS_MAIN(TestEdits)
#include "tst_edits.moc"
