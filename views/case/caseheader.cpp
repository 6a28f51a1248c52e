#include "views/case/caseheader.h"

#include "models/domain/language.h"
#include "models/domain/watch/flagged.h"
#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/words.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace belay::views {

CaseHeader::CaseHeader(QAction* openInN8n)
    : m_tier(badgeLabel()), m_title(new ElidedLabel(Look::Title)),
      m_link(namedButton(tr("Open in n8n ↗"), "caseLink", Look::Link)),
      m_pruned(plainLabel(tr("Pruned in n8n"), Look::Muted)), m_state(badgeLabel()),
      m_facts(new ElidedLabel(Look::Muted)), m_costs(new ElidedLabel(Look::Muted))
{
    m_title->setObjectName("caseTitle");
    m_pruned->setObjectName("casePruned");
    m_state->setObjectName("caseState");
    m_facts->setObjectName("caseFacts");
    m_costs->setObjectName("caseCosts");
    m_pruned->setToolTip(tr("n8n no longer has this run. What you see is Belay's redacted copy."));
    connect(m_link, &QPushButton::clicked, openInN8n, &QAction::trigger);

    auto* top = new QHBoxLayout;
    top->setSpacing(8);
    top->addWidget(m_tier);
    top->addWidget(m_title, 1);
    top->addWidget(m_link);
    top->addWidget(m_pruned);
    auto* below = new QHBoxLayout;
    below->setSpacing(8);
    below->addWidget(m_state);
    below->addWidget(m_facts, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(top);
    column->addLayout(below);
    column->addWidget(m_costs);
    m_title->setMinimumHeight(26);
}

void CaseHeader::setCase(const store::CaseDetail& detail, const domain::Attempt* attempt)
{
    const store::CaseRow& row = detail.row;
    m_tier->setText(badgeFor(row.tier));
    m_tier->setToolTip(wordsFor(row.tier));
    m_tier->setAccessibleName(wordsFor(row.tier));
    setTone(m_tier, toneOf(row.tier));

    QStringList names{isolated(row.workflowName.isEmpty() ? row.workflowId : row.workflowName)};
    if (!row.failedNode.isEmpty())
        names << isolated(row.failedNode);
    m_title->setText(names.join(" › "));

    const bool isRun = attempt && attempt->run.id > 0;
    m_link->setVisible(isRun ? !attempt->isPruned : attempt != nullptr);
    m_link->setToolTip(attempt ? plainToolTip(detail.linkTo(*attempt)) : QString());
    m_pruned->setVisible(isRun && attempt->isPruned);

    m_state->setText(wordsFor(row.state));
    setTone(m_state, toneOf(row.state));

    QStringList facts{row.id.toString()};
    if (!row.owner.isEmpty())
        facts << tr("with %1").arg(isolated(row.owner));
    if (row.state == domain::CaseState::Snoozed && row.dueAt > 0)
        facts << tr("until %1").arg(localTime(row.dueAt));
    if (!row.assignee.isEmpty() && row.assignee != row.owner)
        facts << tr("assigned to %1").arg(isolated(row.assignee));
    if (const domain::Attempt* failed = domain::latestFailure(detail.attempts);
        failed && !domain::isOnlyFlagged(failed)) {
        facts << tr("failed %1").arg(localTime(row.failedAt));
        facts << (row.attempts > 1 ? tr("%1 attempts").arg(countText(row.attempts)) : tr("first attempt"));
    } else {
        facts << tr("opened %1").arg(localTime(row.failedAt));
    }
    qint64 tokens = 0;
    for (const domain::Attempt& each : detail.attempts)
        tokens += each.failure ? each.failure->outline.inputTokens + each.failure->outline.outputTokens : 0;
    if (tokens > 0)
        facts << countText(tokens, tr("token"), tr("tokens"));
    if (row.isManual)
        facts << tr("manual test run");
    m_facts->setText(facts.join(" · "));
    m_facts->setToolTip(plainToolTip(m_facts->text() + '\n' + timeWithZone(row.failedAt)));
}

void CaseHeader::setCosts(const engine::CaseCosts& costs, bool offersReplay)
{
    QStringList sentences;
    if (costs.spent.inputTokens + costs.spent.outputTokens > 0 || costs.spent.cost > domain::Money()) {
        sentences << (costs.spent.estimatedTokens > 0 ? tr("Cost so far: %1 (estimated).") : tr("Cost so far: %1."))
                         .arg(domain::translated(costs.spent.costText()));
    }
    if (offersReplay && costs.replay.callsModels())
        sentences << domain::translated(costs.replay.sentence());
    m_costs->setText(sentences.join(' '));
    m_costs->setVisible(!sentences.isEmpty());
}

} // namespace belay::views
