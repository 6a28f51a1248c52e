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
namespace {

bool isPickingClick(const QMouseEvent& event)
{
    return event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

} // namespace

using tables::QueueModel;

QueueView::QueueView(const tables::Session& session, QueueModel& model)
    : m_model(model), m_waiting(new QPushButton(this)), m_picks(model)
{
    setObjectName("queueList");
    setAccessibleName(tr("Cases, most urgent first"));
    setLook(this, Look::Bare);
    setModel(&model);
    setItemDelegate(new QueueDelegate(session, model, this));
    setSelectionMode(ExtendedSelection);
    setSelectionBehavior(SelectRows);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTabKeyNavigation(false);
    setShowGrid(false);
    viewport()->setAttribute(Qt::WA_Hover);
    // With the list's own, a header would go through every selected row at each repaint.
    horizontalHeader()->setSelectionModel(new QItemSelectionModel(&model, this));
    verticalHeader()->setSelectionModel(new QItemSelectionModel(&model, this));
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
        dropPicks();
        selectOpenCase();
    });
    connect(&model, &QueueModel::listed, this, [this] {
        if (m_picksRest && m_model.isWhole())
            selectAll();
    });

    // Deadlines and ages move on.
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    clock->start(1s);
}

void QueueView::openCase(qint64 key)
{
    if (key != 0)
        dropPicks();
    if (std::exchange(m_openCase, key) == key)
        return;
    m_model.setOpenCase(key);
    selectOpenCase();
    emit caseOpened(key);
}

void QueueView::selectAll()
{
    if (!m_model.isListed() || m_model.rowCount() == 0)
        return;
    m_picks.pickAll();
    settlePicks(std::max(currentIndex().row(), 0));
    m_picksRest = !m_picks.isEmpty() && !m_model.isWhole();
}

void QueueView::pickCause()
{
    if (const int row = m_model.rowOfCase(m_openCase); row >= 0)
        pick(row, false);
}

void QueueView::dropPicks()
{
    m_picksRest = false;
    if (m_picks.isEmpty())
        return;
    clearSelection();
    m_picks.clear();
    emit picksChanged();
}

void QueueView::moveTo(const QModelIndex& index, Qt::KeyboardModifiers modifiers)
{
    if (!index.isValid())
        return;
    if (modifiers.testFlag(Qt::ShiftModifier)) {
        pick(index.row(), true);
    } else if (modifiers.testFlag(Qt::ControlModifier)) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    } else {
        dropPicks();
        setCurrentIndex(index);
    }
}

void QueueView::pick(int row, bool extends)
{
    // The old rows stay on show for a moment after a change of filter.
    if (!m_model.isListed())
        return;
    m_picksRest = false;
    if (m_picks.isEmpty()) {
        const int open = m_model.rowOfCase(m_openCase);
        m_picks.toggle(open < 0 ? row : open);
        if (open < 0 || open == row)
            return settlePicks(row);
    }
    extends ? m_picks.extendTo(row) : m_picks.toggle(row);
    settlePicks(row);
}

void QueueView::settlePicks(int row)
{
    if (const int sole = m_picks.isEmpty() ? row : m_picks.soleCaseRow(); sole >= 0) {
        m_picks.clear();
        emit picksChanged();
        openCase(m_model.entryAt(sole).caseKey);
        return selectOpenCase();
    }
    openCase(0);
    selectionModel()->setCurrentIndex(m_model.index(row), QItemSelectionModel::NoUpdate);
    showPicks();
    emit picksChanged();
}

void QueueView::showPicks()
{
    // Qt compares each old range with each new one, unless there are no old ones.
    clearSelection();
    selectionModel()->select(m_picks.ranges(), QItemSelectionModel::Select);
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
    static const QHash<int, CursorAction> moves = {{Qt::Key_Down, MoveDown},     {Qt::Key_J, MoveDown},
                                                   {Qt::Key_Up, MoveUp},         {Qt::Key_K, MoveUp},
                                                   {Qt::Key_PageUp, MovePageUp}, {Qt::Key_PageDown, MovePageDown},
                                                   {Qt::Key_Home, MoveHome},     {Qt::Key_End, MoveEnd}};
    if (moves.contains(event->key()))
        return moveTo(moveCursor(moves.value(event->key()), {}), event->modifiers());
    switch (event->key()) {
    case Qt::Key_Space:
        if (currentIndex().isValid())
            pick(currentIndex().row(), false);
        return;
    case Qt::Key_Right:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (!enterGroup(currentIndex()))
            moveTo(currentIndex(), {});
        return;
    case Qt::Key_Left:
    case Qt::Key_Backspace:
    case Qt::Key_Escape:
        if (m_picks.isEmpty())
            emit backRequested();
        else
            moveTo(m_model.index(std::max(currentIndex().row(), 0)), {});
        return;
    default:
        QTableView::keyPressEvent(event);
    }
}

void QueueView::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    if (index.isValid() && event->button() == Qt::LeftButton && isPickingClick(*event))
        return pick(index.row(), event->modifiers().testFlag(Qt::ShiftModifier));
    // The menu of a picked row is for all of them.
    if (!m_picks.isEmpty() && (!index.isValid() || (event->button() == Qt::RightButton && m_picks.has(index.row()))))
        return;
    dropPicks();
    QTableView::mousePressEvent(event);
}

void QueueView::mouseReleaseEvent(QMouseEvent* event)
{
    QTableView::mouseReleaseEvent(event);
    const QModelIndex index = indexAt(event->pos());
    m_isGroupClick = event->button() == Qt::LeftButton && !isPickingClick(*event) &&
                     QueueDelegate::countArea(visualRect(index)).contains(event->pos()) && enterGroup(index);
}

void QueueView::mouseDoubleClickEvent(QMouseEvent* event)
{
    // After a click on a count, other rows are under the pointer.
    if (event->button() == Qt::LeftButton && !m_isGroupClick && !isPickingClick(*event))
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
    return index.isValid() && !isRestOfClick && m_picks.isEmpty() ? QItemSelectionModel::ClearAndSelect
                                                                  : QItemSelectionModel::NoUpdate;
}

void QueueView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (!selected.isEmpty() && m_picks.isEmpty())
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
    // Qt would follow each picked row through the change.
    if (!m_picks.isEmpty())
        clearSelection();
    m_place.clear();
    m_showedCursor = hasFocus() && currentIndex().isValid() && viewport()->rect().contains(visualRect(currentIndex()));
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
    if (!m_picks.isEmpty()) {
        const bool hasShrunk = m_picks.prune();
        showPicks();
        if (hasShrunk)
            emit picksChanged();
    } else if (!selectionModel()->hasSelection()) {
        setAutoScroll(false);
        selectOpenCase();
        setAutoScroll(true);
    }
    // New rows above must not push it out of sight. A row that has itself left for far away is not followed.
    const QRect nearby = viewport()->rect().adjusted(0, 0, 0, viewport()->height() / 2);
    if (m_showedCursor && nearby.contains(visualRect(currentIndex())))
        scrollTo(currentIndex());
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
