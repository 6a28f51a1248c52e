#pragma once

#include "models/tables/queuemodel.h"

#include <QWidget>

class QMenu;
class QPushButton;
class QStackedLayout;

namespace belay::views {

class BulkPanel;
class CasePane;
class EmptyState;
class FilterBar;
class Notice;
class QueueView;

/// The queue, with the open case beside it, or else what can be done to the selected ones.
class QueueScreen : public QWidget {
    Q_OBJECT

public:
    explicit QueueScreen(tables::Session& session, QWidget* parent = nullptr);

    /// Opens the case that this execution belongs to, such as "prod/1234", and leaves the filters as they are.
    void openCaseNamed(const QString& name);

signals:
    void openCountChanged(int cases);

private:
    QWidget* buildListSide();
    QLayout* buildPickRow();
    void buildTierMenu();
    void connectList();
    void onListed();
    void openFirstRow();
    void showEmptyState();
    void showCase(qint64 key);
    void showPicks();
    void refreshPickRow();
    void noteOpenRow();
    void showMenu(const QPoint& position);
    void setTier(domain::Tier tier);
    void report(const Error& error);

    tables::Session& m_session;
    tables::QueueModel* m_model;
    FilterBar* m_filters;
    Notice* m_notice;
    QueueView* m_list;
    EmptyState* m_empty;
    CasePane* m_pane;
    QMenu* m_tierMenu;
    QStackedLayout* m_side;
    /// Null until several cases are first selected.
    BulkPanel* m_bulk = nullptr;
    QPushButton* m_pickCause = nullptr;
    QPushButton* m_pickAll = nullptr;
    std::optional<store::CaseRow> m_openRow;
    /// At the start, and after Enter in the search field.
    bool m_opensFirstRow = true;
    bool m_checksOpenCase = false;
    std::function<void()> m_emptyAction;
};

} // namespace belay::views
