#include "views/case/runcard.h"

#include "models/domain/cases/lostruns.h"
#include "models/domain/language.h"
#include "models/domain/watch/flagged.h"

#include "views/case/rungraph.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/words.h"

#include <QComboBox>
#include <QGridLayout>

namespace belay::views {

RunCard::RunCard(tables::OpenCase& openCase)
    : m_case(openCase), m_writes(new ElidedLabel), m_attempts(new QComboBox), m_graph(new RunGraph),
      m_leftOut(paragraphLabel({}, Look::Muted))
{
    setLook(this, Look::Card);
    m_writes->setObjectName("writesDone");
    m_leftOut->setObjectName("leftOut");
    m_attempts->setObjectName("attempts");
    m_attempts->setAccessibleName(tr("Attempt"));
    m_attempts->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_attempts->setMaximumWidth(340);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 8, 12, 4);
    grid->setVerticalSpacing(6);
    m_writes->setIndent(2);
    grid->addWidget(m_writes, 0, 0);
    grid->addWidget(m_attempts, 0, 1);
    grid->addWidget(m_graph, 1, 0, 1, 2);
    grid->addWidget(m_leftOut, 2, 0, 1, 2);
    grid->setColumnStretch(0, 1);

    connect(&openCase, &tables::OpenCase::changed, this, &RunCard::refresh);
    connect(m_attempts, &QComboBox::activated, this,
            [this] { m_case.chooseAttempt(m_attempts->currentData().toLongLong()); });
    connect(m_graph, &RunGraph::nodeChosen, this, [this](int node) {
        m_chosenNode = m_case.attempt()->failure->outline.nodes[node].name;
        emit nodeChanged();
    });
}

int RunCard::currentNode() const
{
    return m_graph->currentNode();
}

void RunCard::refresh()
{
    const domain::Attempt* attempt = m_case.attempt();
    decltype(m_shown) wanted;
    if (attempt) {
        wanted = {m_case.detail()->row.key, attempt->run.id, attempt->failure && !domain::isOnlyFlagged(attempt)};
        listAttempts(m_case.detail()->attempts, attempt->run.id);
    }
    setVisible(attempt && !domain::isOnlyFlagged(attempt));
    if (std::get<0>(wanted) != std::get<0>(m_shown))
        m_chosenNode.clear();
    if (std::exchange(m_shown, wanted) == wanted)
        return;
    showAttempt(attempt ? *attempt : domain::Attempt());
    emit nodeChanged();
}

void RunCard::listAttempts(const domain::Attempts& attempts, qint64 current)
{
    int row = 0;
    int number = 0;
    for (const domain::Attempt& attempt : attempts) {
        const QString name = attempt.isSubRun ? tr("Sub-workflow %1").arg(isolated(shortened(attempt.workflowName, 40)))
                                              : tr("Attempt %1").arg(++number);
        const QString ending = attempt.failure ? tr("failed") : domain::translated(domain::nameOf(attempt.run.status));
        QString text = QString("%1 · #%2 · %3").arg(name, domain::runNumber(attempt.run.id), ending);
        if (attempt.run.mode == domain::fromStartMode)
            text += tr(" · from the start");
        else if (attempt.run.mode == domain::copyMode)
            text += tr(" · in a copy");
        // Changed in place, so that an open list stays open.
        if (row == m_attempts->count())
            m_attempts->addItem(text);
        else if (m_attempts->itemText(row) != text)
            m_attempts->setItemText(row, text);
        m_attempts->setItemData(row, attempt.run.id);
        m_attempts->setItemData(row++, timeWithZone(attempt.run.startedAt), Qt::ToolTipRole);
    }
    while (m_attempts->count() > row)
        m_attempts->removeItem(row);
    m_attempts->setCurrentIndex(m_attempts->findData(current));
    m_attempts->setVisible(row > 1);
}

void RunCard::showAttempt(const domain::Attempt& attempt)
{
    const domain::Failure failure = attempt.failure.value_or(domain::Failure());
    const domain::Outline& outline = failure.outline;

    QStringList writes;
    for (const QString& name : outline.writesDone)
        writes << isolated(name);
    if (!writes.isEmpty())
        m_writes->setText(tr("◆ Already written by %1").arg(writes.join(", ")));
    else if (!domain::knowsItsNodes(outline))
        m_writes->setText(tr("Belay has no record of this run's nodes."));
    else
        m_writes->setText(tr("No earlier node wrote anything."));
    setTone(m_writes, writes.isEmpty() ? Tone::Neutral : Tone::Warning);

    const auto chosen = std::ranges::find(outline.nodes, m_chosenNode, &domain::OutlineNode::name);
    int node = outline.nodes.empty() ? -1 : std::max(outline.failedNode, 0);
    if (chosen != outline.nodes.end())
        node = static_cast<int>(chosen - outline.nodes.begin());
    const bool isKnown = failure.errorClass != domain::ErrorClass::Unknown;
    m_graph->setRun(outline, isKnown ? wordsFor(failure.errorClass) : tr("failed"), node);
    m_graph->setVisible(!outline.nodes.empty());

    m_leftOut->setText(domain::translated(outline.leftOut.join('\n')));
    m_leftOut->setVisible(!outline.leftOut.isEmpty());
    layout()->setContentsMargins(12, 8, 12, outline.nodes.empty() || !outline.leftOut.isEmpty() ? 8 : 2);
}

} // namespace belay::views
