#include "views/approvals/waitlist.h"

#include "views/approvals/countdown.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"

#include <QPainter>
#include <QStyledItemDelegate>
#include <QTimer>

namespace belay::views {
namespace {

enum Role { IdRole = Qt::UserRole, TitleRole, DetailRole, DeadlineRole };

class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {0, option.fontMetrics.height() * 2 + 20};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->save();
        if (option.state & QStyle::State_Selected) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(option.state & QStyle::State_HasFocus ? QPen(colors().accent) : QPen(Qt::NoPen));
            painter->setBrush(colors().selection);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(3.5, 2.5, -3.5, -1.5), 5, 5);
        }
        QRect line = option.rect.adjusted(12, 9, -12, 0);
        line.setHeight(option.fontMetrics.height());
        const auto draw = [&](const QString& text, TextStyle style, const QColor& color, Qt::Alignment side) {
            painter->setFont(font(style));
            painter->setPen(color);
            const QString shown = painter->fontMetrics().elidedText(text, Qt::ElideRight, line.width());
            painter->drawText(line, static_cast<int>(side | Qt::AlignAbsolute | Qt::AlignVCenter), shown);
            line.setRight(line.right() - painter->fontMetrics().horizontalAdvance(shown) - 10);
        };
        const qint64 deadline = index.data(DeadlineRole).toLongLong();
        const Tone tone = countdownTone(deadline);
        draw(countdownText(deadline), TextStyle::Body,
             tone == Tone::Neutral ? colors().muted : colors().tone(tone).foreground, Qt::AlignRight);
        draw(isolated(index.data(TitleRole).toString()), TextStyle::Strong, colors().text, Qt::AlignLeft);
        line.translate(0, line.height() + 2);
        line.setRight(option.rect.right() - 12);
        draw(index.data(IdRole).toString(), TextStyle::Small, colors().muted, Qt::AlignRight);
        draw(isolated(index.data(DetailRole).toString()), TextStyle::Body, colors().muted, Qt::AlignLeft);
        painter->restore();
    }
};

} // namespace

WaitList::WaitList(const QString& title, const QString& objectName)
{
    setObjectName(objectName);
    setAccessibleName(title);
    setItemDelegate(new EntryDelegate(this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    clock->start(1000);
}

void WaitList::setEntries(const std::vector<Entry>& entries)
{
    const QSignalBlocker quiet(this);
    const int size = static_cast<int>(entries.size());
    const QString currentId = currentItem() ? currentItem()->data(IdRole).toString() : QString();
    int current = std::min(std::max(currentRow(), 0), size - 1);
    while (count() > size)
        delete takeItem(count() - 1);
    for (int row = 0; row < size; ++row) {
        const Entry& entry = entries[row];
        QListWidgetItem* shown = row < count() ? item(row) : new QListWidgetItem(this);
        const QString until = entry.deadline == 0 ? QString() : tr(", until %1").arg(timeWithZone(entry.deadline));
        shown->setText(entry.title + ", " + entry.detail + ", " + entry.id + until);
        shown->setToolTip(plainToolTip(shown->text()));
        shown->setData(IdRole, entry.id);
        shown->setData(TitleRole, entry.title);
        shown->setData(DetailRole, entry.detail);
        shown->setData(DeadlineRole, entry.deadline);
        if (entry.id == currentId)
            current = row;
    }
    if (selectionMode() != NoSelection && current != currentRow())
        setCurrentRow(current);
}

} // namespace belay::views
