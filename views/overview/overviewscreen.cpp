#include "views/overview/overviewscreen.h"

#include "models/domain/language.h"
#include "views/charts/figuretile.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"
#include "views/common/words.h"
#include "views/overview/healthruledialog.h"
#include "views/overview/overviewrows.h"
#include "views/policy/policydialogs.h"
#include "views/workflows/actionbutton.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>
#include <QTimer>

namespace belay::views {
namespace {

using engine::Overview;

/// Runs that succeed leave no entry in the log to tell of them.
constexpr int refreshMs = 3000;
/// A few are always stale between two rounds.
constexpr qint64 staleHoursWorthTelling = 24;
constexpr qsizetype mostBreachesTold = 3;

} // namespace

/// Read side by side, since ranking the causes takes as long as all the rest.
struct OverviewScreen::Halves {
    std::optional<Result<Overview>> figures;
    std::optional<Result<std::vector<store::CauseCount>>> causes;
};

OverviewScreen::OverviewScreen(tables::Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_overview(std::make_shared<Overview>()), m_refresh(new QTimer(this)),
      m_instanceChoice(new QComboBox), m_workflowChoice(namedButton({}, "overviewWorkflow", Look::Chip)),
      m_notice(new Notice("overviewNotice")), m_queueTile(new FigureTile(tr("In the queue"), "queueTile")),
      m_rateTile(new FigureTile(tr("Success rate"), "rateTile")),
      m_durationTile(new FigureTile(tr("Duration, P95"), "durationTile")),
      m_resolveTile(new FigureTile(tr("Time to resolve, median"), "resolveTile")), m_chart(new TimeChart),
      m_tiers(newTierTable()), m_causes(newCauseTable()), m_instances(newInstanceTable()),
      m_workflows(newWorkflowFigureTable()), m_rules(newHealthRuleTable())
{
    setObjectName("overviewScreen");
    m_refresh->setSingleShot(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 14, 0, 0);
    column->setSpacing(12);
    column->addLayout(buildHeading());
    auto* area = qobject_cast<QScrollArea*>(scrolling(buildBody()));
    area->setFrameShape(QFrame::NoFrame);
    column->addWidget(area, 1);
    const auto reach = [&](const QString& title, QWidget* table) {
        addAction(title, this, [area, table] {
            table->setFocus();
            area->ensureWidgetVisible(table);
        });
    };
    reach(tr("Open a top cause"), m_causes);
    reach(tr("Show one workflow's figures"), m_workflows);
    reach(tr("Change a health rule"), m_rules);
    setFocusProxy(area);
    connectParts();
    listInstances();
    m_workflowChoice->hide();
}

OverviewScreen::~OverviewScreen()
{
    std::ranges::for_each(m_jobs, &tables::Job::cancel);
}

QLayout* OverviewScreen::buildHeading()
{
    m_instanceChoice->setObjectName("overviewInstance");
    m_instanceChoice->setAccessibleName(tr("Instance"));
    m_instanceChoice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_workflowChoice->setAccessibleName(tr("Show all workflows' figures"));
    addAction(m_workflowChoice->accessibleName(), m_workflowChoice, &QPushButton::click);
    addAction(tr("Show one instance's figures"), m_instanceChoice, &QComboBox::showPopup);
    m_addRule = addAction(tr("Add a health rule"), this, [this] { editHealthRule(m_session, *m_overview, {}, this); });

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(0, 0, 20, 0);
    heading->setSpacing(8);
    heading->addWidget(plainLabel(tr("Overview"), Look::Title));
    heading->addWidget(m_workflowChoice);
    heading->addStretch();
    for (const int days : {1, 7, 30, 90}) {
        const QString title = days == 1 ? tr("24 h") : tr("%1 days").arg(days);
        QPushButton* button = namedButton(title, QString("overviewDays%1").arg(days));
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setChecked(days == m_days);
        addAction(tr("Overview of the last %1").arg(title), button, &QPushButton::click);
        connect(button, &QPushButton::clicked, this, [this, days] {
            m_days = days;
            load();
        });
        heading->addWidget(button);
    }
    heading->addWidget(m_instanceChoice);
    heading->addWidget(buttonFor(m_addRule, tr("Add a rule"), "addHealthRule"));
    return heading;
}

QWidget* OverviewScreen::buildBody()
{
    m_chart->setObjectName("overviewChart");
    m_chart->setMinimumHeight(210);
    auto* tiles = new QHBoxLayout;
    for (FigureTile* tile : {m_queueTile, m_rateTile, m_durationTile, m_resolveTile})
        tiles->addWidget(tile, 1);
    auto* pair = new QHBoxLayout;
    pair->addWidget(m_tiers, 2);
    pair->addWidget(m_causes, 3);
    auto* body = new QWidget;
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins(0, 0, 20, 16);
    column->setSpacing(12);
    column->addWidget(m_notice);
    column->addLayout(tiles);
    column->addWidget(m_chart, 1);
    column->addLayout(pair);
    for (FigureTable* table : {m_instances, m_workflows, m_rules})
        column->addWidget(table);
    return body;
}

void OverviewScreen::connectParts()
{
    connect(m_refresh, &QTimer::timeout, this, &OverviewScreen::load);
    connect(&m_session, &tables::Session::changed, this, [this] {
        // Sooner, but no oftener than this however busy the log is.
        constexpr int soonMs = 500;
        if (m_refresh->remainingTime() > soonMs)
            m_refresh->start(soonMs);
    });
    connect(&m_session, &tables::Session::instancesChanged, this, &OverviewScreen::listInstances);
    connect(m_instanceChoice, &QComboBox::activated, this,
            [this] { narrowTo(m_instanceChoice->currentData().toLongLong(), 0); });
    connect(m_workflowChoice, &QPushButton::clicked, this, [this] { narrowTo(m_instance, 0); });
    connect(m_causes, &FigureTable::rowChosen, this, &OverviewScreen::caseRequested);
    connect(m_instances, &FigureTable::rowChosen, this, [this](const QString& key) { narrowTo(key.toLongLong(), 0); });
    connect(m_workflows, &FigureTable::rowChosen, this, [this](const QString& key) {
        narrowTo(m_instance, key.toLongLong() == m_workflowKey ? 0 : key.toLongLong());
    });
    connect(m_rules, &FigureTable::rowChosen, this, [this](const QString& place) {
        if (m_addRule->isVisible())
            editHealthRule(m_session, *m_overview, m_overview->rules[place.toInt()], this);
    });
}

void OverviewScreen::listInstances()
{
    const std::vector<store::Instance>& instances = m_session.instances();
    bool isSame = m_instanceChoice->count() == std::ssize(instances) + 1;
    for (int i = 0; isSame && i < std::ssize(instances); ++i)
        isSame = m_instanceChoice->itemData(i + 1).toLongLong() == instances[i].key;
    if (isSame)
        return;
    m_instanceChoice->clear();
    m_instanceChoice->addItem(tr("All instances"), qint64{0});
    for (const store::Instance& instance : instances)
        m_instanceChoice->addItem(instance.settings.name, instance.key);
    narrowTo(0, 0);
}

void OverviewScreen::narrowTo(qint64 instance, qint64 workflowKey)
{
    m_instance = instance;
    m_workflowKey = workflowKey;
    m_instanceChoice->setCurrentIndex(m_instanceChoice->findData(instance));
    load();
}

void OverviewScreen::showEvent(QShowEvent*)
{
    load();
}

void OverviewScreen::load()
{
    std::ranges::for_each(m_jobs, &tables::Job::cancel);
    m_refresh->stop();
    if (!isVisible())
        return;
    const auto halves = std::make_shared<Halves>();
    const auto start = [&](auto read, auto half) {
        return m_session.run(
            tables::Lane::Heavy, this,
            [read, days = m_days, instance = m_instance, workflow = m_workflowKey](store::Store& store,
                                                                                   const std::stop_token&) {
                return store.read([&](store::Db& db) {
                    return read(db, {engine::lastDays(days, db.now()), instance, workflow});
                });
            },
            [this, halves, half](auto result) {
                std::invoke(half, *halves) = std::move(result);
                absorb(*halves);
            });
    };
    m_jobs = {start(engine::overviewWithoutCauses, &Halves::figures), start(engine::topCausesOf, &Halves::causes)};
}

void OverviewScreen::absorb(Halves& halves)
{
    if (!halves.figures || !halves.causes)
        return;
    m_refresh->start(refreshMs);
    Result<Overview>& overview = *halves.figures;
    Result<std::vector<store::CauseCount>>& causes = *halves.causes;
    if (!overview || !causes)
        return m_notice->showMessage(Tone::Danger, (overview ? causes.error() : overview.error()).message);
    overview->causes = std::move(*causes);
    m_overview = std::make_shared<Overview>(std::move(*overview));
    present();
}

void OverviewScreen::present()
{
    const Overview& overview = *m_overview;
    const auto chosen = std::ranges::find(overview.workflows, m_workflowKey, &engine::WorkflowOverview::key);
    m_workflowChoice->setVisible(chosen != overview.workflows.end());
    if (chosen != overview.workflows.end())
        m_workflowChoice->setText(withoutMnemonics(isolated(shortened(chosen->name, 30))) + "  ×");
    m_addRule->setVisible(m_session.role() == domain::Role::Admin);

    QStringList alarms;
    for (const engine::InstanceOverview& each : overview.instances) {
        if (each.health.state == store::N8nState::NotReady || each.health.state == store::N8nState::Down)
            alarms << tr("%1: n8n has not been ready since %2.")
                          .arg(each.instance.settings.name, localTime(each.health.since));
    }
    for (const engine::NamedBreach& named : overview.breaches) {
        if (named.breach.isFiring)
            alarms << tr("%1, since %2.").arg(breachText(named), localTime(named.breach.since));
    }
    if (const qsizetype more = alarms.size() - mostBreachesTold; more > 0)
        alarms = alarms.first(mostBreachesTold) << tr("And %1 more, under the health rules below.").arg(more);
    if (alarms.isEmpty() && overview.staleHours > staleHoursWorthTelling)
        m_notice->showMessage(Tone::Warning,
                              tr("The history is still being counted, so these figures are not whole yet."));
    else
        m_notice->showMessage(Tone::Danger, alarms.isEmpty() ? QString() : leftToRight(alarms.join('\n')));

    presentTiles();
    m_chart->setData(runChart(overview));
    m_tiers->setRows(tierRows(overview));
    m_causes->setRows(causeRows(overview));
    m_instances->setRows(instanceRows(overview));
    m_workflows->setRows(workflowFigureRows(overview));
    m_rules->setRows(healthRuleRows(overview));
}

void OverviewScreen::presentTiles()
{
    using engine::roughDuration;
    const auto& [tally, rate] = m_overview->figures.runs;
    const store::Backlog backlog = m_overview->figures.backlog();
    m_queueTile->setFigure(countText(backlog.open),
                           backlog.overdue > 0 ? tr("%1 overdue").arg(countText(backlog.overdue)) : tr("none overdue"),
                           backlog.overdue > 0 ? Tone::Danger : Tone::Neutral);
    m_rateTile->setFigure(domain::translated(engine::rateText(rate)), domain::translated(engine::rateNote(rate)),
                          rate.leftOut > 0 ? Tone::Warning : Tone::Neutral);
    const std::optional<qint64> median = tally.durations.percentile(50);
    m_durationTile->setFigure(domain::translated(roughDuration(tally.durations.percentile(95))),
                              median ? tr("half within %1").arg(domain::translated(roughDuration(median)))
                                     : tr("no run to go by"));
    const qint64 resolved = tally.resolutions.count();
    m_resolveTile->setFigure(
        domain::translated(roughDuration(tally.resolutions.percentile(50))),
        resolved == 0
            ? tr("no case resolved")
            : tr("%1 resolved, 95% within %2")
                  .arg(countText(resolved), domain::translated(roughDuration(tally.resolutions.percentile(95)))));
}

} // namespace belay::views
