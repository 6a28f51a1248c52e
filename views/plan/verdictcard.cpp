#include "views/plan/verdictcard.h"

#include "models/domain/language.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QGridLayout>

namespace belay::views {
namespace {

using domain::Safety;
using Note = domain::Check::Note;

Tone toneOf(Safety safety)
{
    constexpr Tone tones[] = {Tone::Good, Tone::Warning, Tone::Danger};
    return tones[static_cast<int>(safety)];
}

struct Mark {
    QString glyph;
    Tone tone;
    QString meaning;
};

Mark markOf(const domain::Check& check)
{
    if (check.safety != Safety::Safe || check.note == Note::Passed)
        return {glyphFor(toneOf(check.safety)), toneOf(check.safety), domain::translated(domain::nameOf(check.safety))};
    if (check.note == Note::Caution)
        return {"!", Tone::Warning, VerdictCard::tr("worth a look")};
    return {"–", Tone::Neutral, VerdictCard::tr("nothing to decide")};
}

} // namespace

QGridLayout* cardGrid(QFrame* card, const QString& objectName)
{
    card->setObjectName(objectName);
    setLook(card, Look::Card);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(14, 10, 14, 10);
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(4);
    return grid;
}

VerdictCard::VerdictCard(const QString& name, bool isCompact)
    : m_isCompact(isCompact), m_grid(cardGrid(this, name + "Card")), m_headline(new ElidedLabel(Look::Strong))
{
    m_headline->setObjectName(name + "Headline");
    m_grid->addWidget(m_headline, 0, 0, 1, 3);
    m_grid->setVerticalSpacing(3);
    m_grid->setColumnMinimumWidth(1, 116);
    m_grid->setColumnStretch(2, 1);
}

void VerdictCard::setVerdict(const domain::Verdict& verdict, const QString& headline)
{
    const QString headlines[] = {tr("Safe to replay"), tr("Risky: a replay may do something twice"),
                                 tr("It cannot be replayed")};
    const Tone tone = toneOf(verdict.safety());
    setTone(this, tone);
    setTone(m_headline, tone);
    m_headline->setText(glyphFor(tone) + ' ' +
                        (headline.isEmpty() ? headlines[static_cast<int>(verdict.safety())] : headline));

    while (m_lines.size() < verdict.checks.size()) {
        const Line line{plainLabel({}, Look::Strong), plainLabel(), paragraphLabel(), new ElidedLabel(Look::Muted)};
        m_lines.push_back(line);
        const int row = static_cast<int>(m_lines.size());
        line.glyph->setAlignment(Qt::AlignHCenter);
        line.cutDetail->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_grid->addWidget(line.glyph, row, 0, Qt::AlignTop);
        m_grid->addWidget(line.title, row, 1, Qt::AlignTop);
        m_grid->addWidget(line.detail, row, 2);
        m_grid->addWidget(line.cutDetail, row, 2);
    }
    for (size_t i = 0; i < m_lines.size(); ++i) {
        const Line& line = m_lines[i];
        const domain::Check* check = i < verdict.checks.size() ? &verdict.checks[i] : nullptr;
        const bool isIdle = check && check->safety == Safety::Safe && check->note == Note::Idle;
        const bool isCut = isIdle && m_isCompact;
        line.glyph->setVisible(check != nullptr);
        line.title->setVisible(check != nullptr);
        line.detail->setVisible(check && !isCut);
        line.cutDetail->setVisible(isCut);
        if (!check)
            continue;
        const Mark mark = markOf(*check);
        line.glyph->setText(mark.glyph);
        line.glyph->setAccessibleName(mark.meaning);
        line.glyph->setToolTip(mark.meaning);
        setTone(line.glyph, mark.tone);
        line.title->setText(domain::translated(check->title));
        for (QLabel* label : {line.title, line.detail})
            setLook(label, isIdle ? Look::Muted : Look::Plain);
        (isCut ? line.cutDetail : line.detail)->setText(leftToRight(domain::translated(check->detail)));
    }
}

} // namespace belay::views
