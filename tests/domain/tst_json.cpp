#include "models/domain/json.h"

#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;

class TestJson : public QObject {
    Q_OBJECT

private slots:
    void keepsOrderAndValues()
    {
        const std::string text = R"({"z":[1,-2,2.5,true,null,{}],"a":{"b":"é😀"},"big":9007199254740993})";
        QCOMPARE(json::dump(json::parse("\xEF\xBB\xBF" + text).value()), text);
    }

    void repairsLoneSurrogates()
    {
        const auto parsed = json::parse(R"(["a\ud83d","\ud83d\ude00","\ude00","\\ud83d"])");
        QCOMPARE(json::dump(parsed.value()), R"(["a�","😀","�","\\ud83d"])");
    }

    void cutsDeepNestingAndKeepsTheRest()
    {
        const std::string deep = std::string(100000, '[') + R"({"k":1})" + std::string(100000, ']');
        const Json parsed = json::parse(R"({"deep":)" + deep + R"(,"after":7})").value();
        QCOMPARE(json::integer(json::at(parsed, "after")), 7);
        QVERIFY(json::dump(parsed).find("left out: nested") != std::string::npos);
    }

    void namesThePlaceOfAnErrorWithoutQuotingIt()
    {
        QCOMPARE(json::parse("{\n \"a\": hunter2}").error().message, "not valid JSON at line 2, column 7");
        QCOMPARE(json::parse("{\"a\": \"hunter2").error().message, "not valid JSON: it ends too early");
        QCOMPARE(json::parse("").error().message, "not JSON: it is empty");
    }

    void readsOddShapesAsEmpty()
    {
        const Json value = json::parse(R"({"a":{"id":"42"},"n":1e300})").value();
        QCOMPARE(json::integer(json::at(value, "a", "id")), 42);
        QVERIFY(json::at(value, "a", "id", "deeper").is_null());
        QVERIFY(json::elements(value).empty());
        QCOMPARE(json::integer(json::at(value, "n")), 0);
    }
};

QTEST_APPLESS_MAIN(TestJson)
#include "tst_json.moc"
