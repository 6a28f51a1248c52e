#include "views/costs/costdetails.h"

#include "models/domain/language.h"
#include "models/domain/runs/runlink.h"
#include "models/store/workflows.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QDesktopServices>
#include <QPushButton>
#include <QScrollBar>
#include <QStackedLayout>
#include <QTabBar>

namespace belay::views {
namespace {

constexpr int runsPerPage = 100;

} // namespace

CostDetails::CostDetails(tables::Session& session, TimeChart* chart)
    : m_session(session), m_chart(chart), m_tabs(new QTabBar), m_narrowing(namedButton({}, "runNarrowing", Look::Link)),
      m_onlyLost(new QCheckBox(tr("Only failed and retried"))), m_pages(new QStackedLayout),
      m_totals(new FigureTable("costTotals", tr("Totals"))),
      m_runTable(new FigureTable("costRuns", tr("Dearest runs"))), m_noRuns(plainLabel({}, Look::Muted))
{
    setLook(this, Look::Card);
    setLook(m_totals, Look::Bare);
    setLook(m_runTable, Look::Bare);
    m_tabs->setObjectName("costTabs");
    m_tabs->setAccessibleName(tr("Totals or runs"));
    m_tabs->addTab(tr("Totals"));
    m_tabs->addTab(tr("Dearest runs"));
    m_narrowing->setToolTip(tr("Show all runs"));
    m_onlyLost->setObjectName("onlyLost");
    m_noRuns->setObjectName("noRuns");
    m_noRuns->setAlignment(Qt::AlignCenter);
    // The runs stay in the order in which they are paged.
    m_totals->sortFrom(-1);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 0, 8, 0);
    top->addWidget(m_tabs);
    top->addWidget(m_narrowing);
    top->addStretch(1);
    top->addWidget(m_onlyLost);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 2, 6, 6);
    column->setSpacing(0);
    column->addLayout(top);
    column->addLayout(m_pages, 1);
    for (QWidget* page : QWidgetList{m_totals, m_runTable, m_noRuns})
        m_pages->addWidget(page);
    setFocusProxy(m_totals);
    connectParts();
}

CostDetails::~CostDetails()
{
    m_job.cancel();
}

void CostDetails::connectParts()
{
    connect(m_chart, &TimeChart::bucketChosen, this, [this](int bucket) {
        const qint64 from = m_reading->periods.at(bucket).from;
        m_period = m_period == from ? 0 : from;
        showRuns();
    });
    connect(m_totals, &FigureTable::rowChosen, this, [this](const QString& key) {
        m_row = key;
        showRuns();
    });
    connect(m_narrowing, &QPushButton::clicked, this, [this] {
        m_row.clear();
        m_period = 0;
        showRuns();
    });
    connect(m_onlyLost, &QCheckBox::toggled, this, &CostDetails::showRuns);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) { tab == 0 ? showTotals() : refresh(); });
    connect(m_runTable, &FigureTable::rowChosen, this, &CostDetails::openRun);
    QScrollBar* bar = m_runTable->verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) {
        if (value > 0 && value == bar->maximum() && std::ssize(m_runs) == qint64{m_pageCount} * runsPerPage) {
            ++m_pageCount;
            refresh();
        }
    });
    addAction(tr("Show the dearest runs"), this, &CostDetails::showRuns);
    addAction(tr("Show only failed and retried runs"), m_onlyLost, &QCheckBox::toggle);
    addAction(tr("Show the totals"), Qt::Key_Escape, this, &CostDetails::showTotals);
}

void CostDetails::setReading(std::shared_ptr<const CostReading> reading)
{
    m_reading = std::move(reading);
    m_totals->setContent(groupContent(*m_reading));
    refresh();
}

void CostDetails::showRuns()
{
    m_pageCount = 1;
    m_runs.clear();
    m_runTable->setContent(runContent(m_runs));
    const QSignalBlocker blocker(m_tabs);
    m_tabs->setCurrentIndex(1);
    refresh();
}

/// The totals are those of the whole range, so nothing stays narrowed.
void CostDetails::showTotals()
{
    m_row.clear();
    m_period = 0;
    const QSignalBlocker blocker(m_tabs);
    m_tabs->setCurrentIndex(0);
    refresh();
}

void CostDetails::refresh()
{
    m_job.cancel();
    if (!m_reading)
        return;
    store::CostFilter filter = m_reading->filter;
    QStringList names;
    const std::vector<store::CostRow>& rows = m_reading->report.rows(m_reading->choice.group);
    if (const auto row = std::ranges::find(rows, m_row, &store::CostRow::key); row != rows.end() && !m_row.isEmpty()) {
        filter = row->filter;
        names << isolated(shortened(row->label, 40));
    }
    const auto period = std::ranges::find(m_reading->periods, m_period, &store::CostPeriod::from);
    const bool hasPeriod = period != m_reading->periods.end();
    if (hasPeriod) {
        filter.from = period->from;
        filter.to = period->to;
        names << periodTitle(period->from, m_reading->choice.step);
    }
    filter.isOnlyLost = m_onlyLost->isChecked();
    m_chart->setChosen(hasPeriod ? static_cast<int>(period - m_reading->periods.begin()) : -1);

    const bool showsRuns = m_tabs->currentIndex() == 1;
    m_narrowing->setText(withoutMnemonics(names.join(" · ")) + "  ✕");
    m_narrowing->setVisible(!names.isEmpty());
    m_onlyLost->setVisible(showsRuns);
    if (!showsRuns || m_pages->currentWidget() == m_totals)
        m_pages->setCurrentWidget(showsRuns ? m_runTable : m_totals);
    setFocusProxy(showsRuns ? m_runTable : m_totals);
    if (showsRuns)
        loadRuns(filter);
}

void CostDetails::loadRuns(const store::CostFilter& filter)
{
    m_job = m_session.run(
        tables::Lane::Heavy, this,
        [filter, limit = m_pageCount * runsPerPage](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) { return store::dearestRuns(db, filter, limit); });
        },
        [this](Result<std::vector<store::CostRun>> runs) {
            m_noRuns->setText(runs ? tr("No such run called a model.") : domain::translated(runs.error().message));
            m_runs = std::move(runs).value_or(std::vector<store::CostRun>());
            m_runTable->setContent(runContent(m_runs));
            m_pages->setCurrentWidget(m_runs.empty() ? static_cast<QWidget*>(m_noRuns) : m_runTable);
        });
}

void CostDetails::openRun(const QString& name)
{
    const auto run = std::ranges::find(m_runs, name, [](const store::CostRun& one) { return one.id.toString(); });
    const auto instance = std::ranges::find(m_session.instances(), run->instanceKey, &store::Instance::key);
    if (run->caseKey != 0) {
        emit caseRequested(run->caseName);
    } else if (run->id.execution > 0 && instance != m_session.instances().end()) {
        m_session.run(
            tables::Lane::Quick, this,
            [key = run->workflowKey](store::Store& store, const std::stop_token&) {
                return store.read([&](store::Db& db) { return store::workflow(db, key).id; });
            },
            [url = instance->settings.url, execution = run->id.execution](const Result<QString>& workflow) {
                if (workflow)
                    QDesktopServices::openUrl(QUrl(domain::runLink(url, *workflow, execution)));
            });
    }
}

} // namespace belay::views
