#include "views/queue/queueview.h"

#include "views/common/words.h"
#include "views/queue/queuedelegate.h"
#include "views/theme/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>

using namespace std::chrono_literals;

namespace belay::views {

using tables::QueueModel;

QueueView::QueueView(const tables::Session& session, QueueModel& model)
    : m_model(model), m_waiting(new QPushButton(this))
{
    setObjectName("queueList");
    setAccessibleName(tr("Cases, most urgent first"));
    setLook(this, Look::Bare);
    setModel(&model);
    setItemDelegate(new QueueDelegate(session, model, this));
    setSelectionMode(SingleSelection);
    setSelectionBehavior(SelectRows);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTabKeyNavigation(false);
    setShowGrid(false);
    viewport()->setAttribute(Qt::WA_Hover);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(QueueDelegate::rowHeight());
    verticalScrollBar()->setSingleStep(QueueDelegate::rowHeight() / 2);

    m_waiting->setObjectName("queueWaiting");
    m_waiting->setFocusPolicy(Qt::NoFocus);
    m_waiting->setToolTip(tr("Rows keep their places while the pointer is over the list."));
    setLook(m_waiting, Look::Pill);
    m_waiting->hide();
    connect(m_waiting, &QPushButton::clicked, &model, &QueueModel::catchUp);

    connect(&model, &QueueModel::waitingChanged, this, &QueueView::showWaiting);
    connect(&model, &QueueModel::aboutToRearrange, this, &QueueView::notePlace);
    connect(&model, &QueueModel::rearranged, this, &QueueView::restorePlace);
    connect(&model, &QueueModel::modelReset, this, [this] {
        scrollToTop();
        selectOpenCase();
    });

    // Deadlines and ages move on.
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    clock->start(1s);
}

void QueueView::openCase(qint64 key)
{
    if (std::exchange(m_openCase, key) == key)
        return;
    m_model.setOpenCase(key);
    selectOpenCase();
    emit caseOpened(key);
}

void QueueView::enterEvent(QEnterEvent*)
{
    m_model.setHeld(true);
}

void QueueView::leaveEvent(QEvent*)
{
    m_model.setHeld(false);
}

void QueueView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    placeWaiting();
}

void QueueView::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Right:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (!enterGroup(currentIndex()))
            setCurrentIndex(currentIndex());
        return;
    case Qt::Key_Left:
    case Qt::Key_Backspace:
    case Qt::Key_Escape:
        emit backRequested();
        return;
    case Qt::Key_J:
    case Qt::Key_K:
        setCurrentIndex(moveCursor(event->key() == Qt::Key_J ? MoveDown : MoveUp, {}));
        return;
    case Qt::Key_Up:
    case Qt::Key_Down:
        // Qt would select nothing where the cursor is already on the row to go to.
        setCurrentIndex(moveCursor(event->key() == Qt::Key_Down ? MoveDown : MoveUp, {}));
        return;
    default:
        QTableView::keyPressEvent(event);
    }
}

void QueueView::mouseReleaseEvent(QMouseEvent* event)
{
    QTableView::mouseReleaseEvent(event);
    const QModelIndex index = indexAt(event->pos());
    m_isGroupClick = event->button() == Qt::LeftButton &&
                     QueueDelegate::countArea(visualRect(index)).contains(event->pos()) && enterGroup(index);
}

void QueueView::mouseDoubleClickEvent(QMouseEvent* event)
{
    // After a click on a count, other rows are under the pointer.
    if (event->button() == Qt::LeftButton && !m_isGroupClick)
        enterGroup(indexAt(event->pos()));
}

QModelIndex QueueView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    if (action == MoveHome || action == MoveEnd)
        return m_model.index(action == MoveHome ? 0 : m_model.rowCount() - 1);
    if ((action == MoveUp || action == MoveDown) && !selectionModel()->hasSelection())
        return m_model.index(std::max(rowAt(0), 0));
    return QTableView::moveCursor(action, modifiers);
}

QItemSelectionModel::SelectionFlags QueueView::selectionCommand(const QModelIndex& index, const QEvent* event) const
{
    // Nothing unselects, and only a press selects: the rest of a click may find another row under the pointer.
    const bool isRestOfClick =
        event && (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonRelease);
    return index.isValid() && !isRestOfClick ? QItemSelectionModel::ClearAndSelect : QItemSelectionModel::NoUpdate;
}

void QueueView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (!selected.isEmpty())
        openCase(m_model.entryAt(selected.first().top()).caseKey);
}

void QueueView::rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last)
{
    // Qt would select the neighbour.
    if (const int current = currentIndex().row(); current >= first && current <= last)
        selectionModel()->clearCurrentIndex();
    QTableView::rowsAboutToBeRemoved(parent, first, last);
}

void QueueView::notePlace()
{
    m_place.clear();
    // At the top, the place to keep is the top.
    if (verticalScrollBar()->value() == 0)
        return;
    for (int row = std::max(rowAt(0), 0); row < m_model.rowCount(); ++row) {
        if (rowViewportPosition(row) >= viewport()->height())
            break;
        m_place.emplace_back(m_model.index(row), rowViewportPosition(row));
    }
}

void QueueView::restorePlace()
{
    // The middle one of their shifts, so that a row that has left for elsewhere does not take the view with it.
    std::vector<int> offsets;
    for (const auto& [index, position] : std::exchange(m_place, {})) {
        if (index.isValid())
            offsets.push_back(index.row() * QueueDelegate::rowHeight() - position);
    }
    if (!offsets.empty()) {
        std::ranges::sort(offsets);
        executeDelayedItemsLayout();
        updateGeometries();
        verticalScrollBar()->setValue(offsets[offsets.size() / 2]);
    }
    if (!selectionModel()->hasSelection()) {
        setAutoScroll(false);
        selectOpenCase();
        setAutoScroll(true);
    }
}

void QueueView::selectOpenCase()
{
    if (const int row = m_model.rowOfCase(m_openCase); row >= 0)
        setCurrentIndex(m_model.index(row));
    else
        clearSelection();
}

bool QueueView::enterGroup(const QModelIndex& index)
{
    const bool isGroup = index.isValid() && m_model.entryAt(index.row()).count > 1;
    const store::CaseRow* first = isGroup ? m_model.caseAt(index.row()) : nullptr;
    if (first)
        emit groupEntered(store::CaseRow(*first));
    return first;
}

void QueueView::showWaiting(int rows)
{
    m_waiting->setText(tr("%1 new").arg(countText(rows)));
    m_waiting->setVisible(rows > 0);
    placeWaiting();
}

void QueueView::placeWaiting()
{
    m_waiting->adjustSize();
    m_waiting->move((width() - m_waiting->width()) / 2, 6);
    m_waiting->raise();
}

} // namespace belay::views
