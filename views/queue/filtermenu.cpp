#include "views/queue/filtermenu.h"

#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/words.h"

namespace belay::views {

using store::QueueFilter;

FilterMenu::FilterMenu(const tables::Session& session, QWidget* parent) : QMenu(parent), m_session(session)
{
    setObjectName("filterMenu");
    QMenu* tiers = addMenu(tr("Filter by tier"));
    for (const domain::Tier tier : domain::allOf<domain::Tier>())
        addChoice(tiers, wordsFor(tier), &QueueFilter::tier, tier);
    QMenu* classes = addMenu(tr("Filter by class"));
    for (const domain::ErrorClass errorClass : domain::allOf<domain::ErrorClass>())
        addChoice(classes, wordsFor(errorClass), &QueueFilter::errorClass, errorClass);
    m_workflowMenu = addMenu(tr("Filter by workflow"));
    m_workflowMenu->setEnabled(false);
    m_instanceMenu = addMenu(tr("Filter by instance"));

    QMenu* times = addMenu(tr("Filter by time"));
    const auto addTime = [&](const QString& text, qint64 sinceHours, qint64 untilHours) {
        times->addAction(text, this, [this, sinceHours, untilHours] {
            const auto ago = [](qint64 hours) { return hours == 0 ? 0 : currentTime() - hours * 3'600'000; };
            emit chosen([&](QueueFilter& filter) {
                filter.since = ago(sinceHours);
                filter.until = ago(untilHours);
            });
        });
    };
    addTime(tr("The last hour"), 1, 0);
    addTime(tr("The last 24 hours"), 24, 0);
    addTime(tr("The last 7 days"), 7 * 24, 0);
    addTime(tr("The last 30 days"), 30 * 24, 0);
    addTime(tr("Older than 7 days"), 0, 7 * 24);
    addSeparator();
    QAction* mine = addAction(tr("Only mine"), Qt::Key_M, this, [this](bool isOn) {
        emit chosen([&](QueueFilter& filter) { filter.assignee = isOn ? m_session.user() : QString(); });
    });
    mine->setObjectName("filterMine");
    mine->setCheckable(true);
    m_choices.insert(mine, [this] { return !m_filter.assignee.isEmpty(); });
    // Its key works while the menu is closed.
    parent->addAction(mine);
    addChoice(this, tr("Include manual test runs"), &QueueFilter::withManualRuns, true);

    connect(&session, &tables::Session::instancesChanged, this, &FilterMenu::listInstances);
    listInstances();
}

void FilterMenu::setWorkflows(const std::vector<store::WorkflowRow>& workflows)
{
    const bool spansInstances =
        std::ranges::adjacent_find(workflows, std::not_equal_to(), &store::WorkflowRow::instance) != workflows.end();
    Names names;
    for (const store::WorkflowRow& workflow : workflows) {
        // By length: measuring hundreds of names at each change would hold the window up.
        const QString name = isolated(shortened(workflow.name, 60));
        names.emplace_back(workflow.key, spansInstances ? name + " · " + workflow.instance : name);
    }
    fill(m_workflowMenu, &QueueFilter::workflowKey, m_workflows, std::move(names));
}

void FilterMenu::showFilter(const QueueFilter& filter)
{
    m_filter = filter;
    for (auto choice = m_choices.cbegin(); choice != m_choices.cend(); ++choice)
        choice.key()->setChecked(choice.value()());
}

std::vector<FilterMenu::Active> FilterMenu::activeIn(const QueueFilter& filter) const
{
    std::vector<Active> active;
    const auto add = [&](auto field, const QString& words) {
        active.push_back({words, [field](QueueFilter& changed) { changed.*field = {}; }});
    };
    const auto nameIn = [](const Names& names, qint64 key) {
        const auto found = std::ranges::find(names, key, &Names::value_type::first);
        return found == names.end() ? tr("Removed") : found->second;
    };
    if (filter.tier)
        add(&QueueFilter::tier, wordsFor(*filter.tier));
    if (filter.errorClass)
        add(&QueueFilter::errorClass, wordsFor(*filter.errorClass));
    if (filter.workflowKey != 0)
        add(&QueueFilter::workflowKey, nameIn(m_workflows, filter.workflowKey));
    if (filter.instanceKey != 0)
        add(&QueueFilter::instanceKey, nameIn(m_instances, filter.instanceKey));
    if (filter.since != 0)
        add(&QueueFilter::since, tr("Since %1").arg(localTime(filter.since)));
    if (filter.until != 0)
        add(&QueueFilter::until, tr("Before %1").arg(localTime(filter.until)));
    if (!filter.assignee.isEmpty())
        add(&QueueFilter::assignee, tr("Mine"));
    if (filter.withManualRuns)
        add(&QueueFilter::withManualRuns, tr("With test runs"));
    return active;
}

template <typename Field, typename Value>
QAction* FilterMenu::addChoice(QMenu* menu, const QString& text, Field QueueFilter::*field, Value value)
{
    QAction* action = menu->addAction(withoutMnemonics(text));
    action->setCheckable(true);
    action->setChecked(m_filter.*field == value);
    m_choices.insert(action, [this, field, value] { return m_filter.*field == value; });
    connect(action, &QAction::triggered, this, [this, field, value](bool isOn) {
        emit chosen([&](QueueFilter& filter) { filter.*field = isOn ? Field(value) : Field(); });
    });
    return action;
}

void FilterMenu::fill(QMenu* menu, qint64 QueueFilter::*field, Names& shown, Names names)
{
    menu->setEnabled(!names.empty());
    // An open menu is left as it is, so that its items do not move.
    if (names == shown || menu->isVisible())
        return;
    // To make hundreds of items anew for each workflow that a sync brings would hold the window up.
    std::map<Names::value_type, QAction*> unused;
    for (size_t place = 0; place < shown.size(); ++place)
        unused[shown[place]] = menu->actions().at(static_cast<qsizetype>(place));
    shown = std::move(names);
    for (qsizetype place = 0; const auto& choice : shown) {
        const auto kept = unused.extract(choice);
        QAction* action = kept ? kept.mapped() : addChoice(menu, choice.second, field, choice.first);
        if (QAction* there = menu->actions().at(place++); there != action)
            menu->insertAction(there, action);
    }
    for (const auto& [choice, action] : unused) {
        m_choices.remove(action);
        delete action;
    }
}

void FilterMenu::listInstances()
{
    Names names;
    for (const store::Instance& instance : m_session.instances())
        names.emplace_back(instance.key, instance.settings.name);
    fill(m_instanceMenu, &QueueFilter::instanceKey, m_instances, std::move(names));
}

} // namespace belay::views
