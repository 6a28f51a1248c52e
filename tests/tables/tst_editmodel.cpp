#include "models/domain/edit/diff.h"
#include "models/tables/editmodel.h"
#include "models/tables/textdiff.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;
using tables::EditModel;
using tables::draft::Type;
using Kind = domain::EditStep::Kind;

namespace {

/// JSON with single quotes, which moc can read.
QString asJson(QString text)
{
    return text.replace('\'', '"');
}

engine::Editable::Part partOf(const QString& node, const QString& text)
{
    return {node, std::make_shared<const Json>(json::parse(asJson(text).toStdString()).value())};
}

QModelIndexList rowsUnder(const EditModel& model, const QModelIndex& parent)
{
    QModelIndexList rows{parent};
    for (int row = 0; row < model.rowCount(parent); ++row)
        rows << rowsUnder(model, model.index(row, 0, parent));
    return rows;
}

QModelIndex at(const EditModel& model, const QString& pointer)
{
    for (const QModelIndex& row : rowsUnder(model, model.root())) {
        if (model.pointerOf(row) == pointer)
            return row;
    }
    throw std::runtime_error("There is no row " + pointer.toStdString());
}

QStringList stepsOf(const EditModel& model)
{
    QStringList lines;
    for (const domain::EditStep& step : model.steps().edit)
        lines << QString(nameOf(step.kind) + ' ' + step.pointer + ' ' + step.value).trimmed().replace('"', '\'');
    return lines;
}

/// The fault's message, if any.
QString typeRaw(EditModel& model, const QString& text)
{
    const auto fault = model.setRaw(model.root(), model.rawOf(model.root()), asJson(text));
    return fault ? fault->message : QString();
}

// For the property, an expression is text with a prefix that no other text has.
constexpr std::string_view evaluated = "evaluated ";
const Json gap = "removed here";

Json tagged(Json value)
{
    if (value.is_string() && value.get<std::string>().starts_with('='))
        return std::string(evaluated) + value.get<std::string>();
    for (auto part = value.begin(); value.is_structured() && part != value.end(); ++part)
        *part = tagged(*part);
    return value;
}

Json withoutGaps(Json value)
{
    for (auto part = value.begin(); value.is_structured() && part != value.end();) {
        if (*part == gap) {
            part = value.erase(part);
        } else {
            *part = withoutGaps(*part);
            ++part;
        }
    }
    return value;
}

Json applied(Json document, const domain::Edit& edit)
{
    for (const domain::EditStep& step : edit) {
        Json value = step.kind == Kind::Remove ? gap : json::parse(step.value.toStdString()).value();
        document[Json::json_pointer(step.pointer.toStdString())] =
            step.kind == Kind::SetExpression ? tagged(value) : value;
    }
    return withoutGaps(document);
}

/// The document as the person reads it in the tree.
Json onScreen(const EditModel& model, const QModelIndex& index)
{
    const Type type = model.typeOf(index);
    if (type == Type::Object || type == Type::List) {
        Json container = type == Type::List ? Json::array() : Json::object();
        for (int row = 0; row < model.rowCount(index); ++row) {
            const QModelIndex child = model.index(row, 0, index);
            (type == Type::List ? container[row] : container[child.data().toString().toStdString()]) =
                onScreen(model, child);
        }
        return withoutGaps(container);
    }
    if (type == Type::Text || type == Type::Expression)
        return type == Type::Text ? json::from(model.textOf(index)) : tagged(json::from(model.textOf(index)));
    return type == Type::Removed ? gap : json::parse(model.textOf(index).toStdString()).value_or(Json());
}

template <typename List>
auto anyOf(QRandomGenerator& random, const List& list)
{
    return list[random.bounded(static_cast<int>(std::size(list)))];
}

const QStringList someKeys{"a", "b", "0", "-", "a/b", "~", "名"};
const QStringList someTexts{"", "12", "true", "={{ 1 + 1 }}", "=", "two\nlines", "9007199254740991", "سلام"};

Json anyValue(QRandomGenerator& random, int depth, bool isObject = false)
{
    const int kind = isObject ? 5 : random.bounded(depth > 0 ? 6 : 4);
    if (kind < 4)
        return anyOf(random, std::vector<Json>{json::from(anyOf(random, someTexts)), "=x", 7, 0.5, true, nullptr});
    Json container = kind == 4 ? Json::array() : Json::object();
    for (int count = random.bounded(4); count > 0; --count)
        (kind == 4 ? container.emplace_back() : container[anyOf(random, someKeys).toStdString()]) =
            anyValue(random, depth - 1);
    return container;
}

void editAtRandom(EditModel& model, QRandomGenerator& random)
{
    const QModelIndexList rows = rowsUnder(model, model.root());
    const QModelIndex row = anyOf(random, rows);
    const QList<Type> types = model.typesFor(row);
    const int deed = random.bounded(8);
    if (deed == 0) {
        model.remove({row, anyOf(random, rows)});
    } else if (deed == 1) {
        model.reset({row, anyOf(random, rows)});
    } else if (deed == 2) {
        model.undo();
    } else if (deed < 5 && model.containerFor(row).isValid()) {
        model.add(model.containerFor(row), anyOf(random, someKeys));
    } else if (deed == 5 && !types.isEmpty()) {
        model.setRaw(row, model.rawOf(row), domain::jsonText(anyValue(random, 2)));
    } else if (!types.isEmpty()) {
        model.setType(row, anyOf(random, types));
        if (const Type type = model.typeOf(row); type == Type::Text || type == Type::Expression || type == Type::Number)
            model.setText(row, type == Type::Number ? "-3" : anyOf(random, someTexts));
    }
}

QString textOf(const tables::TextPieces& pieces, bool withChanged, const QString& mark = {})
{
    QString text;
    for (const tables::TextPiece& piece : pieces)
        text += !piece.isChanged ? piece.text : withChanged ? mark + piece.text + mark : QString();
    return text;
}

} // namespace

class TestEditModel : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatWasTouchedMakesAStep()
    {
        EditModel model(partOf({}, "[{'id': 18446744073709551615, 'qty': 'x', 'rate': 0.1}, {'id': 2}, {'id': 3}]"));
        QCOMPARE(model.textOf(at(model, "/0/id")), "18446744073709551615");
        model.setText(at(model, "/0/qty"), "12");
        model.remove({at(model, "/1")});
        model.setText(at(model, "/2/id"), "9007199254740991");
        QCOMPARE(stepsOf(model), QStringList({"set /0/qty '12'", "remove /1", "set /2/id 9007199254740991"}));
        QCOMPARE(at(model, "/1").siblingAtColumn(EditModel::NoteColumn).data(), "dropped");

        model.setType(at(model, "/0/qty"), Type::Number);
        model.reset({at(model, "/1")});
        model.setText(at(model, "/2/id"), "3");
        QCOMPARE(stepsOf(model), QStringList{"set /0/qty 12"});
    }

    void aNumberThatCannotBeSentStaysAsTyped()
    {
        EditModel model(partOf({}, "[{'id': 1}]"));
        for (const QString& typed : QStringList{"9007199254740993", "123456789012345678901234567890", "1,5", "true"}) {
            model.setText(at(model, "/0/id"), typed);
            QCOMPARE(model.textOf(at(model, "/0/id")), typed);
            QVERIFY(model.steps().problem.contains("/0/id"));
        }
        model.setText(at(model, "/0/id"), "9007199254740993");
        model.setType(at(model, "/0/id"), Type::Text);
        QCOMPARE(stepsOf(model), QStringList{"set /0/id '9007199254740993'"});
        QCOMPARE(model.steps().problem, "");
        QVERIFY(typeRaw(model, "[{'id': 123456789012345678901234567890}]").contains("round"));
    }

    void textBecomesAnExpressionOnlyByChoice()
    {
        EditModel model(partOf("Send", "{'url': '={{ $json.url }}', 'note': 'a', 'headers': []}"));
        model.setText(at(model, "/note"), "={{ 1 }}");
        model.setText(at(model, "/url"), "{{ $json.link }}");
        QCOMPARE(stepsOf(model), QStringList({"set_expression /url '={{ $json.link }}'", "set /note '={{ 1 }}'"}));

        model.reset({model.root()});
        model.setType(at(model, "/url"), Type::Text);
        model.setType(model.add(at(model, "/headers"), {}), Type::Expression);
        QCOMPARE(stepsOf(model),
                 QStringList({"set /url '{{ $json.url }}'", "set /headers/- '='", "set_expression /headers/0 '='"}));

        EditModel input(partOf({}, "[{'formula': '=A1'}]"));
        QVERIFY(!input.typesFor(at(input, "/0/formula")).contains(Type::Expression));
        input.setText(at(input, "/0/formula"), "=A2");
        QCOMPARE(stepsOf(input), QStringList{"set /0/formula '=A2'"});
    }

    void passingThroughATypeLosesNothing()
    {
        EditModel model(partOf("Send", "{'options': {'timeout': 5}}"));
        for (const Type type : {Type::Null, Type::List, Type::Object})
            model.setType(at(model, "/options"), type);
        QCOMPARE(stepsOf(model), QStringList());
    }

    void rawTextKeepsPlacesAndExpressions()
    {
        EditModel model(partOf("Send", "{'a': '={{ 1 }}', 'b': 'x', 'list': [1, '[masked: token]', 3]}"));
        QCOMPARE(typeRaw(model, "{'list': ['[masked: token]', 3], 'b': '={{ 9 }}', 'a': '={{ 2 }}'}"), "");
        QCOMPARE(stepsOf(model), QStringList({"set_expression /a '={{ 2 }}'", "set /b '={{ 9 }}'", "remove /list/0"}));
        QVERIFY(typeRaw(model, "{'list': ['to [masked: token]']}").contains("masks"));
        QVERIFY(typeRaw(model, "{'a': 1, 'a': 2}").contains("twice"));
        QVERIFY(typeRaw(model, "[]").contains("object"));

        EditModel input(partOf({}, "[{'n': 1}, {'n': 2}]"));
        QVERIFY(typeRaw(input, "[{'n': 2}]").contains("put null in its place"));
        QCOMPARE(typeRaw(input, "[null, {'n': 5}]"), "");
        QCOMPARE(stepsOf(input), QStringList({"remove /0", "set /1/n 5"}));
        QVERIFY(input.rawOf(input.root()).text().startsWith("[\n  null,"));
    }

    void aRawFaultHasItsPlace()
    {
        EditModel model(partOf("Send", "{}"));
        const QString typed = asJson("{\n  'a': 1,\n  '名前': ?\n}");
        const auto fault = model.setRaw(model.root(), model.rawOf(model.root()), typed);
        QVERIFY(fault && fault->message.contains("line 3"));
        QCOMPARE(fault->position, typed.indexOf('?'));
        QVERIFY(!model.canUndo());
    }

    void theRawViewOfALargeDocumentIsOfOneItem()
    {
        auto items = std::make_shared<Json>(Json::array());
        for (int number = 0; number < 20'000; ++number)
            items->push_back({{"order", number}, {"text", std::string(number == 7 ? 2'000'000 : 10, 'x')}});
        EditModel model({{}, items});
        const auto textOfItem = [&](int item) { return model.index(1, 0, model.index(item, 0, model.root())); };
        QCOMPARE(model.pointerOf(model.rawScope(textOfItem(19'999))), "/19999");
        QVERIFY(!model.rawScope(textOfItem(7)).isValid());
        QVERIFY(textOfItem(7).siblingAtColumn(EditModel::ValueColumn).data().toString().size() < 1000);

        QModelIndexList sent;
        for (int item = 0; item < 15'000; ++item)
            sent << model.index(item, 0, model.root());
        model.remove(sent);
        QCOMPARE(model.steps().edit.size(), 15'000);
        model.undo();
        QVERIFY(model.steps().edit.empty());
    }

    void theStepsTurnTheShownDocumentIntoTheTypedOne()
    {
        for (quint32 seed = 0; seed < 150; ++seed) {
            QRandomGenerator random(seed);
            const bool isInput = seed % 2 == 0;
            const Json shown = isInput ? Json::array({anyValue(random, 3, true), anyValue(random, 2, true)})
                                       : anyValue(random, 3, true);
            EditModel model({isInput ? "" : "Send", std::make_shared<const Json>(shown)});
            const auto tester = seed < 10 ? std::make_unique<QAbstractItemModelTester>(&model) : nullptr;
            for (int turn = 0; turn < 25; ++turn) {
                editAtRandom(model, random);
                // An undo can uncover text that was made a number and never corrected.
                while (!model.steps().problem.isEmpty())
                    model.undo();
                const QStringList steps = stepsOf(model);
                const QByteArray where = QString("seed %1: %2").arg(seed).arg(steps.join("; ")).toUtf8();
                const Json result = applied(isInput ? shown : tagged(shown), model.steps().edit);
                const domain::Changes wrong = domain::changesBetween({}, result, onScreen(model, model.root()));
                if (!wrong.empty())
                    QFAIL(qPrintable(describe(wrong.front()) + ' ' + QString::fromUtf8(where)));
                QVERIFY2(domain::checkEdit(model.steps().edit), where.constData());

                const tables::RawDraft raw = model.rawOf(model.root());
                model.endGesture();
                QVERIFY2(!model.setRaw(model.root(), raw, raw.text()), where.constData());
                QCOMPARE(stepsOf(model), steps);
                model.undo();
            }
            while (model.canUndo())
                model.undo();
            QCOMPARE(stepsOf(model), QStringList());
        }
    }

    void aDiffMarksTheWordsThatChanged()
    {
        const QString middle = QString(" and so on,").repeated(5000);
        const tables::TextDiff diff =
            tables::diffTexts("Be brief" + middle + " 用中文", "Be very brief" + middle + " 用英文");
        QCOMPARE(textOf(diff.before, true, "|"), "Be brief" + middle + " 用|中|文");
        QCOMPARE(textOf(diff.after, true, "|"), "Be |very |brief" + middle + " 用|英|文");

        QRandomGenerator random(1);
        const auto anyText = [&](int longest) {
            QString text;
            for (int count = random.bounded(longest); count > 0; --count)
                text += anyOf(random, QStringList{"a", "b", " ", ",", "\n", "😀", "中"});
            return text;
        };
        for (int turn = 0; turn < 500; ++turn) {
            const QString before = anyText(turn < 490 ? 14 : 3000);
            const QString after = anyText(turn < 490 ? 14 : 3000);
            const tables::TextDiff found = tables::diffTexts(before, after);
            QCOMPARE(textOf(found.before, true), before);
            QCOMPARE(textOf(found.after, true), after);
            QCOMPARE(textOf(found.before, false), textOf(found.after, false));
        }
    }

    void aValueReadsAsTextAndKeepsItsType()
    {
        QCOMPARE(tables::readableValue("1"), "1");
        QCOMPARE(tables::readableValue(asJson("'1'")), asJson("'1'"));
        QCOMPARE(tables::readableValue(asJson("'say \\'no\\'\\nthen\\u202e'")), asJson("'say 'no'\nthen‹U+202E›'"));
        QCOMPARE(tables::readableValue(asJson("{'to': ['a'], 'n': {}}")), asJson("to: \n  • 'a'\nn: {}"));
    }
};

QTEST_GUILESS_MAIN(TestEditModel)
#include "tst_editmodel.moc"
