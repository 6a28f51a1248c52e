#include "views/case/inspector.h"

#include "models/domain/language.h"
#include "models/domain/runs/rundata.h"
#include "views/case/historyview.h"
#include "views/case/jsonview.h"
#include "views/case/modelcallsview.h"
#include "views/case/stepper.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QTabBar>

#include <nlohmann/json.hpp>

namespace belay::views {
namespace {

namespace rundata = domain::rundata;

std::vector<tables::JsonRoot> itemLists(const std::vector<const Json*>& lists, const QString& label)
{
    std::vector<tables::JsonRoot> roots;
    roots.reserve(lists.size());
    for (const Json* items : lists)
        roots.push_back({label.arg(roots.size() + 1), items, true});
    return roots;
}

std::vector<tables::JsonRoot> whole(const Json& value)
{
    return value.is_null() ? std::vector<tables::JsonRoot>() : std::vector{tables::JsonRoot{.value = &value}};
}

} // namespace

Inspector::Inspector(tables::Session& session, tables::OpenCase& openCase, tables::CaseActions& actions,
                     QAction* reveal)
    : m_case(openCase), m_tabs(new QTabBar), m_masks(new ElidedLabel(Look::Muted)),
      m_reveal(namedButton(tr("Reveal…"), "revealButton", Look::Link)), m_revealed(new Notice("revealedNotice")),
      m_nodeRow(new QWidget), m_nodeName(new ElidedLabel(Look::Muted)), m_runs(new Stepper(tr("Run"), "nodeRun")),
      m_pages(new QStackedWidget), m_modelCalls(new ModelCallsView)
{
    setLook(this, Look::Card);
    m_tabs->setObjectName("caseTabs");
    m_tabs->setAccessibleName(tr("Details"));
    m_tabs->setExpanding(false);
    m_masks->setObjectName("maskCount");
    m_masks->setToolTip(tr("In the whole run"));
    m_masks->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_nodeName->setObjectName("nodeName");
    m_reveal->setAccessibleName(reveal->text());

    const char* treeNames[] = {"inputTree", "outputTree", "parametersTree", "errorTree"};
    for (const QString& title : {tr("Input"), tr("Output"), tr("Parameters"), tr("Error")}) {
        const int tab = m_tabs->addTab(title);
        m_trees.at(tab) = new JsonView(session, title, treeNames[tab]);
        m_pages->addWidget(m_trees.at(tab));
    }
    m_tabs->addTab(tr("Model calls"));
    m_pages->addWidget(m_modelCalls);
    m_tabs->addTab(tr("History"));
    m_pages->addWidget(new HistoryView(openCase, actions));
    // It takes the room that the cards leave, whatever its pages would like.
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_pages->setMinimumHeight(130);

    auto* top = new QHBoxLayout;
    top->setSpacing(4);
    top->addWidget(m_tabs);
    top->addWidget(m_masks, 1);
    top->addWidget(m_reveal);
    auto* nodeRow = new QHBoxLayout(m_nodeRow);
    nodeRow->setContentsMargins(0, 2, 0, 0);
    nodeRow->addWidget(m_nodeName, 1);
    nodeRow->addWidget(m_runs);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 4, 10, 8);
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(m_revealed);
    column->addWidget(m_nodeRow);
    column->addWidget(m_pages, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, &Inspector::refresh);
    connect(m_runs, &Stepper::stepped, this, [this] {
        m_run = m_runs->isAtEnd() ? -1 : m_runs->current();
        refresh();
    });
    connect(&openCase, &tables::OpenCase::evidenceChanged, this, &Inspector::takeEvidence);
    connect(&openCase, &tables::OpenCase::changed, this, [this] {
        if (m_tabs->currentIndex() == ModelCalls)
            refresh();
    });
    connect(m_revealed, &Notice::actionTriggered, &openCase, &tables::OpenCase::mask);
    connect(m_reveal, &QPushButton::clicked, reveal, &QAction::trigger);
    const auto followReveal = [this, reveal] {
        m_reveal->setEnabled(reveal->isEnabled());
        m_reveal->setToolTip(reveal->toolTip());
    };
    connect(reveal, &QAction::changed, this, followReveal);
    followReveal();
}

void Inspector::setNode(int node)
{
    m_node = node;
    m_run = -1;
    refresh();
}

void Inspector::setHasRun(bool hasRun)
{
    if (m_tabs->isTabVisible(Input) == hasRun)
        return;
    if (!hasRun)
        m_runTab = m_tabs->currentIndex();
    m_tabs->setCurrentIndex(History);
    for (int tab = Input; tab < History; ++tab)
        m_tabs->setTabVisible(tab, hasRun);
    // Qt does not tell the layout that tabs have come or gone.
    m_tabs->updateGeometry();
    m_tabs->setCurrentIndex(hasRun ? m_runTab : History);
    m_reveal->setVisible(hasRun);
}

void Inspector::focusNote()
{
    m_tabs->setCurrentIndex(History);
    m_pages->currentWidget()->setFocus();
}

void Inspector::takeEvidence()
{
    // The tabs that are not on show must not hold on to revealed data either.
    for (JsonView* tree : m_trees)
        tree->release();
    m_modelCalls->release();

    const qint64 masks = m_case.evidence().masks;
    m_masks->setText(masks > 0 ? countText(masks, tr("value masked"), tr("values masked")) : QString());
    if (m_case.isRevealed())
        m_revealed->showMessage(Tone::Warning, tr("Revealed: nothing is masked. This is in the audit log."),
                                tr("Mask again"));
    else if (m_case.isRevealing())
        m_revealed->showMessage(Tone::Accent, tr("Fetching the original from n8n…"), tr("Cancel"));
    else
        m_revealed->clear();
    refresh();
}

void Inspector::refresh()
{
    const auto tab = static_cast<Tab>(m_tabs->currentIndex());
    const tables::OpenCase::Evidence& evidence = m_case.evidence();
    const domain::OutlineNode* node = outline() && m_node >= 0 ? &outline()->nodes.at(m_node) : nullptr;
    const QString waiting = evidence.problem.isEmpty() ? tr("Loading…") : domain::translated(evidence.problem);
    const QString caseName = m_case.detail() ? m_case.detail()->row.id.toString() : QString();
    m_pages->setCurrentIndex(tab);
    m_nodeRow->setVisible(tab < ModelCalls && node);

    if (tab == ModelCalls) {
        const qint64 execution = m_case.attempt() ? m_case.attempt()->run.id : 0;
        auto costs = m_case.costs().calls;
        m_modelCalls->setCosts(std::move(costs[execution]));
        m_modelCalls->present(evidence.data, caseName + '\n' + QString::number(execution),
                              evidence.data ? tr("No model was called in this run.") : waiting);
    }
    if (tab >= ModelCalls)
        return;

    const std::span<const Json> runs = rundata::runs(evidence.data ? *evidence.data : json::null(), m_node);
    const int count = static_cast<int>(runs.size());
    const int run = m_run >= 0 && m_run < count ? m_run : count - 1;
    m_runs->setSteps(tab == Parameters ? 0 : count, run);
    if (node)
        m_nodeName->setText(isolated(node->name) + (node->action.isEmpty() ? "" : " · " + isolated(node->action)));
    const Content content =
        evidence.data ? contentOf(tab, *evidence.data, run < 0 ? json::null() : runs[run]) : Content{{}, waiting};
    m_trees.at(tab)->present(evidence.data, content.roots, caseName + '\n' + (node ? node->name : QString()),
                             content.emptyText);
}

Inspector::Content Inspector::contentOf(Tab tab, const Json& document, const Json& run) const
{
    const int failedNode = outline() ? outline()->failedNode : -1;
    const bool hasRun = !run.is_null();
    const QString noRun = m_node == failedNode ? tr("n8n kept no data of this node.") : tr("This node did not run.");
    switch (tab) {
    case Input:
        return {itemLists(rundata::inputs(document, run), tr("input %1")), hasRun ? tr("No items went in.") : noRun};
    case Output:
        return {itemLists(rundata::outputs(run), tr("output %1")), hasRun ? tr("No items came out.") : noRun};
    case Parameters:
        return {whole(rundata::parameters(document, m_node)), tr("This node has only n8n's default parameters.")};
    default:
        break;
    }
    const Json& own = json::at(run, "error");
    const bool endedTheRun = failedNode < 0 || (m_node == failedNode && m_run < 0);
    return {whole(own.is_null() && endedTheRun ? rundata::error(document) : own),
            endedTheRun ? tr("n8n recorded no error.") : tr("This node had no error.")};
}

const domain::Outline* Inspector::outline() const
{
    const domain::Attempt* attempt = m_case.attempt();
    return attempt && attempt->failure ? &attempt->failure->outline : nullptr;
}

} // namespace belay::views
