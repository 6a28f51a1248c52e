#include "views/bulk/previewview.h"

#include "models/domain/language.h"
#include "models/store/gates.h"
#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"
#include "views/plan/diffview.h"

#include <QBoxLayout>

namespace belay::views {
namespace {

constexpr size_t maxCards = 20;

QVBoxLayout* makeCard(QFrame* frame)
{
    setLook(frame, Look::Card);
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(14, 10, 14, 10);
    column->setSpacing(5);
    return column;
}

} // namespace

class CauseCard : public QFrame {
public:
    CauseCard()
        : m_title(new ElidedLabel(Look::Strong)), m_message(new ElidedLabel(Look::Muted)), m_reasons(paragraphLabel())
    {
        setObjectName("causeCard");
        m_reasons->setObjectName("leftOutReasons");
        auto* row = new QHBoxLayout;
        row->addWidget(m_title, 1);
        for (const Tone tone : {Tone::Good, Tone::Accent, Tone::Warning, Tone::Danger}) {
            m_badges.push_back(badgeLabel({}, tone));
            row->addWidget(m_badges.back());
        }
        QVBoxLayout* column = makeCard(this);
        column->addLayout(row);
        column->addWidget(m_message);
        column->addWidget(m_reasons);
    }

    void setCause(const engine::CausePreview& cause)
    {
        const store::CaseRow& row = cause.sample;
        const engine::Standings& standings = cause.standings;
        m_title->setText(isolated(row.workflowName) +
                         (row.failedNode.isEmpty() ? "" : " › " + isolated(row.failedNode)));
        m_message->setText((store::isGateCase(row) ? QString() : wordsFor(row.errorClass) + " · ") +
                           isolated(domain::translatedHeadline(row.message)));
        setAccessibleName(m_title->text() + ": " + domain::translated(standings.words()));
        const std::pair<int, QString> counts[] = {{standings.safe, PreviewView::tr("%1 safe")},
                                                  {standings.needApproval, PreviewView::tr("%1 for approval")},
                                                  {standings.risky.total(), PreviewView::tr("%1 risky")},
                                                  {standings.blocked.total(), PreviewView::tr("%1 blocked")}};
        for (size_t i = 0; i < m_badges.size(); ++i) {
            m_badges[i]->setText(counts[i].second.arg(countText(counts[i].first)));
            m_badges[i]->setVisible(counts[i].first > 0);
        }

        QStringList lines;
        for (const engine::Tally::Line& line : standings.risky.lines(3))
            lines << glyphFor(Tone::Warning) + ' ' + domain::translated(line.words());
        for (const engine::Tally::Line& line : standings.blocked.lines(3))
            lines << glyphFor(Tone::Danger) + ' ' + domain::translated(line.words());
        if (cause.plan && !cause.plan->failsAgain.isEmpty())
            lines << glyphFor(Tone::Warning) + ' ' + domain::translated(cause.plan->failsAgain);
        m_reasons->setText(leftToRight(lines.join('\n')));
        m_reasons->setVisible(!lines.isEmpty());
    }

private:
    QLabel* m_title;
    std::vector<QLabel*> m_badges;
    QLabel* m_message;
    QLabel* m_reasons;
};

PreviewView::PreviewView()
    : m_cardColumn(new QVBoxLayout), m_more(paragraphLabel({}, Look::Muted)), m_edit(new DiffView),
      m_basis(paragraphLabel({}, Look::Muted)), m_cost(paragraphLabel())
{
    setAccessibleName(tr("Preview by cause"));
    m_basis->setObjectName("bulkBasis");
    m_cost->setObjectName("bulkCost");
    auto* editCard = new QFrame;
    m_editCard = editCard;
    QVBoxLayout* editColumn = makeCard(editCard);
    editColumn->addWidget(plainLabel(tr("The edit, on one of the cases"), Look::Caption));
    editColumn->addWidget(m_edit);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(10);
    m_cardColumn->setSpacing(8);
    column->addWidget(m_cost);
    column->addWidget(editCard);
    column->addLayout(m_cardColumn);
    column->addWidget(m_more);
    column->addWidget(m_basis);
    column->addStretch(1);
    setWidget(content);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
}

void PreviewView::setPreview(const engine::BulkPreview* preview)
{
    widget()->setVisible(preview);
    setVerticalScrollBarPolicy(preview ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    if (!preview)
        return;
    m_cost->setText(domain::translated(preview->cost.sentence()));
    m_cost->setVisible(preview->cost.callsModels());
    const std::vector<engine::CausePreview>& causes = preview->causes;
    while (m_cards.size() < std::min(causes.size(), maxCards)) {
        m_cards.push_back(new CauseCard);
        m_cardColumn->addWidget(m_cards.back());
    }
    for (size_t i = 0; i < m_cards.size(); ++i) {
        m_cards[i]->setVisible(i < causes.size());
        if (i < causes.size())
            m_cards[i]->setCause(causes[i]);
    }
    const qint64 more = std::ssize(causes) - static_cast<qint64>(maxCards);
    m_more->setText(
        tr("And %1, which the counts above include.").arg(countText(more, tr("more cause"), tr("more causes"))));
    m_more->setVisible(more > 0);

    const auto edited =
        std::ranges::find_if(causes, [](const auto& one) { return one.plan && !one.plan->edits.empty(); });
    m_editCard->setVisible(edited != causes.end());
    if (edited != causes.end())
        m_edit->setChanges(edited->plan->edits);
    m_basis->setText(domain::translated(preview->basis) + ' ' +
                     tr("One case of each cause goes first. A cause stops if that fails, or if three of its last five "
                        "do."));
}

} // namespace belay::views
