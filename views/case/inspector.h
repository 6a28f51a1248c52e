#pragma once

#include "models/tables/caseactions.h"
#include "models/tables/jsontreemodel.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace belay::views {

class JsonView;
class ModelCallsView;
class Notice;
class Stepper;

/// The tabs under the graph: a node's data, the run's model calls and the case's history.
class Inspector : public QFrame {
    Q_OBJECT

public:
    enum Tab { Input, Output, Parameters, ErrorTab, ModelCalls, History };

    /// The button beside the tabs stands for `reveal`.
    Inspector(tables::Session& session, tables::OpenCase& openCase, tables::CaseActions& actions, QAction* reveal);

    /// A place in the outline of the attempt on show, or -1.
    void setNode(int node);
    /// A case at a gate has no run to look into, and only its history shows.
    void setHasRun(bool hasRun);
    void focusNote();

private:
    struct Content {
        std::vector<tables::JsonRoot> roots;
        QString emptyText;
    };

    void takeEvidence();
    void refresh();
    Content contentOf(Tab tab, const Json& document, const Json& run) const;
    const domain::Outline* outline() const;

    tables::OpenCase& m_case;
    QTabBar* m_tabs;
    QLabel* m_masks;
    QPushButton* m_reveal;
    Notice* m_revealed;
    QWidget* m_nodeRow;
    QLabel* m_nodeName;
    Stepper* m_runs;
    QStackedWidget* m_pages;
    std::array<JsonView*, ModelCalls> m_trees{};
    ModelCallsView* m_modelCalls;
    /// The tab to go back to while only the history shows.
    int m_runTab = Input;
    int m_node = -1;
    /// The run that the person chose; -1 for the node's last.
    int m_run = -1;
};

} // namespace belay::views
