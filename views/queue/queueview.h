#pragma once

#include "views/queue/queuepicks.h"

#include <QTableView>

class QPushButton;

namespace belay::views {

/// The list of cases. Its selection is the open case's row, or else the rows that a person has picked, and moves only
/// when a person moves it. While rows are picked, no case is open.
class QueueView : public QTableView {
    Q_OBJECT

public:
    QueueView(const tables::Session& session, tables::QueueModel& model);

    /// The case need not be in the list.
    void openCase(qint64 key);
    qint64 openCaseKey() const { return m_openCase; }

    const QueuePicks& picks() const { return m_picks; }
    void selectAll() override;
    /// Picks the open case's row, which if it is grouped stands for its whole cause.
    void pickCause();
    /// Leaves nothing selected.
    void dropPicks();

signals:
    void picksChanged();
    void caseOpened(qint64 key);
    void groupEntered(const belay::store::CaseRow& first);
    void backRequested();

protected:
    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyboardSearch(const QString&) override {}
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index, const QEvent* event) const override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last) override;

private:
    void moveTo(const QModelIndex& index, Qt::KeyboardModifiers modifiers);
    void pick(int row, bool extends);
    void settlePicks(int row);
    void showPicks();
    void notePlace();
    void restorePlace();
    void selectOpenCase();
    bool enterGroup(const QModelIndex& index);
    void showWaiting(int rows);
    void placeWaiting();

    tables::QueueModel& m_model;
    QPushButton* m_waiting;
    qint64 m_openCase = 0;
    /// The rows in view before a change of order, and how far below the top edge each stood.
    std::vector<std::pair<QPersistentModelIndex, int>> m_place;
    bool m_showedCursor = false;
    bool m_isGroupClick = false;
    QueuePicks m_picks;
    /// All were picked while only the first page was in.
    bool m_picksRest = false;
};

} // namespace belay::views
