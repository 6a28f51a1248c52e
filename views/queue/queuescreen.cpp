#include "views/queue/queuescreen.h"
#include "models/domain/language.h"
#include "views/alerts/silences.h"

#include "models/engine/workflows/tiercommands.h"
#include "views/bulk/batchstrip.h"
#include "views/bulk/bulkpanel.h"
#include "views/case/casepane.h"
#include "views/common/emptystate.h"
#include "views/common/parts.h"
#include "views/common/words.h"
#include "views/queue/filterbar.h"
#include "views/queue/queueview.h"
#include "views/theme/icons.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QStackedLayout>

namespace belay::views {
namespace {

constexpr char listWidthKey[] = "queue/listWidth";

} // namespace

using tables::QueueModel;

QueueScreen::QueueScreen(tables::Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_model(new QueueModel(session, this)), m_filters(new FilterBar(session)),
      m_notice(new Notice("queueNotice")), m_list(new QueueView(session, *m_model)), m_empty(new EmptyState),
      m_pane(new CasePane(session)), m_tierMenu(new QMenu(tr("Set the workflow's tier"), this)),
      m_side(new QStackedLayout)
{
    setObjectName("queueScreen");
    setFocusProxy(m_list);
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(buildListSide());
    auto* side = new QWidget;
    side->setLayout(m_side);
    m_side->addWidget(m_pane);
    side->addAction({}, Qt::Key_Escape, m_list, qOverload<>(&QWidget::setFocus))
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    splitter->addWidget(side);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({QSettings().value(listWidthKey, 470).toInt(), 1});
    connect(splitter, &QSplitter::splitterMoved, this, [](int width) { QSettings().setValue(listWidthKey, width); });
    auto* whole = new QHBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(splitter);

    buildTierMenu();
    connectList();
}

void QueueScreen::openCaseNamed(const QString& name)
{
    const Result<domain::RunId> id = domain::RunId::parse(name);
    if (!id)
        return report(id.error());
    m_opensFirstRow = m_checksOpenCase = false;
    // Meanwhile no key may act on the case that was open before.
    m_list->dropPicks();
    m_list->openCase(0);
    m_session.run(
        tables::Lane::Quick, this,
        [id = *id](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) { return store::caseOf(db, id); });
        },
        [this](const Result<store::CaseRow>& row) {
            if (!row)
                return report(row.error());
            m_list->openCase(row->key);
            m_openRow = *row;
            noteOpenRow();
        });
}

QWidget* QueueScreen::buildListSide()
{
    // Over the list rather than in its place, so that the list keeps the keyboard.
    auto* overlay = new QVBoxLayout(m_list->viewport());
    overlay->addWidget(m_empty);
    m_empty->setObjectName("queueEmpty");
    m_empty->hide();

    auto* rule = new QFrame;
    setLook(rule, Look::Rule);
    auto* noticeRow = new QHBoxLayout;
    noticeRow->setContentsMargins(8, 0, 8, 0);
    noticeRow->addWidget(m_notice);
    auto* side = new QFrame;
    setLook(side, Look::Surface);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_filters);
    column->addWidget(rule);
    column->addWidget(m_list, 1);
    auto* foot = new QFrame;
    setLook(foot, Look::Rule);
    column->addWidget(foot);
    column->addLayout(noticeRow);
    auto* batches = new BatchStrip(m_session);
    connect(batches, &BatchStrip::refused, this, &QueueScreen::report);
    column->addWidget(batches);
    column->addLayout(buildPickRow());
    return side;
}

QLayout* QueueScreen::buildPickRow()
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 3, 10, 3);
    const auto add = [&](const QString& text, const QString& name, const QKeySequence& key, void (QueueView::*pick)()) {
        QAction* action = m_list->addAction(text, key, this, [this, pick] {
            m_list->setFocus();
            (m_list->*pick)();
        });
        // Elsewhere the key selects text.
        action->setShortcutContext(Qt::WidgetShortcut);
        QPushButton* button = namedButton(text, name, Look::Link);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        row->addWidget(button);
        return button;
    };
    m_pickAll = add(tr("Select all"), "selectAllButton", QKeySequence::SelectAll, &QueueView::selectAll);
    m_pickAll->setToolTip(tr("Ctrl+A. Ctrl+click and Shift+click select some."));
    row->addStretch();
    m_pickCause = add(tr("Select the whole cause"), "selectCauseButton", {}, &QueueView::pickCause);
    m_pickCause->setToolTip(tr("Space"));
    m_pickCause->hide();
    return row;
}

void QueueScreen::buildTierMenu()
{
    auto* tiers = new QActionGroup(this);
    for (const domain::Tier tier : domain::allOf<domain::Tier>()) {
        QAction* action = m_tierMenu->addAction(wordsFor(tier), this, [this, tier] { setTier(tier); });
        action->setObjectName("tier_" + domain::nameOf(tier));
        action->setCheckable(true);
        tiers->addAction(action);
    }
    noteOpenRow();
}

void QueueScreen::connectList()
{
    connect(m_filters, &FilterBar::queryChanged, this, [this] {
        m_opensFirstRow = false;
        m_list->dropPicks();
        store::QueueFilter before = m_model->query().filter;
        before.causeKey = m_filters->query().filter.causeKey;
        m_checksOpenCase |= before != m_filters->query().filter;
        m_model->setQuery(m_filters->query());
    });
    connect(m_filters, &FilterBar::listRequested, this, [this](bool opensFirst) {
        m_list->setFocus();
        m_opensFirstRow = opensFirst;
        openFirstRow();
    });
    connect(m_model, &QueueModel::listed, this, &QueueScreen::onListed);
    connect(m_model, &QueueModel::dataChanged, this, &QueueScreen::noteOpenRow);
    connect(m_model, &QueueModel::facetsChanged, this, [this] {
        m_filters->showFacets(m_model->facets());
        emit openCountChanged(m_model->facets().openCases);
    });
    connect(&m_session, &tables::Session::instancesChanged, this, &QueueScreen::showEmptyState);

    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, this, &QueueScreen::showMenu);

    connect(m_list, &QueueView::caseOpened, this, &QueueScreen::showCase);
    m_pane
        ->addAction(tr("Silence this cause…"), this,
                    [this] { askForSilence(m_session, this, m_openRow ? &*m_openRow : nullptr); })
        ->setObjectName("silenceCause");
    connect(m_pane, &CasePane::caseChosen, this, &QueueScreen::openCaseNamed);
    connect(m_list, &QueueView::picksChanged, this, &QueueScreen::showPicks);
    connect(m_list, &QueueView::groupEntered, m_filters, &FilterBar::enterCause);
    connect(m_list, &QueueView::backRequested, m_filters, &FilterBar::goBack);
    connect(m_empty, &EmptyState::actionTriggered, this, [this] {
        m_list->setFocus();
        m_emptyAction();
    });
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
}

void QueueScreen::onListed()
{
    // No key may act on a case that a filter has hidden.
    if (m_model->isWhole() && std::exchange(m_checksOpenCase, false) && m_model->rowOfCase(m_list->openCaseKey()) < 0)
        m_list->openCase(0);
    openFirstRow();
    showEmptyState();
    refreshPickRow();
    const QString stale = tr("The list may be out of date.");
    if (!m_model->error().isEmpty() && m_model->rowCount() > 0 && m_session.error().isEmpty())
        report({Error::Code::Failed, stale + ' ' + domain::translated(m_model->error())});
    else if (m_notice->text().startsWith(stale))
        m_notice->clear();
}

void QueueScreen::openFirstRow()
{
    if (m_model->isListed() && std::exchange(m_opensFirstRow, false) && m_model->rowCount() > 0)
        m_list->openCase(m_model->entryAt(0).caseKey);
}

void QueueScreen::showEmptyState()
{
    if (!m_model->isListed())
        return;
    m_empty->setVisible(m_model->rowCount() == 0);
    if (m_model->rowCount() > 0)
        return;

    const auto& instances = m_session.instances();
    const auto failing = std::ranges::find_if(instances, [](const auto& one) { return !one.sync.error.isEmpty(); });
    const bool isReading = std::ranges::any_of(instances, [](const auto& one) { return one.sync.completeAt == 0; });
    const store::QueueFilter filter = m_filters->query().filter;
    const int inOtherStates = m_model->facets().countOf({});
    const QString showAll = inOtherStates > 0
                                ? tr("Show %1 in other states").arg(countText(inOtherStates, tr("case"), tr("cases")))
                                : QString();
    m_emptyAction = [this] { m_filters->showAllStates(); };

    if (!m_model->error().isEmpty()) {
        m_empty->setContent(icon("exclamation-triangle", Tone::Danger), tr("The queue cannot be read"),
                            m_model->error(), tr("Try again"));
        m_emptyAction = [this] { m_model->catchUp(); };
    } else if (m_filters->isNarrowed()) {
        m_empty->setContent(icon("search"), tr("No case matches"),
                            filter.search.isEmpty() ? tr("Take a filter off to see more.")
                                                    : tr("Try fewer words. Masked values cannot be searched for."),
                            showAll.isEmpty() ? tr("Clear the filters") : showAll);
        if (showAll.isEmpty())
            m_emptyAction = [this] { m_filters->clearFilters(); };
    } else if (failing != instances.end()) {
        m_empty->setContent(
            icon("exclamation-triangle", Tone::Warning), tr("%1 cannot be read").arg(failing->settings.name),
            tr("%1\nBelay keeps trying. The connection can be changed in Settings.").arg(failing->sync.error));
    } else if (isReading) {
        m_empty->setContent(icon("arrow-repeat"), tr("Reading n8n's history"),
                            tr("Failures show here as they are found, newest first."));
    } else if (filter.states.size() == 1) {
        m_empty->setContent(icon("inbox"), tr("No case is in this state"), {}, showAll);
    } else {
        m_empty->setContent(icon("check-circle", Tone::Good), tr("Nothing needs a decision"),
                            tr("A run that fails in n8n shows here."), showAll);
    }
}

void QueueScreen::showCase(qint64 key)
{
    m_pane->showCase(key);
    m_openRow.reset();
    noteOpenRow();
    refreshPickRow();
}

void QueueScreen::showPicks()
{
    const bool hasPicks = !m_list->picks().isEmpty();
    if (hasPicks && !m_bulk) {
        m_bulk = new BulkPanel(m_session);
        m_side->addWidget(m_bulk);
        connect(m_bulk, &BulkPanel::replayStarted, m_list, &QueueView::dropPicks);
    }
    if (!m_bulk)
        return;
    if (!hasPicks && m_bulk->isAncestorOf(window()->focusWidget()))
        m_list->setFocus();
    m_bulk->setSelection(m_list->picks().selection());
    m_side->setCurrentWidget(hasPicks ? static_cast<QWidget*>(m_bulk) : m_pane);
}

void QueueScreen::refreshPickRow()
{
    const int row = m_model->rowOfCase(m_list->openCaseKey());
    const int count = row < 0 ? 0 : m_model->entryAt(row).count;
    m_pickCause->setText(tr("Select the %1 of this cause").arg(countText(count)) + " (" + m_pickCause->toolTip() + ')');
    m_pickCause->setVisible(count > 1);
    m_pickAll->setEnabled(m_model->rowCount() > 0);
}

void QueueScreen::noteOpenRow()
{
    const int row = m_model->rowOfCase(m_list->openCaseKey());
    if (const store::CaseRow* loaded = row < 0 ? nullptr : m_model->caseAt(row))
        m_openRow = *loaded;
    for (QAction* action : m_tierMenu->actions())
        action->setEnabled(m_openRow.has_value());
    if (m_openRow)
        m_tierMenu->actions().at(static_cast<int>(m_openRow->tier))->setChecked(true);
}

void QueueScreen::showMenu(const QPoint& position)
{
    if (!m_list->selectionModel()->hasSelection())
        return;
    auto* menu = new QMenu(this);
    menu->setObjectName("queueMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_list->picks().isEmpty()) {
        // A row can stand for many cases, and these commands act on one.
        menu->addAction(m_openRow ? m_openRow->id.toString() : QString())->setEnabled(false);
        menu->addActions(m_pane->commands());
        menu->addSeparator();
        menu->addMenu(m_tierMenu);
    } else {
        menu->addActions(m_bulk->commands());
    }
    menu->popup(m_list->viewport()->mapToGlobal(position));
}

void QueueScreen::setTier(domain::Tier tier)
{
    m_session.run(
        tables::Lane::Command, this,
        [row = *m_openRow, tier](store::Store& store, const std::stop_token&) {
            return engine::setTier(store, row.id.instance, row.workflowId, tier);
        },
        [this](const Result<>& done) {
            if (!done)
                report(done.error());
        });
}

void QueueScreen::report(const Error& error)
{
    m_notice->showMessage(Tone::Danger, error.message, tr("Dismiss"));
}

} // namespace belay::views
