#include "models/engine/bulk/preview.h"
#include "models/engine/instancecommands.h"
#include "models/secrets/secrets.h"
#include "models/store/limits.h"
#include "models/store/usage.h"
#include "models/store/workflows.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"
#include "tests/views/driving.h"
#include "views/bulk/previewview.h"
#include "views/case/casepane.h"
#include "views/case/inspector.h"
#include "views/costs/costreading.h"
#include "views/costs/costsscreen.h"
#include "views/plan/replaydialog.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QSignalSpy>
#include <QTabBar>

using namespace belay;
using namespace belay::testing;
using domain::Money;
using domain::Redacted;
using views::FigureTable;
using views::TimeChart;

namespace {

Redacted words(const QString& text)
{
    return Redacted().derive([&](const QString&) { return text; });
}

QString unfenced(QString text)
{
    return text.remove(QChar(0x2068)).remove(QChar(0x2069));
}

/// Two columns of each row.
QStringList linesOf(const QWidget& screen, const QString& table, int first, int second = 7)
{
    const QAbstractItemModel& model = *part<FigureTable>(screen, table)->model();
    QStringList lines;
    for (int row = 0; row < model.rowCount(); ++row)
        lines << model.index(row, first).data().toString() + ' ' + model.index(row, second).data().toString();
    return lines;
}

QString tileOf(const QWidget& screen, const QString& name)
{
    return part(screen, name)->accessibleDescription();
}

void clickRow(const QWidget& screen, const QString& name, int row)
{
    auto* table = part<FigureTable>(screen, name);
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(table->model()->index(row, 0)).center());
}

void trigger(const QWidget& screen, const QString& action)
{
    screen.findChild<QAction*>(action)->trigger();
}

} // namespace

class TestCostsScreen : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    std::unique_ptr<TestDatabase> m_database;
    std::unique_ptr<store::Store> m_store;
    std::unique_ptr<tables::Session> m_session;
    std::unique_ptr<views::CostsScreen> m_screen;
    qint64 m_lastRun = 0;
    QUrl m_opened;

    struct Run {
        QString workflow;
        /// Below zero for a model without a price.
        int cents = 0;
        int daysAgo = 0;
        bool isLost = false;
        bool isEstimate = false;
        QString instance = "prod";
    };

    void spend(const Run& run)
    {
        QVERIFY(m_store->write([&](store::Db& db) {
            const qint64 instance = store::saveInstance(db, {run.instance, "https://n8n.example.com", "env:KEY"});
            const qint64 workflow = store::workflowKey(db, instance, "wf" + QString::number(run.workflow.size()));
            store::nameWorkflow(db, workflow, words(run.workflow), ++m_lastRun);
            const store::UsedCall call{
                .model = words(run.cents < 0 ? "house-model" : "paid-model"),
                .at = QDateTime::currentDateTime().addDays(-run.daysAgo).toMSecsSinceEpoch(),
                .tokens = {900, 100},
                .isEstimate = run.isEstimate,
                .charge = run.cents < 0 ? std::nullopt : std::optional(Money{run.cents * Money::unitsPerDollar / 100})};
            store::saveUsage(db, instance, m_lastRun, workflow, run.isLost, {&call, 1});
        }));
    }

    /// Runs 1 to 4.
    void spendSome()
    {
        spend({"Triage", 500});
        spend({.workflow = "Triage", .cents = 100, .daysAgo = 2, .isLost = true});
        spend({"=<b>Tags</b>", 200, 2});
        spend({"Triage", 400, 40});
    }

    void showScreen()
    {
        m_screen = std::make_unique<views::CostsScreen>(*m_session);
        m_screen->resize(1100, 690);
        m_screen->show();
        QVERIFY(QTest::qWaitForWindowActive(m_screen.get()));
        click(*m_screen, "range30");
    }

    void exportTo(const QString& path)
    {
        trigger(*m_screen, "export_" + QFileInfo(path).suffix());
        QFileDialog* dialog = m_screen->findChildren<QFileDialog*>().back();
        emit dialog->fileSelected(path);
        dialog->close();
    }

public slots:
    void openUrl(const QUrl& url) { m_opened = url; }

private slots:
    void initTestCase()
    {
        views::installTheme();
        QDesktopServices::setUrlHandler("https", this, "openUrl");
    }

    void cleanupTestCase() { QDesktopServices::unsetUrlHandler("https"); }

    void init()
    {
        m_lastRun = 0;
        m_database = std::make_unique<TestDatabase>();
        m_store = store::Store::open(m_database->location()).value();
        m_session = std::make_unique<tables::Session>(m_database->location());
    }

    void cleanup()
    {
        m_screen.reset();
        m_session.reset();
        m_store.reset();
    }

    void theChartDrawsValuesLeavesGapsAndFollowsTheTheme()
    {
        TimeChart chart;
        chart.resize(600, 300);
        views::ChartData bars{.buckets = {{"Mon"}, {"Tue"}, {"Wed"}}, .series = {{"<i>Runs</i>", {10, {}, 4}}}};
        chart.setData(bars);
        const auto colorAt = [&](int bucket, double share) {
            const QRect area = chart.bucketRect(bucket);
            return chart.image(chart.size())
                .pixelColor(2 * QPoint(area.center().x(), area.bottom() - qRound(share * area.height())));
        };
        for (const auto appearance : {views::Appearance::Dark, views::Appearance::Light}) {
            views::setAppearance(appearance);
            const QColor filled = views::colors().tone(views::Tone::Accent).foreground;
            QCOMPARE(colorAt(0, 0.97), filled);
            QCOMPARE(colorAt(1, 0.03), views::colors().surface);
            QCOMPARE(colorAt(2, 0.37), filled);
            QCOMPARE(colorAt(2, 0.43), views::colors().surface);
        }
        bars.series = {{"Time", {5, {}, 5}, views::ChartSeries::Shape::Line}};
        bars.leastTop = 10;
        chart.setData(bars);
        QVERIFY(colorAt(0, 0.5) != views::colors().surface);
        QCOMPARE(colorAt(1, 0.5), views::colors().surface);

        const QSignalSpy chosen(&chart, &TimeChart::bucketChosen);
        for (const Qt::Key key : {Qt::Key_End, Qt::Key_Left, Qt::Key_Return})
            QTest::keyClick(&chart, key);
        QCOMPARE(unfenced(chart.accessibleDescription()), "Tue\nTime: unknown");
        QCOMPARE(chosen.value(0).value(0), 1);
    }

    void totalsComeLiveAndSayWhatTheyLack()
    {
        showScreen();
        QVERIFY(waitForText(*m_screen, "emptyTitle", "No model calls in the last 30 days"));
        spendSome();
        QTRY_COMPARE(tileOf(*m_screen, "spentTile"), "$8.00, +100% on the 30 days before");
        QCOMPARE(tileOf(*m_screen, "lostTile"), "$1.00, 13% of all, in 1 run");
        QCOMPARE(linesOf(*m_screen, "costTotals", 0), QStringList({"Triage $6.00", "=<b>Tags</b> $2.00"}));
        const QString hover = unfenced(part<TimeChart>(*m_screen, "costChart")->bucketText(27));
        QCOMPARE(hover.section('\n', 1),
                 "Triage: $0.00\n=<b>Tags</b>: $2.00\nFailed and retried: $1.00\nIn all: $3.00, in 2 runs");

        auto* totals = part<FigureTable>(*m_screen, "costTotals");
        const QAbstractItemModelTester tester(totals->model());
        totals->selectRow(1);
        const QString selected = totals->currentKey();
        spend({.workflow = "=<b>Tags</b>", .cents = 900, .isEstimate = true});
        spend({"Weekly digest", -1});
        QTRY_COMPARE(linesOf(*m_screen, "costTotals", 0),
                     QStringList({"=<b>Tags</b> about $11.00", "Triage $6.00", "Weekly digest no price"}));
        QCOMPARE(totals->currentKey(), selected);
        QCOMPARE(tileOf(*m_screen, "inexactTile"), "20%, estimated; 1 model has no price");
        QVERIFY(tileOf(*m_screen, "spentTile").startsWith("at least $17.00"));
        QVERIFY(textOf(*m_screen, "costsLeftOut").contains("house-model"));
        click(*m_screen, "costsLeftOutAction");
        QTRY_VERIFY(std::ranges::any_of(m_screen->findChildren<QLineEdit*>(),
                                        [](const QLineEdit* field) { return field->text() == "house-model"; }));
    }

    void rangesGroupsAndInstancesNarrowIt()
    {
        spendSome();
        spend({.workflow = "Trial", .cents = 50, .instance = "staging"});
        QVERIFY(m_store->write([](store::Db& db) {
            store::saveLimit(
                db, {store::LimitKind::Month, store::instanceNamed(db, "staging").key, 0, {2 * Money::unitsPerDollar}});
        }));
        showScreen();
        click(*m_screen, "range90");
        trigger(*m_screen, "by_model");
        QTRY_COMPARE(linesOf(*m_screen, "costTotals", 0), QStringList("paid-model $12.50"));
        click(*m_screen, "range1");
        QTRY_COMPARE(linesOf(*m_screen, "costTotals", 0), QStringList("paid-model $5.50"));
        QCOMPARE(part<TimeChart>(*m_screen, "costChart")->chartData().buckets.size(), 24U);
        QTRY_VERIFY(shows(*m_screen, "costInstance"));
        part(*m_screen, "costInstances")->actions().constLast()->trigger();
        QTRY_VERIFY(tileOf(*m_screen, "budgetTile").startsWith("25%, of $2.00"));
        QCOMPARE(linesOf(*m_screen, "costTotals", 0), QStringList("paid-model $0.50"));
    }

    void aBarOrARowLeadsToItsRuns()
    {
        spendSome();
        showScreen();
        QTRY_VERIFY(shows(*m_screen, "costChart"));
        auto* chart = part<TimeChart>(*m_screen, "costChart");
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->bucketRect(27).center());
        QTRY_COMPARE(linesOf(*m_screen, "costRuns", 2), QStringList({"prod/3 ↗ $2.00", "prod/2 ↗ $1.00"}));
        QCOMPARE(chart->chosen(), 27);
        QTest::keyClick(m_screen.get(), Qt::Key_Escape);
        QCOMPARE(chart->chosen(), -1);
        clickRow(*m_screen, "costTotals", 0);
        QTRY_COMPARE(linesOf(*m_screen, "costRuns", 2), QStringList({"prod/1 ↗ $5.00", "prod/2 ↗ $1.00"}));
        part<QCheckBox>(*m_screen, "onlyLost")->click();
        QTRY_COMPARE(linesOf(*m_screen, "costRuns", 2), QStringList("prod/2 ↗ $1.00"));
        // The instance is newer than the session, which learns its address at the next poll.
        QTRY_VERIFY(!m_session->instances().empty());
        clickRow(*m_screen, "costRuns", 0);
        QTRY_COMPARE(m_opened.toString(), "https://n8n.example.com/workflow/wf6/executions/2");
    }

    void exportsCsvAndPng()
    {
        spendSome();
        showScreen();
        QTRY_VERIFY(shows(*m_screen, "costChart"));
        exportTo(m_home.file("costs.csv"));
        QVERIFY(waitForText(*m_screen, "costNotice", "costs.csv"));
        QFile file(m_home.file("costs.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(file.readAll().contains("'=<b>Tags</b>"));
        exportTo(m_home.file("costs.png"));
        QCOMPARE(QImage(m_home.file("costs.png")).size(), QSize(2200, 800));
        exportTo(m_home.file("missing/costs.png"));
        QVERIFY(waitForText(*m_screen, "costNotice", "Cannot write"));
    }

    void aCaseAndItsReplayShowTheirCosts()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        // At $0.15 and $0.60 for a million tokens, $0.021 for each size.
        const auto sized = [](int size) {
            return QJsonObject{
                {"content", "OK"}, {"promptTokens", size * 100'000}, {"completionTokens", size * 10'000}};
        };
        service.script("/sort/v1/chat/completions", {{.completion = sized(1)}});
        service.script("/draft/v1/chat/completions", {{.status = 503}, {.completion = sized(2)}});
        const Workflow workflow = n8n.publish(
            {.nodes = {node::askModel("Sort", "Sort it", n8n.createModelCredential(service.url("/sort/v1"))),
                       node::askModel("Draft", "Draft it", n8n.createModelCredential(service.url("/draft/v1")))}});
        QVERIFY(
            engine::saveInstance(*m_store, {"prod", n8n.url(), secrets::fromFile(n8n.keyFile())}, engine::SaveAs::New));
        m_session->startEngine();
        const domain::RunId failed{"prod", n8n.run(workflow).id.toLongLong()};
        const auto find = [&] { return m_store->read([&](store::Db& db) { return store::caseOf(db, failed); }); };
        QVERIFY(waitUntil([&] { return find().has_value(); }, "the case"));
        const store::CaseRow row = find().value();

        views::CasePane pane(*m_session);
        pane.show();
        pane.showCase(row.key);
        QVERIFY(waitForText(pane, "caseCosts", "Cost so far: $0.021. Likely cost of replaying: unknown."));
        part<QTabBar>(pane, "caseTabs")->setCurrentIndex(views::Inspector::ModelCalls);
        QVERIFY(waitForText(pane, "modelFacts", "Draft"));
        click(pane, "modelCallBack");
        QVERIFY(waitForText(pane, "modelFacts", "Sort · $0.021 · 100,000 tokens in"));

        QCOMPARE(n8n.run(workflow).status, "success");
        const auto runs = [&](store::Db& db) { return store::totalSpend(db, {.workflow = row.workflowKey}).runs; };
        QVERIFY(waitUntil([&] { return m_store->read(runs) == 2; }, "the successful run"));
        auto* dialog = new views::ReplayDialog(*m_session, row, {}, false, &pane);
        dialog->open();
        QVERIFY(waitForText(*dialog, "planCost", "about $0.042, by recent successful runs"));
        part<QCheckBox>(*dialog, "fromStart")->click();
        QVERIFY(waitForText(*dialog, "planCost", "about $0.063"));
        dialog->close();

        const engine::BulkPreview preview = engine::previewBulk(*m_store, {.caseKeys = {row.key}}, {}).value();
        views::PreviewView bulk;
        bulk.show();
        bulk.setPreview(&preview);
        QVERIFY(textOf(bulk, "bulkCost").contains("about $0.042"));

        showScreen();
        const QSignalSpy requested(m_screen.get(), &views::CostsScreen::caseRequested);
        const QString key = "prod/" + workflow.id;
        QTRY_VERIFY(shows(*m_screen, "costTotals"));
        emit part<FigureTable>(*m_screen, "costTotals")->rowChosen(key);
        QTRY_COMPARE(linesOf(*m_screen, "costRuns", 4), QStringList({"success $0.063", "error $0.021"}));
        clickRow(*m_screen, "costRuns", 1);
        QCOMPARE(requested.value(0).value(0), row.id.toString());
    }

    void aLikelyCostIsNeverZeroForWantOfAPrice()
    {
        const store::Spend unpriced{.calls = 2, .inputTokens = 1000, .unpricedCalls = 2};
        const store::Spend priced{.calls = 2, .inputTokens = 1000, .cost = {Money::unitsPerDollar}};
        engine::LikelyCost likely = engine::costOfTokens(unpriced, 500);
        QCOMPARE(likely.amount(), "no price");
        likely += engine::costOfTokens(priced, 500);
        QCOMPARE(likely.amount(), "at least $0.50");
        QCOMPARE(engine::costOfTokens({}, 500).amount(), "unknown");
        QVERIFY(!engine::costOfTokens(priced, 0).callsModels());
    }
};

QTEST_MAIN(TestCostsScreen)
#include "tst_costsscreen.moc"
