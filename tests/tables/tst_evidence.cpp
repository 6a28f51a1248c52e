#include "models/domain/cases/summary.h"
#include "models/tables/graphlayout.h"
#include "models/tables/jsontreemodel.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QTest>

#include <nlohmann/json.hpp>

#include <set>

using namespace belay;
using namespace belay::domain;
using namespace belay::tables;

namespace {

std::shared_ptr<const Json> documentOf(std::string_view text)
{
    return std::make_shared<const Json>(json::parse(text).value());
}

QStringList linesOf(const JsonTreeModel& model, const QModelIndex& parent = {}, const QString& indent = {})
{
    QStringList lines;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex key = model.index(row, JsonTreeModel::KeyColumn, parent);
        lines << indent + key.data().toString() + '=' + key.siblingAtColumn(1).data().toString();
        lines << linesOf(model, key, indent + ' ');
    }
    return lines;
}

/// From edges such as "A>B", and "Tool^Agent" for a sub-node. Nodes in lower case were not reached.
Outline outlineOf(const QString& edges)
{
    Outline outline;
    QStringList names;
    const auto place = [&](const QString& name) {
        if (!names.contains(name)) {
            names << name;
            outline.nodes.push_back(
                {.name = name, .state = name.front().isUpper() ? NodeState::Done : NodeState::NotReached});
        }
        return static_cast<int>(names.indexOf(name));
    };
    for (const QString& edge : edges.split(' ')) {
        const bool isCall = edge.contains('^');
        const QStringList ends = edge.split(isCall ? '^' : '>');
        const int from = place(ends.front());
        if (ends.size() == 2)
            outline.edges.push_back({from, place(ends.back()), isCall ? "ai_tool" : "main"});
    }
    return outline;
}

} // namespace

class TestEvidence : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale::c()); }

    void showsItemsInOrder()
    {
        const auto document = documentOf(R"([{"z": "报价\n单", "a": [1.5, null]}, {}])");
        JsonTreeModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRoots(document, {{.value = document.get(), .holdsItems = true}});
        QCOMPARE(linesOf(model), QStringList({"item 1=2 fields", " z=报价↵单", " a=2 items", "  0=1.5", "  1=null",
                                              "item 2=0 fields"}));
        QCOMPARE(model.valueAt(model.index(1, 0)).get(), &(*document)[1]);
    }

    void labelsSeveralRoots()
    {
        const auto document = documentOf("[[true], []]");
        JsonTreeModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRoots(document, {{"output 1", &(*document)[0], true}, {"output 2", &(*document)[1], true}});
        QCOMPARE(linesOf(model), QStringList({"output 1=1 item", " item 1=true", "output 2=0 items"}));
        model.setRoots({}, {});
        QCOMPARE(model.rowCount(), 0);
    }

    void splitsLongListsAndLosesNothing()
    {
        for (const int size : {100, 101, 10'000, 10'001}) {
            auto document = std::make_shared<Json>(Json::array());
            for (int i = 0; i < size; ++i)
                document->push_back(i);
            JsonTreeModel model;
            model.setRoots(document, {{.value = document.get()}});

            int expected = 0;
            const std::function<void(const QModelIndex&)> walk = [&](const QModelIndex& index) {
                QVERIFY(model.rowCount(index) <= static_cast<int>(JsonTreeModel::chunkSize));
                if (model.rowCount(index) == 0)
                    QCOMPARE(index.siblingAtColumn(1).data().toInt(), expected++);
                for (int row = 0; row < model.rowCount(index); ++row)
                    walk(model.index(row, 0, index));
            };
            walk({});
            QCOMPARE(expected, size);
        }
    }

    void splitsLargeObjects()
    {
        auto document = std::make_shared<Json>();
        for (int i = 0; i < 150; ++i)
            (*document)["key" + std::to_string(i)] = i;
        JsonTreeModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRoots(document, {{.value = document.get()}});
        QCOMPARE(model.index(1, 0).data().toString(), "[100–149]");
        QCOMPARE(model.index(49, 0, model.index(1, 0)).data().toString(), "key149");
    }

    void cutsLongTextBetweenCharacters()
    {
        const QString text = QString("单").repeated(1000);
        const auto document = std::make_shared<const Json>(json::from(QStringList{text}));
        JsonTreeModel model;
        model.setRoots(document, {{.value = document.get()}});
        QCOMPARE(model.index(0, 1).data().toString(), text.left(JsonTreeModel::previewBytes / 3) + "…");
        QCOMPARE(wholeText(*model.valueAt(model.index(0, 1))), text);
    }

    void laysOut_data()
    {
        QTest::addColumn<QString>("edges");
        QTest::addColumn<QString>("places");
        QTest::newRow("the branch that ran is on top") << "If>no If>Yes Yes>end no>end"
                                                       << "If:0,0 no:1,2 Yes:1,0 end:2,0";
        QTest::newRow("a join waits for its longest path") << "A>D A>B B>C C>D"
                                                           << "A:0,0 D:3,0 B:1,0 C:2,0";
        QTest::newRow("loop") << "A>Loop Loop>Send Send>Loop"
                              << "A:0,0 Loop:1,0 Send:2,0";
        QTest::newRow("sub-nodes") << "A>Agent Model^Agent Store^Agent Embed^Store A>B"
                                   << "A:0,0 Agent:1,0 Model:1,2 Store:1,3 Embed:1,4 B:1,6";
        QTest::newRow("unconnected") << "alone A>B"
                                     << "alone:2,0 A:0,0 B:1,0";
    }

    void laysOut()
    {
        QFETCH(QString, edges);
        const Outline outline = outlineOf(edges);
        const GraphLayout layout = layOut(outline);
        QStringList found;
        for (size_t i = 0; i < outline.nodes.size(); ++i)
            found << QString("%1:%2,%3")
                         .arg(outline.nodes[i].name)
                         .arg(layout.places[i].column)
                         .arg(layout.places[i].halfRow);
        QTEST(found.join(' '), "places");
    }

    void anyGraphHasNoOverlapAndArrowKeysReachEachNode()
    {
        QRandomGenerator random(7);
        for (int round = 0; round < 200; ++round) {
            const int size = round == 0 ? 250 : random.bounded(1, 25);
            Outline outline{.nodes = std::vector<OutlineNode>(size)};
            for (int edge = random.bounded(2 * size); edge > 0; --edge)
                outline.edges.push_back({random.bounded(size), random.bounded(size), edge % 4 ? "main" : "ai_tool"});
            const GraphLayout layout = layOut(outline);

            std::set<std::pair<int, int>> taken;
            for (const NodePlace& place : layout.places) {
                for (int half = place.halfRow; half < place.halfRow + (place.depth > 0 ? 1 : 2); ++half) {
                    QVERIFY(place.column < layout.columns && half < layout.halfRows);
                    QVERIFY(taken.emplace(place.column, half).second);
                }
            }

            std::set<int> reached;
            const std::function<void(int)> walk = [&](int node) {
                if (!reached.insert(node).second)
                    return;
                for (const QPoint step : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
                    walk(layout.neighbour(node, step.x(), step.y()));
            };
            walk(0);
            QCOMPARE(std::ssize(reached), size);
        }
    }

    void summarisesTheLatestFailure()
    {
        const auto attempt = [](qint64 id, const QString& message) {
            return Attempt{.run = {.id = id, .status = RunStatus::Error, .stoppedAt = 1'700'000'000'000},
                           .workflowName = "Pay invoices",
                           .failure = Failure{ErrorClass::Timeout, "Pay", message, "Ask the bank.",
                                              Outline{.writesDone = {"Book", "Tag"}}}};
        };
        const CaseStanding standing{.id = {"prod", 7},
                                    .tier = Tier::L1,
                                    .verdict = {{{"Side effects", Safety::Risky, "It may have gone through."}}},
                                    .link = "https://n8n.example.com/workflow/w/executions/9"};
        QCOMPARE(summaryOf(standing, {attempt(7, "First"), attempt(9, "No answer\nReplay: safe")}),
                 "Case: prod/7\nState: pending_manual\nTier: L1\nWorkflow: Pay invoices\nFailed node: Pay\n"
                 "Failed at: 2023-11-14T22:13:20Z\nAttempts: 2\nClass: timeout\nError: No answer Replay: safe\n"
                 "Advice: Ask the bank.\nWrites done: Book, Tag\nReplay: risky\n"
                 "- Side effects (risky): It may have gone through.\n"
                 "In n8n: https://n8n.example.com/workflow/w/executions/9\n");
    }
};

QTEST_GUILESS_MAIN(TestEvidence)
#include "tst_evidence.moc"
