#pragma once

#include "models/tables/graphlayout.h"

#include <QAbstractScrollArea>

namespace belay::views {

/// A run as boxes and lines. A click or the arrow keys choose a node.
class RunGraph : public QAbstractScrollArea {
    Q_OBJECT

public:
    RunGraph();

    /// `failure` is the word on the failed node. Scrolls to `node`, without `nodeChosen`.
    void setRun(domain::Outline outline, const QString& failure, int node);

    /// A place in the outline, or -1.
    int currentNode() const { return m_current; }
    /// In the viewport.
    QRect nodeRect(int node) const;

signals:
    void nodeChosen(int node);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fit();
    void choose(int node);
    void showCurrent(bool centres);
    int nodeAt(QPoint point) const;
    QString statusOf(int node) const;
    QString describe(int node) const;
    QPolygon routeOf(const domain::Edge& edge) const;
    void paintEdge(QPainter& painter, const domain::Edge& edge) const;
    void paintNode(QPainter& painter, int node) const;

    domain::Outline m_outline;
    tables::GraphLayout m_layout;
    QString m_failure;
    int m_current = -1;
    int m_nodeWidth = 0;
    int m_halfRow = 0;
};

} // namespace belay::views
