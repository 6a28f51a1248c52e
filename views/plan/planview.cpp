#include "views/plan/planview.h"

#include "models/domain/language.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/words.h"
#include "views/plan/diffview.h"
#include "views/plan/verdictcard.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace belay::views {
namespace {

QString reusedText(const std::vector<domain::ReusedResult>& results)
{
    QStringList lines;
    for (const domain::ReusedResult& result : results) {
        QStringList facts{isolated(result.node), countText(result.items, PlanView::tr("item"), PlanView::tr("items"))};
        if (result.at > 0)
            facts << PlanView::tr("%1 old").arg(spanText(std::max<qint64>(currentTime() - result.at, 0)));
        if (result.wrote)
            facts << PlanView::tr("its write is not repeated");
        lines << facts.join(" · ");
    }
    return lines.join('\n');
}

void showDiff(QLabel* caption, DiffView* view, const QString& title, const domain::Changes& changes)
{
    caption->setText(title + " · " + countText(std::ssize(changes), PlanView::tr("change"), PlanView::tr("changes")));
    caption->setVisible(!changes.empty());
    view->setVisible(!changes.empty());
    view->setChanges(changes);
}

} // namespace

PlanView::PlanView()
    : m_headline(paragraphLabel({}, Look::Strong)), m_cost(paragraphLabel()), m_repeats(new Notice("planRepeats")),
      m_failsAgain(new Notice("planFailsAgain")), m_editsCaption(paragraphLabel({}, Look::Caption)),
      m_edits(new DiffView), m_checks(new VerdictCard("planVerdict", false)),
      m_driftCaption(paragraphLabel({}, Look::Caption)), m_drift(new DiffView),
      m_reusedCaption(paragraphLabel(tr("Results that are reused: these nodes do not run again"), Look::Caption)),
      m_reused(paragraphLabel())
{
    setObjectName("planView");
    setAccessibleName(tr("Plan"));
    m_headline->setObjectName("planHeadline");
    m_cost->setObjectName("planCost");
    m_edits->setObjectName("planEdits");
    m_drift->setObjectName("planDrift");
    m_reused->setObjectName("planReused");

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_headline, m_cost, m_repeats, m_failsAgain, m_editsCaption, m_edits, m_checks,
                                         m_driftCaption, m_drift, m_reusedCaption, m_reused}) {
        column->addWidget(part);
        part->hide();
    }
    column->addStretch(1);
}

void PlanView::setPlan(const domain::Plan& plan)
{
    m_headline->setText(leftToRight(domain::translated(plan.headline())));
    m_headline->show();

    QStringList repeats{tr("These writes would be done again:")};
    for (const QString& write : plan.repeats)
        repeats << "• " + write.simplified();
    m_repeats->showMessage(Tone::Danger, plan.repeats.isEmpty() ? QString() : repeats.join('\n'));
    m_failsAgain->showMessage(Tone::Warning, plan.failsAgain);

    showDiff(m_editsCaption, m_edits, tr("Edited for this replay only"), plan.edits);
    m_checks->setVerdict(plan.verdict);
    m_checks->setVisible(!plan.verdict.checks.empty());
    showDiff(m_driftCaption, m_drift,
             plan.workflow == domain::WorkflowChoice::Current
                 ? tr("Changed in the workflow since the run, and used by this replay")
                 : tr("Changed in the workflow since the run, and not used by this replay"),
             plan.drift);

    m_reused->setText(reusedText(plan.reused));
    m_reused->setVisible(!plan.reused.empty());
    m_reusedCaption->setVisible(!plan.reused.empty());
}

void PlanView::setCost(const QString& sentence)
{
    m_cost->setText(domain::translated(sentence));
    m_cost->setVisible(!sentence.isEmpty());
}

QWidget* inScrollArea(PlanView* view)
{
    auto* area = new QScrollArea;
    area->setAccessibleName(view->accessibleName());
    area->setWidget(view);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

} // namespace belay::views
