#include "views/workflows/nodelist.h"

#include "models/engine/workflows/workflowcommands.h"
#include "views/case/reasondialog.h"
#include "views/common/labels.h"
#include "views/fixes/changedialog.h"
#include "views/workflows/actionbutton.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTimer>
#include <QTreeWidget>

namespace belay::views {
namespace {

using domain::Role;
using engine::WorkflowNode;

/// So that running down the table with the arrow keys asks n8n for nothing.
constexpr int selectionPauseMs = 150;
constexpr int refreshPauseMs = 2000;

QString whatItDoes(const WorkflowNode& node)
{
    if (node.isGone)
        return NodeList::tr("no longer there");
    if (node.isInGate)
        return NodeList::tr("approval gate");
    // In the order of `domain::Effect`.
    const QStringList words{NodeList::tr("changes nothing"), NodeList::tr("reads"), NodeList::tr("calls a model"),
                            NodeList::tr("writes"),          NodeList::tr("sends"), NodeList::tr("runs a workflow"),
                            NodeList::tr("may write")};
    return words.value(static_cast<int>(node.effect));
}

QString summaryOf(const WorkflowNode& node)
{
    QStringList parts{whatItDoes(node)};
    if (node.followsGate)
        parts << NodeList::tr("gated");
    if (node.declaration)
        parts << (node.hasLapsed() ? NodeList::tr("⚠ lapsed") : NodeList::tr("✓ idempotent"));
    return parts.join(" · ");
}

QString descriptionOf(const WorkflowNode& node)
{
    QStringList lines{shortened(node.action, 200), node.type};
    if (const auto& declared = node.declaration) {
        lines << NodeList::tr("Declared idempotent by %1: %2")
                     .arg(declared->declaredBy, shortened(declared->reason, 300));
        if (node.hasLapsed()) {
            lines << NodeList::tr("That has lapsed: it was said of %1.")
                         .arg(shortened(declared->action.isEmpty() ? declared->type : declared->action, 200));
        }
    }
    lines.removeAll(QString());
    return leftToRight(lines.join('\n'));
}

} // namespace

NodeList::NodeList(tables::Session& session)
    : m_session(session), m_list(new QTreeWidget), m_description(paragraphLabel({}, Look::Muted)),
      m_loading(new Notice("nodesNotice")), m_refusal(new Notice("nodeRefusal")), m_pause(new QTimer(this))
{
    m_list->setObjectName("nodeList");
    m_list->setAccessibleName(tr("Nodes"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setStyleSheet("QTreeView { padding: 4px; }");
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    m_description->setObjectName("nodeDescription");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addWidget(plainLabel(tr("Nodes, as n8n has them now"), Look::Caption));
    for (QWidget* widget : QWidgetList{m_loading, m_list, m_description, m_refusal})
        column->addWidget(widget, widget == m_list);
    addNodeActions();

    m_pause->setSingleShot(true);
    connect(m_pause, &QTimer::timeout, this, &NodeList::load);
    connect(m_loading, &Notice::actionTriggered, this, &NodeList::load);
    connect(m_refusal, &Notice::actionTriggered, m_refusal, &Notice::clear);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &NodeList::showCurrentNode);
    connect(&session, &tables::Session::changed, this, [this] {
        showCurrentNode();
        if (!m_pause->isActive() && !m_isLoading)
            m_pause->start(refreshPauseMs);
    });
    showCurrentNode();
}

NodeList::~NodeList()
{
    m_job.cancel();
    m_list->disconnect(this);
}

void NodeList::addNodeActions()
{
    const auto add = [this](const QString& text, const QString& objectName, const std::function<void()>& act) {
        QAction* action = addAction(text, this, [this, act] {
            // The button may be gone when its dialog closes.
            m_list->setFocus();
            act();
        });
        layout()->addWidget(buttonFor(action, text, objectName));
        return action;
    };
    m_declare = add(tr("Declare this node idempotent…"), "declareIdempotent", [this] { askToDeclare(false); });
    m_withdraw = add(tr("Withdraw the declaration…"), "withdrawIdempotent", [this] { askToDeclare(true); });
    m_addGate = add(tr("Add approval gate before this node…"), "addGate",
                    [this] { offerToAddGate(m_session, m_workflowKey, currentNode()->name, window()); });
    m_removeGate = add(tr("Remove gate…"), "removeGate",
                       [this] { offerToRemoveGate(m_session, m_workflowKey, currentNode()->name, window()); });
}

void NodeList::setWorkflow(const store::WorkflowRow& workflow)
{
    if (std::exchange(m_workflowKey, workflow.key) == workflow.key)
        return;
    m_workflow = {workflow.instance, workflow.id};
    m_job.cancel();
    m_loading->clear();
    m_refusal->clear();
    present({});
    m_description->setText(tr("Asking n8n…"));
    m_pause->start(selectionPauseMs);
}

void NodeList::showEvent(QShowEvent*)
{
    m_pause->start(selectionPauseMs);
}

void NodeList::load()
{
    m_job.cancel();
    m_isLoading = isVisible();
    if (!m_isLoading)
        return;
    m_job = m_session.run(
        tables::Lane::Network, this,
        [workflow = m_workflow](store::Store& store, const std::stop_token& stop) {
            return engine::readNodes(store, workflow, stop);
        },
        [this](const Result<std::vector<WorkflowNode>>& nodes) {
            m_isLoading = false;
            m_loading->showMessage(Tone::Warning, nodes ? QString() : nodes.error().message, tr("Try again"));
            present(nodes.value_or(m_nodes));
        });
}

void NodeList::present(std::vector<WorkflowNode> nodes)
{
    const QString current = currentNode() ? currentNode()->name : QString();
    const QSignalBlocker quiet(m_list);
    m_nodes = std::move(nodes);
    // The rows are used again, so that a refresh leaves the list where it was scrolled to.
    while (m_list->topLevelItemCount() > std::ssize(m_nodes))
        delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; row < std::ssize(m_nodes); ++row) {
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        item->setText(0, withoutBidiControls(m_nodes[row].name));
        item->setToolTip(0, plainToolTip(m_nodes[row].name));
        item->setSizeHint(0, {0, fontMetrics().height() + 10});
        item->setText(1, summaryOf(m_nodes[row]));
    }
    auto chosen = std::ranges::find(m_nodes, current, &WorkflowNode::name);
    if (chosen == m_nodes.end())
        chosen = std::ranges::find_if(m_nodes, domain::mayWrite, &WorkflowNode::effect);
    m_list->setCurrentItem(m_list->topLevelItem(static_cast<int>(chosen - m_nodes.begin())));
    showCurrentNode();
}

const WorkflowNode* NodeList::currentNode() const
{
    const int row = m_list->currentIndex().row();
    return row >= 0 && row < std::ssize(m_nodes) ? &m_nodes[row] : nullptr;
}

void NodeList::showCurrentNode()
{
    const WorkflowNode node = currentNode() ? *currentNode() : WorkflowNode();
    const bool isAdmin = m_session.role() == Role::Admin;
    const bool hasGate = node.isInGate || node.followsGate;
    m_description->setText(descriptionOf(node));
    m_declare->setVisible(isAdmin && !node.isGone && mayWrite(node.effect) && (!node.declaration || node.hasLapsed()));
    m_withdraw->setVisible(isAdmin && node.declaration);
    m_addGate->setVisible(isAdmin && node.takesItems && !hasGate);
    m_removeGate->setVisible(isAdmin && hasGate);
}

void NodeList::askToDeclare(bool withdraws)
{
    const QString node = currentNode()->name;
    auto* dialog = new ReasonDialog(
        {.title = withdraws ? tr("Withdraw the declaration") : tr("Declare this node idempotent"),
         .subject = isolated(node) + ' ' + isolated(currentNode()->action),
         .explanation = withdraws ? tr("A replay that may repeat this node's write is risky again.")
                                  : tr("Running it twice with the same input must do no harm. A replay that may repeat "
                                       "its write then counts as safe, for as long as it does what it does now. Say "
                                       "how you know."),
         .confirm = withdraws ? tr("Withdraw") : tr("Declare idempotent"),
         .isReasonOptional = withdraws},
        {}, window());
    connect(dialog, &ReasonDialog::answered, this,
            [this, workflow = m_workflow, node, withdraws](const QString& reason) {
                m_session.run(
                    tables::Lane::Network, this,
                    [=](store::Store& store, const std::stop_token& stop) {
                        return withdraws ? engine::withdrawIdempotent(store, workflow, node, reason)
                                         : engine::declareIdempotent(store, workflow, node, reason, stop);
                    },
                    [this](const Result<>& done) {
                        m_refusal->showMessage(Tone::Danger, done ? QString() : done.error().message, tr("Dismiss"));
                        load();
                    });
            });
    dialog->open();
}

} // namespace belay::views
