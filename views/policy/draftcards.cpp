#include "views/policy/draftcards.h"

#include "models/domain/language.h"
#include "models/engine/policy/policycommands.h"
#include "models/tables/rulefields.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"
#include "views/policy/controls.h"
#include "views/policy/policydialogs.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace belay::views {
namespace {

using engine::LookBack;

struct Figure {
    const char* name;
    const char* title;
    /// Null for the cost.
    qint64 LookBack::*value;
};

constexpr Figure figures[] = {
    {"retries", QT_TRANSLATE_NOOP("belay::views::LookBackCard", "Automatic retries, at most"),
     &LookBack::retriesAtMost},
    {"fallbacks", QT_TRANSLATE_NOOP("belay::views::LookBackCard", "Fallbacks, at most"), &LookBack::fallbacksAtMost},
    {"tokens", QT_TRANSLATE_NOOP("belay::views::LookBackCard", "Their tokens, at most"), &LookBack::tokensAtMost},
    {"cost", QT_TRANSLATE_NOOP("belay::views::LookBackCard", "Their cost"), nullptr},
    {"straight", QT_TRANSLATE_NOOP("belay::views::LookBackCard", "Straight to a person"), &LookBack::straightToPerson},
    {"person", QT_TRANSLATE_NOOP("belay::views::LookBackCard", "To a person in the end"), &LookBack::thenToPerson},
    {"dead", QT_TRANSLATE_NOOP("belay::views::LookBackCard", "Dead letters"), &LookBack::deadLetters},
    {"discarded", QT_TRANSLATE_NOOP("belay::views::LookBackCard", "Discarded"), &LookBack::discarded},
};

} // namespace

LookBackCard::LookBackCard(tables::Session& session, const tables::PolicyDraft& draft)
    : m_draft(draft), m_caption(new ElidedLabel(Look::Caption)),
      m_note(paragraphLabel(tr("Reading the failures…"), Look::Muted)),
      m_reader(session, tables::Lane::Heavy, this, &engine::RecentFailures::read,
               [this](const Result<std::shared_ptr<const engine::RecentFailures>>& failures) {
                   if (!failures)
                       return m_note->setText(domain::translated(failures.error().message));
                   m_failures = *failures;
                   refresh();
               })
{
    m_note->setObjectName("lookBackNote");
    m_note->setToolTip(plainToolTip(tr("Each workflow counts in the tier that it has now, as if it had always had it. "
                                       "Manual test runs are left out.")));
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(6);
    grid->setColumnStretch(0, 1);
    grid->addWidget(plainLabel(tr("Saved"), Look::Muted), 0, 1, Qt::AlignRight);
    grid->addWidget(plainLabel(tr("Edited"), Look::Muted), 0, 2, Qt::AlignRight);
    for (const Figure& figure : figures) {
        const int row = grid->rowCount();
        QLabel* title = new ElidedLabel;
        title->setText(tr(figure.title));
        m_cells.emplace_back(plainLabel("–"), plainLabel("–"));
        const auto [saved, edited] = m_cells.back();
        saved->setObjectName(QString("saved.") + figure.name);
        edited->setObjectName(QString("edited.") + figure.name);
        grid->addWidget(title, row, 0);
        grid->addWidget(saved, row, 1, Qt::AlignRight);
        grid->addWidget(edited, row, 2, Qt::AlignRight);
    }
    QVBoxLayout* column = makeCard(this, m_caption);
    column->addLayout(grid);
    column->addWidget(m_note);
    connect(&draft, &tables::PolicyDraft::changed, this, &LookBackCard::refresh);
    refresh();
}

void LookBackCard::refresh()
{
    const tables::RuleTarget& target = m_draft.target();
    const bool isTier = target.workflow.isEmpty();
    m_caption->setText(
        tr("The last 7 days of %1").arg(isTier ? badgeFor(target.tier) : isolated(m_draft.nameOf(target.workflow))));
    if (!m_failures)
        return;
    const auto under = [&](const domain::Policy& policy) {
        return m_failures->lookBack(policy, isTier ? std::optional(target.tier) : std::nullopt, target.workflow);
    };
    const LookBack saved = under(m_draft.base().policy);
    const bool isSound = m_draft.problems().empty();
    const LookBack edited = isSound && m_draft.isChanged() ? under(m_draft.policy()) : saved;
    for (size_t i = 0; i < m_cells.size(); ++i) {
        const auto textIn = [value = figures[i].value](const LookBack& found) {
            // The columns are narrow.
            return value
                       ? countText(found.*value)
                       : domain::translated(found.costAtMost.amount().replace("about ", "≈").replace("at least ", "≥"));
        };
        const QString before = textIn(saved);
        const QString after = textIn(edited);
        m_cells[i].first->setText(before);
        m_cells[i].second->setText(isSound ? after : "–");
        setLook(m_cells[i].second, before == after ? Look::Plain : Look::Strong);
    }
    m_note->setText(saved.failures == 0 ? tr("Nothing failed.")
                                        : tr("%1 by today's tiers, had each retry failed too.")
                                              .arg(countText(saved.failures, tr("failure"), tr("failures"))));
}

OverridesCard::OverridesCard(tables::PolicyDraft& draft)
    : m_draft(draft), m_list(new QListWidget),
      m_none(paragraphLabel(tr("Each workflow follows its tier."), Look::Muted)),
      m_add(namedButton(tr("Add…"), "addOverride", Look::Link)),
      m_remove(namedButton(tr("Remove"), "removeOverride", Look::Link))
{
    m_list->setObjectName("overrides");
    m_list->setAccessibleName(tr("Overrides"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setUniformItemSizes(true);
    m_list->setWordWrap(false);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setLook(m_list, Look::Bare);
    m_add->setAccessibleName(tr("Add an override"));
    m_remove->setAccessibleName(tr("Remove the selected override"));
    QWidget* head = inRow({plainLabel(tr("Overrides"), Look::Caption), m_remove, m_add});
    static_cast<QBoxLayout*>(head->layout())->setStretch(0, 1);
    QVBoxLayout* column = makeCard(this, head);
    column->addWidget(m_none);
    column->addWidget(m_list);
    addAction(tr("Add an override…"), m_add, &QPushButton::click);
    addAction(tr("Remove the selected override"), m_remove, &QPushButton::click);

    connect(m_add, &QPushButton::clicked, this, [this] { offerOverride(m_draft, this); });
    connect(m_remove, &QPushButton::clicked, this, [this] {
        const tables::RuleTarget target = m_draft.target();
        domain::Policy policy = m_draft.policy();
        policy.overrides.erase(target.workflow);
        m_draft.setPolicy(std::move(policy));
        m_draft.select(target.tier == domain::Tier::Unassigned ? tables::RuleTarget()
                                                               : tables::RuleTarget{target.tier});
    });
    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
        if (const QList<QListWidgetItem*> selected = m_list->selectedItems(); !selected.isEmpty())
            m_draft.select(m_draft.targetFor(m_workflows.at(m_list->row(selected.front()))));
    });
    // Queued, since the list must not change inside its own selection.
    connect(&draft, &tables::PolicyDraft::changed, this, &OverridesCard::refresh, Qt::QueuedConnection);
    refresh();
}

QString OverridesCard::textFor(const QString& workflow) const
{
    const tables::RuleTarget target = m_draft.targetFor(workflow);
    const QStringList found = tables::differences(m_draft.ruleOf({target.tier}), m_draft.ruleOf(target));
    const QString detail = target.tier == domain::Tier::Unassigned ? tr("No effect: it has no tier")
                           : found.isEmpty()                       ? tr("Nothing differs from its tier")
                                                                   : found.join(" · ");
    return badgeFor(target.tier) + " · " + isolated(m_draft.nameOf(workflow)) + '\n' + detail.simplified();
}

void OverridesCard::refresh()
{
    constexpr int mostRowsInSight = 4;
    const QString& selected = m_draft.target().workflow;
    m_workflows.clear();
    for (const auto& entry : m_draft.policy().overrides)
        m_workflows << entry.first;
    if (!selected.isEmpty() && !m_workflows.contains(selected))
        m_workflows.insert(std::ranges::lower_bound(m_workflows, selected), selected);

    const QSignalBlocker blocker(m_list);
    while (m_list->count() > m_workflows.size())
        delete m_list->takeItem(m_list->count() - 1);
    for (int row = 0; row < m_workflows.size(); ++row) {
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setText(textFor(m_workflows[row]));
        // The style leaves its padding out of the hint, and would cut the second line.
        item->setSizeHint({0, 2 * fontMetrics().lineSpacing() + 20});
        item->setToolTip(plainToolTip(m_workflows[row] + '\n' + item->text()));
    }
    if (selected.isEmpty())
        m_list->clearSelection();
    else
        m_list->setCurrentRow(static_cast<int>(m_workflows.indexOf(selected)), QItemSelectionModel::ClearAndSelect);
    m_none->setVisible(m_workflows.isEmpty());
    m_list->setVisible(!m_workflows.isEmpty());
    m_list->setFixedHeight(std::min(m_list->count(), mostRowsInSight) * std::max(m_list->sizeHintForRow(0), 0) + 2);
    m_add->setEnabled(m_draft.isEditable());
    m_remove->setVisible(!selected.isEmpty());
    m_remove->setEnabled(!selected.isEmpty() && m_draft.isEditable());
}

} // namespace belay::views
