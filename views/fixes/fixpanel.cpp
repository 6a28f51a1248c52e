#include "views/fixes/fixpanel.h"

#include "models/domain/language.h"
#include "views/common/parts.h"
#include "views/fixes/changedialog.h"
#include "views/workflows/actionbutton.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QListWidget>

namespace belay::views {

FixPanel::FixPanel(tables::Session& session)
    : m_session(session), m_summary(paragraphLabel({}, Look::Muted)), m_list(new QListWidget),
      m_apply(new QAction(tr("Apply the policy to the workflow in n8n…"), this)),
      m_undo(new QAction(tr("Undo the latest fixes in n8n…"), this))
{
    setObjectName("fixPanel");
    m_summary->setObjectName("fixSummary");
    m_list->setObjectName("departures");
    m_list->setAccessibleName(tr("Departures from the tier, to fix"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setFrameShape(QFrame::NoFrame);
    addActions({m_apply, m_undo});

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(buttonFor(m_apply, tr("Fix in n8n…"), "applyFixes"));
    buttons->addWidget(buttonFor(m_undo, tr("Undo…"), "undoFixes"));
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_summary);
    column->addWidget(m_list, 1);
    column->addLayout(buttons);
    column->addStretch();

    connect(m_apply, &QAction::triggered, this, [this] { offer(false); });
    connect(m_undo, &QAction::triggered, this, [this] { offer(true); });
    connect(m_list, &QListWidget::itemChanged, this, [this] { m_apply->setEnabled(!chosen().empty()); });
    present(engine::Fixes());
}

void FixPanel::setWorkflow(const store::WorkflowRow& workflow)
{
    const store::WorkflowRow before = std::exchange(m_workflow, workflow);
    if (before.key != workflow.key || before.tier != workflow.tier)
        load();
}

void FixPanel::showEvent(QShowEvent*)
{
    load();
}

void FixPanel::load()
{
    m_job.cancel();
    present(engine::Fixes());
    m_summary->setText(tr("Reading the workflow from n8n…"));
    if (m_workflow.key == 0 || !isVisible())
        return;
    m_job = m_session.run(
        tables::Lane::Network, this,
        [id = engine::WorkflowId{m_workflow.instance, m_workflow.id}](
            store::Store& store, const std::stop_token& stop) { return engine::fixesFor(store, id, stop); },
        [this](const Result<engine::Fixes>& fixes) { present(fixes); });
}

void FixPanel::present(const Result<engine::Fixes>& fixes)
{
    m_fixes = fixes.value_or(engine::Fixes());
    m_list->clear();
    for (const n8n::Departure& departure : m_fixes.departures) {
        auto* item = new QListWidgetItem(leftToRight(domain::translated(departure.sentence)));
        item->setCheckState(Qt::Checked);
        m_list->addItem(item);
    }
    m_list->setVisible(m_list->count() > 0);
    m_apply->setEnabled(m_list->count() > 0);
    m_undo->setEnabled(!m_fixes.undo.empty());
    if (!fixes)
        m_summary->setText(domain::translated(fixes.error().message));
    else if (m_list->count() > 0)
        m_summary->setText(tr("Its settings in n8n depart from the policy. You see the diff before anything changes."));
    else if (m_workflow.tier == domain::Tier::Unassigned)
        m_summary->setText(tr("Give it a tier to compare its timeouts in n8n with the policy."));
    else
        m_summary->setText(tr("Its settings in n8n follow %1.").arg(nameOf(m_workflow.tier)));
}

n8n::Adjustments FixPanel::chosen() const
{
    n8n::Adjustments adjustments;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked)
            adjustments.push_back(m_fixes.departures[row].fix);
    }
    return adjustments;
}

void FixPanel::offer(bool undoes)
{
    const engine::ChangeRequest request{.kind = undoes ? store::ChangeKind::PolicyUndo : store::ChangeKind::PolicyApply,
                                        .adjustments = undoes ? m_fixes.undo : chosen()};
    // The button is disabled while the list loads again.
    setFocus();
    connect(offerChange(m_session, m_workflow.key, request, this), &QDialog::finished, this, &FixPanel::load);
}

} // namespace belay::views
