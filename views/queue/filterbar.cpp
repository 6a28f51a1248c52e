#include "views/queue/filterbar.h"

#include "models/domain/language.h"
#include "views/common/labels.h"
#include "views/common/words.h"
#include "views/theme/icons.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace belay::views {
namespace {

using domain::CaseState;
using store::QueueFilter;

constexpr int spacing = 6;
constexpr int maxSearchLength = 500;

QPushButton* makeChip(const QString& name)
{
    auto* chip = new QPushButton;
    chip->setObjectName(name);
    chip->setCheckable(true);
    // A click must not take the keyboard from the list.
    chip->setFocusPolicy(Qt::TabFocus);
    setLook(chip, Look::Chip);
    return chip;
}

QToolButton* menuButton(const QString& name, const QString& words, const QString& iconName, QMenu* menu)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setAccessibleName(words);
    button->setToolTip(words);
    button->setIcon(icon(iconName));
    button->setIconSize({14, 14});
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Minimum);
    QObject::connect(button, &QToolButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(QPoint(0, button->height() + 2))); });
    return button;
}

/// Short enough for a chip.
QString roughCount(int count)
{
    return count < 10'000 ? countText(count) : countText(count / 1000) + 'k';
}

} // namespace

FilterBar::FilterBar(const tables::Session& session)
    : m_search(new QLineEdit), m_menu(new FilterMenu(session, this)), m_groupChip(makeChip("groupByCause"))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 12, 14, 12);
    column->setSpacing(8);
    column->addLayout(buildSearchRow());
    column->addLayout(buildStateRow());
    addCommand(tr("Clear the filters"), {}, [this] { clearFilters(); });
    connect(m_menu, &FilterMenu::chosen, this, &FilterBar::change);
    showFilter();
}

tables::QueueQuery FilterBar::query() const
{
    return {m_filter, m_group->isChecked() && m_filter.causeKey == 0};
}

bool FilterBar::isNarrowed() const
{
    return m_filter != QueueFilter{.states = m_filter.states, .withManualRuns = m_filter.withManualRuns};
}

void FilterBar::showFacets(const tables::QueueFacets& facets)
{
    m_menu->setWorkflows(facets.workflows);
    for (const StateChoice& choice : m_states) {
        const int count = facets.countOf(choice.states);
        choice.action->setText(choice.words + " (" + countText(count) + ')');
        if (choice.chip && !choice.states.empty())
            choice.chip->setText(choice.words + ' ' + roughCount(count));
    }
}

void FilterBar::enterCause(const store::CaseRow& row)
{
    m_causeWords = tr("Cause: %1").arg(isolated(domain::translatedHeadline(row.message)));
    change([&](QueueFilter& filter) { filter.causeKey = row.causeKey; });
}

void FilterBar::goBack()
{
    if (m_filter.causeKey != 0)
        change([](QueueFilter& filter) { filter.causeKey = 0; });
    else
        m_search->clear();
}

void FilterBar::showAllStates()
{
    change([](QueueFilter& filter) { filter.states.clear(); });
}

void FilterBar::clearFilters()
{
    change([](QueueFilter& filter) { filter = {.states = filter.states}; });
    m_search->clear();
}

bool FilterBar::eventFilter(QObject*, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape)
        m_search->clear();
    else if (key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    emit listRequested(key != Qt::Key_Escape);
    return true;
}

QLayout* FilterBar::buildSearchRow()
{
    m_search->setObjectName("queueSearch");
    m_search->setAccessibleName(tr("Search cases"));
    m_search->setPlaceholderText(tr("Search errors, workflows, order numbers…"));
    m_search->setToolTip(tr("Press / to search. Quote a phrase; prod/1234 finds that run's case."));
    m_search->setClearButtonEnabled(true);
    m_search->findChild<QToolButton*>()->setIcon(icon("x"));
    m_search->setMaxLength(maxSearchLength);
    m_search->installEventFilter(this);
    connect(m_search, &QLineEdit::textChanged, this,
            [this](const QString& text) { change([&](QueueFilter& filter) { filter.search = text.trimmed(); }); });
    addCommand(tr("Search cases"), {Qt::Key_Slash, QKeySequence::Find}, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });

    QToolButton* filter = menuButton("filterButton", tr("Filter (F)"), "funnel", m_menu);
    addCommand(tr("Filter…"), {Qt::Key_F}, [filter] { filter->click(); });

    m_group = addCommand(tr("Group by cause"), {Qt::Key_G}, [this] {
        m_filter.causeKey = 0;
        showFilter();
        emit queryChanged();
    });
    m_group->setCheckable(true);
    m_group->setChecked(tables::QueueQuery().isGrouped);
    m_groupChip->setText(tr("By cause"));
    m_groupChip->setToolTip(tr("One row for the cases that failed in the same way (G)"));
    connect(m_groupChip, &QPushButton::clicked, m_group, &QAction::trigger);

    auto* row = new QHBoxLayout;
    row->setSpacing(spacing);
    row->addWidget(m_search, 1);
    row->addWidget(filter);
    row->addWidget(m_groupChip);
    return row;
}

QLayout* FilterBar::buildStateRow()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(spacing);
    auto* menu = new QMenu(tr("Show"), this);
    const auto add = [&](const QString& name, const QString& words, const std::vector<CaseState>& states, int key) {
        QAction* action = menu->addAction(words);
        action->setObjectName("show_" + name);
        action->setCheckable(true);
        connect(action, &QAction::triggered, this,
                [this, states] { change([&](QueueFilter& filter) { filter.states = states; }); });
        QPushButton* chip = key == 0 ? nullptr : makeChip("state_" + name);
        if (chip) {
            chip->setText(words);
            action->setShortcut(key);
            addAction(action);
            connect(chip, &QPushButton::clicked, action, &QAction::trigger);
            row->addWidget(chip);
        }
        m_states.push_back({states, words, action, chip});
    };
    const auto addState = [&](CaseState state, int key) { add(domain::nameOf(state), wordsFor(state), {state}, key); };
    add("open", tr("Open"), store::awakeStates(), Qt::Key_1);
    addState(CaseState::PendingManual, Qt::Key_2);
    addState(CaseState::Replaying, Qt::Key_3);
    add("all", tr("All"), {}, Qt::Key_4);
    menu->addSeparator();
    for (const CaseState state : domain::allOf<CaseState>()) {
        if (state != CaseState::PendingManual && state != CaseState::Replaying)
            addState(state, 0);
    }
    row->addWidget(menuButton("stateButton", tr("Other states"), "chevron-down", menu));
    row->addStretch();
    return row;
}

QAction* FilterBar::addCommand(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run)
{
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    connect(action, &QAction::triggered, this, run);
    addAction(action);
    return action;
}

void FilterBar::change(const FilterMenu::Change& change)
{
    const QueueFilter before = m_filter;
    change(m_filter);
    if (m_filter != before)
        emit queryChanged();
    showFilter();
}

void FilterBar::showFilter()
{
    m_menu->showFilter(m_filter);
    m_groupChip->setChecked(m_group->isChecked());
    std::vector<FilterMenu::Active> active = m_menu->activeIn(m_filter);
    for (const StateChoice& choice : m_states) {
        const bool isChosen = choice.states == m_filter.states;
        choice.action->setChecked(isChosen);
        if (choice.chip)
            choice.chip->setChecked(isChosen);
        else if (isChosen)
            active.push_back({choice.words, [](QueueFilter& filter) { filter.states = store::awakeStates(); }});
    }
    if (m_filter.causeKey != 0)
        active.push_back({m_causeWords, [](QueueFilter& filter) { filter.causeKey = 0; }});
    showActive(active);
}

void FilterBar::showActive(const std::vector<FilterMenu::Active>& active)
{
    QStringList words;
    for (const FilterMenu::Active& filter : active)
        words << filter.words;
    if (std::exchange(m_activeWords, words) == words)
        return;
    if (QWidget* old = std::exchange(m_active, nullptr)) {
        if (old->isAncestorOf(window()->focusWidget()))
            emit listRequested(false);
        old->hide();
        old->deleteLater();
    }
    if (active.empty())
        return;

    m_active = new QWidget(this);
    // Its rows are filled to the present width, which must not become the least.
    m_active->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* rows = new QVBoxLayout(m_active);
    rows->setContentsMargins({});
    rows->setSpacing(spacing);
    // Not the layout's own rectangle, which is empty between a change and the next layout.
    const int room = rect().marginsRemoved(layout()->contentsMargins()).width();
    QHBoxLayout* row = nullptr;
    int used = 0;
    QWidget* previous = findChild<QToolButton*>("stateButton");
    for (const FilterMenu::Active& filter : active) {
        QPushButton* chip = makeChip("activeFilter");
        chip->setParent(m_active);
        chip->setChecked(true);
        chip->setText(withoutMnemonics(fontMetrics().elidedText(filter.words, Qt::ElideRight, room - 48)));
        chip->setIcon(icon("x", &Colors::accent));
        chip->setAccessibleName(tr("Clear the filter %1").arg(filter.words));
        connect(chip, &QPushButton::clicked, this, [this, clear = filter.clear] { change(clear); });
        setTabOrder(std::exchange(previous, chip), chip);
        if (!row || used + chip->sizeHint().width() > room) {
            row = new QHBoxLayout;
            row->addStretch();
            rows->addLayout(row);
            used = 0;
        }
        row->insertWidget(row->count() - 1, chip);
        used += chip->sizeHint().width() + spacing;
    }
    layout()->addWidget(m_active);
}

} // namespace belay::views
