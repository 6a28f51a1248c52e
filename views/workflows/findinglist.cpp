#include "views/workflows/findinglist.h"

#include "models/domain/language.h"
#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/workflows/actionbutton.h"

#include <QBoxLayout>

namespace belay::views {
namespace {

using namespace domain;

Tone severityTone(Severity severity)
{
    return severity == Severity::High ? Tone::Danger : severity == Severity::Medium ? Tone::Warning : Tone::Neutral;
}

void addHeading(QBoxLayout* column, const QString& badge, Tone tone, const QString& title, const QString& objectName)
{
    QLabel* label = paragraphLabel(title, Look::Strong);
    label->setObjectName(objectName);
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(badgeLabel(badge, tone), 0, Qt::AlignTop);
    row->addWidget(label, 1);
    column->addSpacing(10);
    column->addLayout(row);
}

QLabel* sentences(const QString& text, Look look = Look::Plain)
{
    return paragraphLabel(leftToRight(withoutBidiControls(shortened(text, 600))), look);
}

} // namespace

Tone toneOf(const Readiness& readiness)
{
    return readiness.findings.empty() ? Tone::Good : severityTone(readiness.findings.front().severity);
}

FindingList::FindingList()
{
    setObjectName("findingList");
    setAccessibleName(tr("Readiness"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QBoxLayout* FindingList::startPage()
{
    // A button of the old page may be the caller.
    if (QWidget* old = takeWidget())
        old->deleteLater();
    setWidget(new QWidget);
    widget()->setAutoFillBackground(false);
    auto* column = new QVBoxLayout(widget());
    column->setContentsMargins(0, 0, 6, 0);
    column->setSpacing(4);
    return column;
}

void FindingList::presentText(const QString& text)
{
    m_shown.reset();
    QBoxLayout* column = startPage();
    QLabel* label = sentences(text, Look::Muted);
    label->setObjectName("noFindings");
    column->addSpacing(10);
    column->addWidget(label);
    column->addStretch();
}

void FindingList::present(const Readiness& readiness, Role role)
{
    if (m_shown == std::pair(readiness, role))
        return;
    const Tier tier = readiness.suggestedTier;
    if (readiness.findings.empty() && tier == Tier::Unassigned)
        return presentText(tr("No findings."));
    m_shown = {readiness, role};
    QBoxLayout* column = startPage();
    if (tier != Tier::Unassigned) {
        addHeading(column, nameOf(tier), Tone::Accent, tr("Suggested tier"), "suggestedTier");
        column->addWidget(sentences(domain::translated(readiness.suggestedBecause)));
        if (role >= Role::Operator) {
            addButton(column, tr("Take the suggested tier, %1").arg(nameOf(tier)), "takeSuggestedTier",
                      [this, tier] { emit tierChosen(tier); });
        }
    }
    for (const FindingGroup& group : foldedByRule(readiness.findings))
        addGroup(column, group, role);
    column->addStretch();
}

void FindingList::addGroup(QBoxLayout* column, const FindingGroup& group, Role role)
{
    const Finding& first = group.front();
    const QString title = domain::translated(titleOf(first.rule));
    addHeading(column, domain::translated(nameOf(first.severity)), severityTone(first.severity),
               group.size() == 1 ? title : tr("%1 (%2)").arg(title).arg(group.size()), "finding_" + nameOf(first.rule));
    for (const QString& line : linesOf(group))
        column->addWidget(sentences(domain::translated(line)));
    column->addWidget(sentences(domain::translated(first.fix), Look::Muted));

    if (const Tier tier = first.raiseTo; tier != Tier::Unassigned && role >= Role::Operator) {
        addButton(column, tr("Raise the tier to %1").arg(nameOf(tier)), "raiseTier",
                  [this, tier] { emit tierChosen(tier); });
    }
    if (first.rule == ReadinessRule::NoOwner && role >= Role::Operator)
        addButton(column, tr("Set an owner…"), "mendOwner", [this] { emit ownerWanted(); });
    // One at a time: a gate before the first may stand before the others too.
    if (const QString node = first.gateBefore; !node.isEmpty() && role == Role::Admin) {
        addButton(column, tr("Add a gate before %1").arg(withoutMnemonics(isolated(shortened(node, 20)))), "mendGate",
                  [this, node] { emit gateWanted(node); });
    }
}

void FindingList::addButton(QBoxLayout* column, const QString& text, const QString& objectName,
                            const std::function<void()>& act)
{
    column->addWidget(buttonFor(widget()->addAction(text, this, act), text, objectName), 0, Qt::AlignLeft);
}

} // namespace belay::views
