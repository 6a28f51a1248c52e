#include "views/case/jsondelegate.h"

#include "models/domain/redact/mask.h"
#include "models/tables/jsontreemodel.h"
#include "views/common/badge.h"
#include "views/common/labels.h"

#include <QPainter>

namespace belay::views {
namespace {

using tables::JsonTreeModel;
using Kind = JsonTreeModel::Kind;

constexpr int padding = 4;

Kind kindOf(const QModelIndex& index)
{
    return index.data(JsonTreeModel::KindRole).value<Kind>();
}

QColor colorOf(Kind kind)
{
    if (kind == Kind::Container)
        return colors().muted;
    return kind == Kind::Text ? colors().tone(Tone::Good).foreground : colors().accent;
}

} // namespace

QSize JsonDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return {option.fontMetrics.horizontalAdvance(index.data().toString()) + 5 * padding,
            option.fontMetrics.height() + 6};
}

void JsonDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    painter->save();
    painter->setClipRect(option.rect);
    painter->setLayoutDirection(Qt::LeftToRight);
    painter->setFont(option.font);
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, colors().selection);
    const bool isKey = index.column() == JsonTreeModel::KeyColumn;
    const Kind kind = kindOf(index);
    painter->setPen(isKey ? colors().text : colorOf(kind));

    QRect rest = option.rect.adjusted(padding, 0, 0, 0);
    const auto draw = [&](const QString& words) {
        const QString cut = option.fontMetrics.elidedText(words, Qt::ElideRight, rest.width());
        painter->drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine, cut);
        rest.setLeft(cut == words ? rest.left() + option.fontMetrics.horizontalAdvance(cut) : rest.right() + 1);
    };
    const QString text = index.data().toString();
    // Pieces are drawn from the left, so right-to-left text is drawn whole, with its masks as words.
    const bool isRightToLeft = text.isRightToLeft();
    const QList<domain::MaskSpan> masks = isRightToLeft ? QList<domain::MaskSpan>() : domain::findMasks(text);
    const bool isOneMask = masks.size() == 1 && masks.front().length == text.size();
    const QString quote = !isKey && kind == Kind::Text && !isOneMask ? "\"" : "";
    qsizetype done = 0;
    draw(quote);
    for (const domain::MaskSpan& mask : masks) {
        draw(text.mid(done, mask.start - done));
        rest.setLeft(paintBadge(*painter, rest, mask.label, Tone::Neutral).right() + 2);
        done = mask.start + mask.length;
    }
    draw((isRightToLeft ? isolated(text) : text.mid(done)) + quote);
    painter->restore();
}

} // namespace belay::views
