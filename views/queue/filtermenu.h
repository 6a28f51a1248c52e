#pragma once

#include "models/tables/queuelisting.h"
#include "models/tables/session.h"

#include <QMenu>

namespace belay::views {

/// Chooses the filters other than state and search.
class FilterMenu : public QMenu {
    Q_OBJECT

public:
    using Change = std::function<void(store::QueueFilter&)>;

    struct Active {
        QString words;
        Change clear;
    };

    FilterMenu(const tables::Session& session, QWidget* parent);

    void setWorkflows(const std::vector<store::WorkflowRow>& workflows);
    /// Ticks what `filter` holds.
    void showFilter(const store::QueueFilter& filter);
    std::vector<Active> activeIn(const store::QueueFilter& filter) const;

signals:
    void chosen(const belay::views::FilterMenu::Change& change);

private:
    using Names = std::vector<std::pair<qint64, QString>>;

    template <typename Field, typename Value>
    QAction* addChoice(QMenu* menu, const QString& text, Field store::QueueFilter::*field, Value value);
    void fill(QMenu* menu, qint64 store::QueueFilter::*field, Names& shown, Names names);
    void listInstances();

    const tables::Session& m_session;
    store::QueueFilter m_filter;
    QMenu* m_workflowMenu = nullptr;
    QMenu* m_instanceMenu = nullptr;
    Names m_workflows;
    Names m_instances;
    /// Whether each choice is in force.
    QHash<QAction*, std::function<bool()>> m_choices;
};

} // namespace belay::views
