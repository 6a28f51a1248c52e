#include "views/workflows/workflowtable.h"

#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/common/words.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace belay::views {
namespace {

using tables::WorkflowModel;

class RowDelegate : public QStyledItemDelegate {
public:
    explicit RowDelegate(tables::WorkflowFilter* rows) : QStyledItemDelegate(rows), m_rows(rows) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.column() != WorkflowModel::Tier)
            return;
        const store::WorkflowRow& row = m_rows->entryAt(index.row()).row;
        QRect rest = option.rect.adjusted(10, 0, -4, 0);
        painter->save();
        rest.setLeft(paintBadge(*painter, rest, badgeFor(row.tier), toneOf(row.tier)).right() + 7);
        painter->setFont(option.font);
        painter->setPen(colors().muted);
        const QString source = row.tier == domain::Tier::Unassigned ? QString() : withoutBidiControls(row.tierSource());
        painter->drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(source, Qt::ElideRight, rest.width()));
        painter->restore();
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
        option->text = column == WorkflowModel::Tier ? QString() : withoutBidiControls(option->text);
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
    constexpr int shares[WorkflowModel::ColumnCount] = {0, 10, 15, 11, 16, 13, 8};
    for (int column = WorkflowModel::Name + 1; column < WorkflowModel::ColumnCount; ++column)
        setColumnWidth(column, shares[column] * width() / 100);
    QTableView::resizeEvent(event);
}

} // namespace belay::views
