#include "views/common/figuretable.h"

#include "views/common/keyboard.h"
#include "views/common/labels.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

#include <numeric>

namespace belay::views {

class FigureTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_content.rows.size());
    }

    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_content.nameTitles.size() + m_content.figureTitles.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const Cell& cell = m_content.rows.at(index.row()).cells.at(index.column());
        switch (role) {
        case Qt::DisplayRole:
            return withoutBidiControls(cell.text.simplified());
        case Qt::ToolTipRole:
            return plainToolTip(cell.tip.isEmpty() ? cell.text : cell.tip);
        case Qt::ForegroundRole:
            return cell.tone ? colors().tone(*cell.tone).foreground : QVariant();
        case Qt::FontRole:
            return index.column() == 0 ? views::font(TextStyle::Strong) : QVariant();
        case Qt::TextAlignmentRole:
            return alignmentOf(index.column());
        default:
            return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
            const QString arrow = m_order == Qt::AscendingOrder ? "▴ " : "▾ ";
            return (section == m_sortColumn ? arrow : QString()) +
                   (m_content.nameTitles + m_content.figureTitles).value(section);
        }
        return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
    }

    void sort(int column, Qt::SortOrder order) override
    {
        m_sortColumn = column;
        m_order = order;
        setContent(m_content);
    }

    void setContent(Content content)
    {
        if (content.nameTitles != m_content.nameTitles) {
            beginResetModel();
            m_content = {content.nameTitles, content.figureTitles, content.shares};
            endResetModel();
        }
        if (m_sortColumn >= 0 && m_sortColumn < columnCount()) {
            std::ranges::stable_sort(content.rows, [this](const Line& one, const Line& other) {
                const Cell& first = (m_order == Qt::AscendingOrder ? one : other).cells[m_sortColumn];
                const Cell& second = (m_order == Qt::AscendingOrder ? other : one).cells[m_sortColumn];
                return first.rank != second.rank ? first.rank < second.rank
                                                 : first.text.localeAwareCompare(second.text) < 0;
            });
        }
        emit layoutAboutToBeChanged();
        const Content old = std::exchange(m_content, std::move(content));
        for (const QModelIndex& held : persistentIndexList()) {
            const auto row = std::ranges::find(m_content.rows, old.rows.at(held.row()).key, &Line::key);
            changePersistentIndex(held, index(static_cast<int>(row - m_content.rows.begin()), held.column()));
        }
        emit layoutChanged();
    }

    const Content& content() const { return m_content; }
    const QString& keyAt(int row) const { return m_content.rows.at(row).key; }

private:
    QVariant alignmentOf(int column) const
    {
        const Qt::Alignment side = column < m_content.nameTitles.size() ? Qt::AlignLeft : Qt::AlignRight;
        return static_cast<int>(side | Qt::AlignAbsolute | Qt::AlignVCenter);
    }

    Content m_content;
    int m_sortColumn = -1;
    Qt::SortOrder m_order = Qt::DescendingOrder;
};

FigureTable::FigureTable(const QString& objectName, const QString& title) : m_model(new Model(this))
{
    setObjectName(objectName);
    setAccessibleName(title);
    setModel(m_model);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 15);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& index) { emit rowChosen(QString(m_model->keyAt(index.row()))); });
}

void FigureTable::setContent(Content content)
{
    m_model->setContent(std::move(content));
    ensurePolished();
    m_neededWidths.resize(m_model->columnCount());
    const int digit = fontMetrics().horizontalAdvance('0');
    for (int column = static_cast<int>(m_model->content().shares.size()); column < m_model->columnCount(); ++column) {
        m_neededWidths[column] = std::max(
            {m_neededWidths[column], horizontalHeader()->sectionSizeHint(column), sizeHintForColumn(column) + digit});
    }
    fitHeight();
    divideWidth();
}

void FigureTable::setRows(std::vector<Line> rows)
{
    const Content& shown = m_model->content();
    setContent({shown.nameTitles, shown.figureTitles, shown.shares, std::move(rows)});
}

void FigureTable::fitRows(int least, int most)
{
    m_leastRows = least;
    m_mostRows = most;
    fitHeight();
}

void FigureTable::sortFrom(int column)
{
    horizontalHeader()->setSortIndicator(column, Qt::DescendingOrder);
    setSortingEnabled(true);
    // Qt's arrow would lie on the title of a column of figures, so the title has its own, and needs room for it.
    horizontalHeader()->setSortIndicatorShown(false);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this] { setContent(m_model->content()); });
}

void FigureTable::fitHeight()
{
    if (m_mostRows == 0)
        return;
    // A row must not reach the rounded corners.
    constexpr int foot = 6;
    const int rows = std::clamp(m_model->rowCount(), m_leastRows, m_mostRows);
    setFixedHeight(horizontalHeader()->sizeHint().height() + rows * verticalHeader()->defaultSectionSize() +
                   2 * frameWidth() + foot);
}

void FigureTable::divideWidth()
{
    const std::vector<int>& shares = m_model->content().shares;
    const int count = m_model->columnCount();
    // A header that gains its first titles resizes the viewport, before setContent has measured them.
    if (std::ssize(m_neededWidths) < count)
        return;
    const int sharing = std::min(static_cast<int>(shares.size()), count);
    int left = viewport()->width();
    for (int column = sharing; column < count; ++column) {
        setColumnWidth(column, std::max(m_neededWidths[column], viewport()->width() / 14));
        left -= columnWidth(column);
    }
    int sharesLeft = std::reduce(shares.begin(), shares.end());
    for (int column = 0; column < sharing; ++column) {
        setColumnWidth(column,
                       std::max(left * shares[column] / sharesLeft, horizontalHeader()->sectionSizeHint(column)));
        left -= columnWidth(column);
        sharesLeft -= shares[column];
    }
}

QString FigureTable::currentKey() const
{
    const QModelIndexList selected = selectionModel()->selectedIndexes();
    return selected.isEmpty() ? QString() : m_model->keyAt(selected.front().row());
}

void FigureTable::focusInEvent(QFocusEvent* event)
{
    QTableView::focusInEvent(event);
    markCurrentRow(*this, *event);
}

void FigureTable::keyPressEvent(QKeyEvent* event)
{
    if (isEnter(*event) && currentIndex().isValid())
        emit rowChosen(QString(m_model->keyAt(currentIndex().row())));
    else
        QTableView::keyPressEvent(event);
}

/// Its first click has chosen the row, and may have put this table under the mouse.
void FigureTable::mouseDoubleClickEvent(QMouseEvent*) {}

void FigureTable::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(colors().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, m_emptyText);
    }
}

void FigureTable::resizeEvent(QResizeEvent* event)
{
    divideWidth();
    QTableView::resizeEvent(event);
}

} // namespace belay::views
