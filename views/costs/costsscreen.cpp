#include "views/costs/costsscreen.h"

#include "models/domain/language.h"
#include "models/engine/costs/usage.h"
#include "models/tables/files.h"
#include "views/charts/figuretile.h"
#include "views/common/emptystate.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"
#include "views/costs/costdetails.h"
#include "views/prices/limitsdialog.h"
#include "views/prices/pricesdialog.h"
#include "views/theme/icons.h"
#include "views/workflows/actionbutton.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QStackedLayout>
#include <QTimer>

namespace belay::views {
namespace {

using store::CostGroup;
using store::CostStep;

constexpr char daysKey[] = "costs/days";
constexpr int ranges[] = {1, 7, 30, 90, 365};
constexpr int mostDaysByHour = 30;

QMenu* menuUnder(QPushButton* button, const QString& title, QWidget* screen)
{
    auto* menu = new QMenu(title, screen);
    button->setAccessibleName(title);
    QObject::connect(button, &QPushButton::clicked, menu,
                     [=] { menu->popup(button->mapToGlobal(QPoint(0, button->height() + 2))); });
    return menu;
}

CostChoice withDays(CostChoice choice, int days)
{
    choice.days = days;
    choice.step = days == 1 ? CostStep::Hour : CostStep::Day;
    return choice;
}

} // namespace

CostsScreen::CostsScreen(tables::Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_choice(std::make_unique<CostChoice>()), m_refresh(new QTimer(this)),
      m_instances(namedButton({}, "costInstance")), m_export(namedButton(tr("Export…"), "exportButton")),
      m_notice(new Notice("costNotice")), m_tiles{new FigureTile(tr("Spent"), "spentTile"),
                                                  new FigureTile(tr("Lost to failures and retries"), "lostTile"),
                                                  new FigureTile(tr("Budget"), "budgetTile"),
                                                  new FigureTile(tr("Not exact"), "inexactTile")},
      m_leftOut(new Notice("costsLeftOut")), m_pages(new QStackedLayout), m_empty(new EmptyState),
      m_chart(new TimeChart), m_details(new CostDetails(session, m_chart))
{
    setObjectName("costsScreen");
    auto* tiles = new QHBoxLayout;
    for (FigureTile* tile : m_tiles)
        tiles->addWidget(tile, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 12, 20, 14);
    column->setSpacing(10);
    column->addLayout(buildHeader());
    column->addWidget(m_notice);
    column->addLayout(tiles);
    column->addWidget(m_leftOut);
    column->addLayout(m_pages, 1);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(buildBody());

    m_refresh->setSingleShot(true);
    connect(m_refresh, &QTimer::timeout, this, &CostsScreen::load);
    connect(&session, &tables::Session::changed, this, [this] { ++m_changes; });
    connect(&session, &tables::Session::instancesChanged, this, &CostsScreen::listInstances);
    connect(m_details, &CostDetails::caseRequested, this, &CostsScreen::caseRequested);
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
    connect(m_leftOut, &Notice::actionTriggered, this,
            [this] { showPrices(m_session, this, m_reading->report.unpricedModels.value(0)); });
    connect(m_empty, &EmptyState::actionTriggered, this,
            [this] { choose(withDays({.group = m_choice->group}, std::ranges::max(ranges))); });
    listInstances();
    const int days = QSettings().value(daysKey).toInt();
    choose(withDays({}, std::ranges::count(ranges, days) ? days : m_choice->days));
}

CostsScreen::~CostsScreen()
{
    m_job.cancel();
}

void CostsScreen::showEvent(QShowEvent*)
{
    load();
}

void CostsScreen::hideEvent(QHideEvent*)
{
    m_job.cancel();
    m_refresh->stop();
}

QLayout* CostsScreen::buildHeader()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(plainLabel(tr("Costs"), Look::Title), 1);
    addRanges(row);
    row->addWidget(buildSplitMenu());
    menuUnder(m_instances, tr("Costs of"), this)->setObjectName("costInstances");
    row->addWidget(m_instances);
    row->addWidget(buttonFor(addAction(tr("Prices…"), this, [this] { showPrices(m_session, this); }), tr("Prices"),
                             "pricesButton"));
    row->addWidget(buttonFor(addAction(tr("Limits…"), this, [this] { showLimits(m_session, this); }), tr("Limits"),
                             "limitsButton"));
    QMenu* formats = menuUnder(m_export, tr("Export the costs"), this);
    formats->addAction(tr("CSV…"), this, [this] { askForFile("csv"); })->setObjectName("export_csv");
    formats->addAction(tr("Chart as PNG…"), this, [this] { askForFile("png"); })->setObjectName("export_png");
    row->addWidget(m_export);
    return row;
}

void CostsScreen::addRanges(QBoxLayout* row)
{
    for (const int days : ranges) {
        QAction* action = addAction(tr("Costs of the last %1").arg(rangeWords(days)), this,
                                    [this, days] { choose(withDays(*m_choice, days)); });
        QPushButton* button = buttonFor(action, rangeWords(days), QString("range%1").arg(days), Look::Chip);
        button->setCheckable(true);
        row->addWidget(button);
        m_controls.emplace_back([this, button, days] { button->setChecked(m_choice->days == days); });
    }
}

QWidget* CostsScreen::buildSplitMenu()
{
    QPushButton* button = namedButton({}, "costSplit");
    QMenu* menu = menuUnder(button, tr("Split the costs"), this);
    const auto offer = [&](const QString& text, const char* name, auto field, auto value) {
        QAction* action = menu->addAction(text, this, [this, field, value] {
            CostChoice choice = *m_choice;
            choice.*field = value;
            choose(choice);
        });
        action->setObjectName(name);
        action->setCheckable(true);
        m_controls.emplace_back([this, action, field, value] { action->setChecked((*m_choice).*field == value); });
        return action;
    };
    // In the order of `CostGroup`.
    const QList<QAction*> groups{offer(tr("By workflow"), "by_workflow", &CostChoice::group, CostGroup::Workflow),
                                 offer(tr("By model"), "by_model", &CostChoice::group, CostGroup::Model),
                                 offer(tr("By tier"), "by_tier", &CostChoice::group, CostGroup::Tier)};
    menu->addSeparator();
    QAction* byDay = offer(tr("Per day"), "per_day", &CostChoice::step, CostStep::Day);
    QAction* byHour = offer(tr("Per hour"), "per_hour", &CostChoice::step, CostStep::Hour);
    m_controls.emplace_back([=, this] {
        button->setText(groups[static_cast<int>(m_choice->group)]->text() + " ▾");
        byDay->setEnabled(m_choice->days > 1);
        byHour->setEnabled(m_choice->days <= mostDaysByHour);
    });
    return button;
}

QWidget* CostsScreen::buildBody()
{
    m_chart->setObjectName("costChart");
    auto* body = new QWidget;
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addWidget(m_chart, 1);
    column->addWidget(m_details, 1);
    return body;
}

void CostsScreen::listInstances()
{
    QList<std::pair<qint64, QString>> listed{{0, tr("All instances")}};
    for (const store::Instance& instance : m_session.instances())
        listed.append({instance.key, withoutMnemonics(instance.settings.name)});
    m_instances->setVisible(listed.size() > 2);
    const auto chosen = std::ranges::find(listed, m_choice->instance, &std::pair<qint64, QString>::first);
    const auto chooseInstance = [this](qint64 key) {
        CostChoice choice = *m_choice;
        choice.instance = key;
        choose(choice);
        listInstances();
    };
    if (chosen == listed.end())
        return chooseInstance(0);
    m_instances->setText(shortened(chosen->second, 20) + " ▾");

    // Each sync comes here, so actions are changed in place: the menu may be open.
    auto* menu = findChild<QMenu*>("costInstances");
    while (menu->actions().size() > listed.size())
        delete menu->actions().constLast();
    while (menu->actions().size() < listed.size()) {
        QAction* action = menu->addAction(QString());
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [=] { chooseInstance(action->data().toLongLong()); });
    }
    const QList<QAction*> actions = menu->actions();
    for (qsizetype i = 0; i < listed.size(); ++i) {
        actions[i]->setData(listed[i].first);
        actions[i]->setText(listed[i].second);
        actions[i]->setChecked(listed[i].first == m_choice->instance);
    }
}

void CostsScreen::choose(const CostChoice& choice)
{
    *m_choice = choice;
    QSettings().setValue(daysKey, choice.days);
    for (const auto& follow : m_controls)
        follow();
    if (isVisible())
        load();
}

void CostsScreen::load()
{
    m_job.cancel();
    m_refresh->stop();
    const bool isCurrent = m_reading && m_reading->choice == *m_choice && m_changesRead == m_changes;
    m_job = m_session.run(
        tables::Lane::Heavy, this,
        [choice = *m_choice, known = isCurrent ? m_reading : nullptr](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) {
                return known && known->stamp == costStamp(db)
                           ? known
                           : std::make_shared<const CostReading>(readCosts(db, choice));
            });
        },
        [this, changes = m_changes, began = currentTime()](const Result<std::shared_ptr<const CostReading>>& reading) {
            // A slow reading is repeated less often.
            m_refresh->start(static_cast<int>(std::clamp<qint64>(10 * (currentTime() - began), 2000, 60'000)));
            m_changesRead = reading ? changes : -1;
            if (!reading) {
                m_empty->setContent(icon("exclamation-triangle"), tr("The costs cannot be read"),
                                    reading.error().message);
                m_pages->setCurrentWidget(m_empty);
            } else if (std::exchange(m_reading, *reading) != *reading) {
                present();
            }
        });
}

void CostsScreen::present()
{
    const CostReading& reading = *m_reading;
    const store::CostReport& report = reading.report;
    const TileFigure figures[] = {spentFigure(reading), lostFigure(report.total), reading.budget,
                                  inexactFigure(report)};
    for (size_t i = 0; i < m_tiles.size(); ++i)
        m_tiles[i]->setFigure(figures[i].value, figures[i].note, figures[i].tone);
    m_leftOut->showMessage(Tone::Warning, report.leftOut.join(' '),
                           report.unpricedModels.isEmpty() ? QString() : tr("Set a price…"));
    m_chart->setData(costChart(reading));
    m_details->setReading(m_reading);

    const bool isWidest = reading.choice.days == std::ranges::max(ranges) && reading.choice.instance == 0;
    m_empty->setContent(icon("bar-chart"), tr("No model calls in the last %1").arg(rangeWords(reading.choice.days)),
                        m_session.instances().empty()
                            ? tr("Connect an n8n instance in Settings, and its model calls will stand here.")
                            : tr("Belay reads tokens from the runs that n8n saves. Run a workflow that calls a model, "
                                 "with “Save successful production executions” on in its settings."),
                        isWidest ? QString() : tr("Look at the whole year"));
    m_pages->setCurrentIndex(report.total.calls > 0 ? 1 : 0);
    if (hasFocus() && m_details->isVisible())
        m_details->setFocus();
}

void CostsScreen::askForFile(const QString& suffix)
{
    if (!m_reading)
        return;
    auto* dialog = new QFileDialog(this, tr("Export the costs"), {}, "*." + suffix);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile("belay-costs." + suffix);
    connect(dialog, &QFileDialog::fileSelected, this, [this, suffix](const QString& path) { exportTo(path, suffix); });
    dialog->open();
}

void CostsScreen::exportTo(const QString& path, const QString& suffix)
{
    const auto tell = [this, path](const Result<>& saved) {
        m_notice->showMessage(saved ? Tone::Good : Tone::Danger,
                              saved ? tr("Exported to %1").arg(path) : saved.error().message, tr("Dismiss"));
    };
    if (suffix == "png") {
        ChartData titled = m_chart->chartData();
        titled.caption =
            tr("Model calls in the %1 to %2: %3")
                .arg(rangeWords(m_reading->choice.days), periodTitle(m_reading->periods.back().from, CostStep::Day),
                     domain::translated(m_reading->report.total.costText()));
        TimeChart picture;
        picture.setData(std::move(titled));
        return tell(picture.savePng(path));
    }
    m_session.run(
        tables::Lane::Network, this,
        [reading = m_reading, path](store::Store&, const std::stop_token&) {
            return tables::writeFile(path, engine::costCsv(reading->report, reading->choice.group));
        },
        tell);
}

} // namespace belay::views
