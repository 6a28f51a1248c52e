#pragma once

#include "models/domain/policy/policy.h"

#include <QWidget>

namespace belay::views {

/// When each retry starts, counted from the failure. Moving the first point sets the first wait, and a later one the
/// factor: by mouse, or by the arrow keys.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline();

    /// `ending` says what follows the last retry.
    void setSchedule(const domain::RetrySchedule& schedule, const QString& ending);
    /// Where a time after the failure is drawn.
    int xOf(qint64 ms) const;

signals:
    void moved(const domain::RetrySchedule& schedule);
    void released();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Drag {
        domain::RetrySchedule before;
        /// From the point's middle to where it was taken hold of.
        int grip = 0;
        int pressedAt = 0;
        bool hasMoved = false;
    };

    void fitAxis();
    void placePoints();
    std::vector<qint64> ticks() const;
    int axisEnd() const;
    void dragTo(int retry, int x);
    void endDrag();
    bool press(int retry, int key);
    void paintPoint(QWidget& point, int retry) const;

    domain::RetrySchedule m_schedule;
    QString m_ending;
    std::vector<QWidget*> m_points;
    double m_spanMs = 1;
    /// Below 1 where a straight axis would crowd the first points.
    double m_power = 1;
    std::optional<Drag> m_drag;
};

} // namespace belay::views
