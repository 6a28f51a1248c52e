#pragma once

#include "models/tables/session.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QTimer;

namespace belay::engine {
struct Overview;
}

namespace belay::views {

class FigureTable;
class FigureTile;
class Notice;
class TimeChart;

/// How the queue and the instances stand.
class OverviewScreen : public QWidget {
    Q_OBJECT

public:
    explicit OverviewScreen(tables::Session& session, QWidget* parent = nullptr);
    ~OverviewScreen() override;

signals:
    /// Such as "prod/1234".
    void caseRequested(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Halves;

    QLayout* buildHeading();
    QWidget* buildBody();
    void connectParts();
    void listInstances();
    void narrowTo(qint64 instance, qint64 workflowKey);
    void load();
    void absorb(Halves& halves);
    void present();
    void presentTiles();

    tables::Session& m_session;
    int m_days = 1;
    qint64 m_instance = 0;
    qint64 m_workflowKey = 0;
    std::shared_ptr<const engine::Overview> m_overview;
    std::array<tables::Job, 2> m_jobs;
    QTimer* m_refresh;

    QComboBox* m_instanceChoice;
    QPushButton* m_workflowChoice;
    Notice* m_notice;
    FigureTile* m_queueTile;
    FigureTile* m_rateTile;
    FigureTile* m_durationTile;
    FigureTile* m_resolveTile;
    TimeChart* m_chart;
    FigureTable* m_tiers;
    FigureTable* m_causes;
    FigureTable* m_instances;
    FigureTable* m_workflows;
    FigureTable* m_rules;
    QAction* m_addRule = nullptr;
};

} // namespace belay::views
