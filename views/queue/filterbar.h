#pragma once

#include "views/queue/filtermenu.h"

class QLineEdit;
class QPushButton;

namespace belay::views {

/// Above the queue: the search, the states with their counts, and each other filter that is in force.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(const tables::Session& session);

    tables::QueueQuery query() const;
    /// Whether anything but the state narrows the list.
    bool isNarrowed() const;

    void showFacets(const tables::QueueFacets& facets);
    /// Lists the cases that share the cause of this one.
    void enterCause(const store::CaseRow& row);
    /// Leaves a cause, or else clears the search.
    void goBack();
    void showAllStates();
    void clearFilters();

signals:
    void queryChanged();
    /// The keyboard should go to the list; with `opensFirst`, onto its first row.
    void listRequested(bool opensFirst);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct StateChoice {
        std::vector<domain::CaseState> states;
        QString words;
        QAction* action;
        /// Null for a state that is only in the menu.
        QPushButton* chip;
    };

    QLayout* buildSearchRow();
    QLayout* buildStateRow();
    QAction* addCommand(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run);
    void change(const FilterMenu::Change& change);
    void showFilter();
    void showActive(const std::vector<FilterMenu::Active>& active);

    store::QueueFilter m_filter = tables::QueueQuery().filter;
    QString m_causeWords;
    QLineEdit* m_search;
    FilterMenu* m_menu;
    QAction* m_group = nullptr;
    QPushButton* m_groupChip;
    std::vector<StateChoice> m_states;
    QWidget* m_active = nullptr;
    QStringList m_activeWords;
};

} // namespace belay::views
