#include "views/workflows/workflowtable.h"

#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/common/words.h"
#include "views/workflows/findinglist.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace belay::views {
namespace {

using tables::WorkflowModel;

void paintBadgeAndNote(QPainter& painter, const QStyleOptionViewItem& option, const QString& badge, Tone tone,
                       const QString& note)
{
    QRect rest = option.rect.adjusted(10, 0, -4, 0);
    painter.save();
    rest.setLeft(paintBadge(painter, rest, badge, tone).right() + 7);
    painter.setFont(option.font);
    painter.setPen(colors().muted);
    painter.drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine,
                     option.fontMetrics.elidedText(note, Qt::ElideRight, rest.width()));
    painter.restore();
}

QString tierNote(const tables::WorkflowEntry& entry)
{
    if (entry.row.tier != domain::Tier::Unassigned)
        return entry.row.tierSource().isEmpty()
                   ? QString()
                   : WorkflowTable::tr("by %1").arg(withoutBidiControls(entry.row.tierSource()));
    return entry.readiness ? domain::nameOf(entry.readiness->suggestedTier) + '?' : QString();
}

class RowDelegate : public QStyledItemDelegate {
public:
    explicit RowDelegate(tables::WorkflowFilter* rows) : QStyledItemDelegate(rows), m_rows(rows) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const tables::WorkflowEntry& entry = m_rows->entryAt(index.row());
        if (index.column() == WorkflowModel::Tier) {
            paintBadgeAndNote(*painter, option, badgeFor(entry.row.tier), toneOf(entry.row.tier), tierNote(entry));
        } else if (index.column() == WorkflowModel::Findings && entry.readiness) {
            const QString gravest = index.data().toString().section(", ", 0, 0);
            const qsizetype lesser =
                std::ssize(foldedByRule(entry.readiness->findings)) - gravest.section(' ', 0, 0).toInt();
            paintBadgeAndNote(*painter, option, gravest.isEmpty() ? WorkflowTable::tr("none") : gravest,
                              toneOf(*entry.readiness), lesser > 0 ? '+' + QString::number(lesser) : QString());
        }
    }

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem&,
                   const QModelIndex& index) override
    {
        const QString text = index.data().toString();
        QToolTip::showText(event->globalPos(), text.isEmpty() ? text : plainToolTip(text), view);
        return true;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const int column = index.column();
        const bool isPainted = column == WorkflowModel::Tier || column == WorkflowModel::Findings;
        option->text = isPainted ? QString() : withoutBidiControls(option->text);
        option->state.setFlag(QStyle::State_HasFocus, false);
        if (column == WorkflowModel::Instance || column == WorkflowModel::Key || column == WorkflowModel::Status)
            option->palette.setColor(QPalette::Text, colors().muted);
        if (column == WorkflowModel::Key)
            option->textElideMode = Qt::ElideLeft;
        if (column == WorkflowModel::Name || column == WorkflowModel::Open)
            option->font.setWeight(QFont::DemiBold);
    }

private:
    tables::WorkflowFilter* m_rows;
};

} // namespace

WorkflowTable::WorkflowTable(tables::WorkflowFilter* rows) : m_rows(rows)
{
    setObjectName("workflowTable");
    setAccessibleName(tr("Workflows"));
    setModel(rows);
    setItemDelegate(new RowDelegate(rows));
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    sortByColumn(WorkflowModel::Name, Qt::AscendingOrder);
    setSortingEnabled(true);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 14);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(WorkflowModel::Name, QHeaderView::Stretch);
}

std::vector<tables::WorkflowEntry> WorkflowTable::selectedEntries() const
{
    std::vector<tables::WorkflowEntry> entries;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        entries.push_back(m_rows->entryAt(index.row()));
    return entries;
}

void WorkflowTable::resizeEvent(QResizeEvent* event)
{
    // In hundredths of the width. The name takes the rest.
    constexpr int shares[WorkflowModel::ColumnCount] = {0, 9, 14, 14, 8, 13, 12, 7};
    for (int column = WorkflowModel::Name + 1; column < WorkflowModel::ColumnCount; ++column)
        setColumnWidth(column, shares[column] * width() / 100);
    QTableView::resizeEvent(event);
}

} // namespace belay::views
