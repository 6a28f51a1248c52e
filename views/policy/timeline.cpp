#include "views/policy/timeline.h"

#include "models/domain/language.h"
#include "views/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace belay::views {
namespace {

using domain::durationText;
using domain::RetrySchedule;

constexpr int axisStart = 26;
constexpr int axisY = 42;
constexpr int pointSize = 26;
constexpr qint64 second = 1000;
constexpr qint64 minute = 60 * second;
constexpr qint64 hour = 60 * minute;
constexpr qint64 day = 24 * hour;

const std::vector<qint64>& roundWaits()
{
    static const std::vector<qint64> waits = [] {
        std::vector<qint64> all{500};
        for (const qint64 unit : {second, minute}) {
            for (const int count : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 40, 45, 50})
                all.push_back(count * unit);
        }
        for (const int count : {1, 2, 3, 4, 6, 8, 12, 18, 24})
            all.push_back(count * hour);
        return all;
    }();
    return waits;
}

qint64 startOf(const RetrySchedule& schedule, int retry)
{
    qint64 time = 0;
    for (int i = 1; i <= retry; ++i)
        time += std::clamp<qint64>(schedule.waitBefore(i), 0, 365 * day);
    return time;
}

/// The earliest and the latest start that the jitter's band shows.
std::pair<qint64, qint64> bandOf(const RetrySchedule& schedule, int retry)
{
    const qint64 start = startOf(schedule, retry);
    if (schedule.jitter == domain::Jitter::Full)
        return {startOf(schedule, retry - 1), start};
    return {start, schedule.jitter == domain::Jitter::Add ? start + retry * second : start};
}

/// The round schedules that a point can be moved to, earliest first.
std::vector<RetrySchedule> stopsOf(RetrySchedule schedule, int retry)
{
    std::vector<RetrySchedule> stops;
    if (retry == 1) {
        for (const qint64 wait : roundWaits()) {
            schedule.firstWaitMs = wait;
            if (schedule.capMs == 0 || wait <= schedule.capMs)
                stops.push_back(schedule);
        }
        return stops;
    }
    for (const double factor : {1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0}) {
        schedule.factor = factor;
        // Past the cap, a larger factor no longer moves the point.
        if (stops.empty() || startOf(schedule, retry) > startOf(stops.back(), retry))
            stops.push_back(schedule);
    }
    return stops;
}

} // namespace

Timeline::Timeline()
{
    setObjectName("timeline");
    setAccessibleName(tr("Retry timeline"));
    setFixedHeight(84);
    setMinimumWidth(320);
    while (std::ssize(m_points) < domain::maxRetries) {
        auto* point = new QWidget(this);
        point->setObjectName(QString("retryPoint%1").arg(m_points.size() + 1));
        point->setFixedSize(pointSize, pointSize);
        point->setFocusPolicy(Qt::StrongFocus);
        point->setCursor(Qt::SizeHorCursor);
        point->installEventFilter(this);
        m_points.push_back(point);
    }
}

void Timeline::setSchedule(const RetrySchedule& schedule, const QString& ending)
{
    m_schedule = schedule;
    m_ending = ending;
    placePoints();
}

int Timeline::axisEnd() const
{
    return width() - axisStart;
}

int Timeline::xOf(qint64 ms) const
{
    const double share = std::pow(static_cast<double>(ms) / m_spanMs, m_power);
    return axisStart + qRound(std::min(share, 2.0) * (axisEnd() - axisStart));
}

void Timeline::fitAxis()
{
    constexpr double firstShare = 0.07;
    constexpr double roomToDrag = 1.4;
    const int last = std::clamp(m_schedule.count, 1, domain::maxRetries);
    m_spanMs = std::max(roomToDrag * static_cast<double>(bandOf(m_schedule, last).second), 10.0 * second);
    const double first = static_cast<double>(std::max<qint64>(startOf(m_schedule, 1), 500)) / m_spanMs;
    m_power = std::min(1.0, std::log(firstShare) / std::log(first));
    m_power = m_power > 0.75 ? 1 : m_power;
    m_spanMs *= std::pow(roomToDrag, 1 / m_power - 1);
}

void Timeline::placePoints()
{
    // The axis stands still under the pointer.
    if (!m_drag)
        fitAxis();
    for (int retry = 1; retry <= std::ssize(m_points); ++retry) {
        QWidget* point = m_points[retry - 1];
        point->setVisible(retry <= m_schedule.count);
        const int x = std::min(xOf(startOf(m_schedule, retry)), axisEnd());
        point->move(x - pointSize / 2, axisY - pointSize / 2);
        point->setAccessibleName(tr("Retry %1, after a wait of %2")
                                     .arg(retry)
                                     .arg(domain::translated(durationText(m_schedule.waitBefore(retry)))));
        point->setAccessibleDescription(retry == 1 ? tr("Drag it, or press Left or Right, to set the first wait.")
                                                   : tr("Drag it, or press Left or Right, to set the factor."));
        point->setToolTip(point->accessibleName() + ".\n" + point->accessibleDescription());
    }
    update();
}

void Timeline::resizeEvent(QResizeEvent*)
{
    placePoints();
}

bool Timeline::eventFilter(QObject* watched, QEvent* event)
{
    auto* point = static_cast<QWidget*>(watched);
    const int retry = static_cast<int>(std::ranges::find(m_points, point) - m_points.begin()) + 1;
    const auto pointerX = [&] { return point->x() + qRound(static_cast<QMouseEvent*>(event)->position().x()); };
    switch (event->type()) {
    case QEvent::Paint:
        paintPoint(*point, retry);
        return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        if (!isEnabled() || static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton)
            return false;
        emit released();
        m_drag = Drag{m_schedule, pointerX() - point->x() - pointSize / 2, pointerX()};
        return true;
    case QEvent::MouseMove:
        if (m_drag)
            dragTo(retry, pointerX());
        return true;
    case QEvent::MouseButtonRelease:
    case QEvent::FocusOut:
        endDrag();
        return false;
    case QEvent::KeyPress:
        return press(retry, static_cast<QKeyEvent*>(event)->key());
    default:
        return false;
    }
}

void Timeline::dragTo(int retry, int x)
{
    // A click alone must not round a value that was typed.
    if (!m_drag || (!m_drag->hasMoved && std::abs(x - m_drag->pressedAt) < 3))
        return;
    m_drag->hasMoved = true;
    std::vector<RetrySchedule> stops = stopsOf(m_drag->before, retry);
    stops.insert(stops.begin(), m_drag->before);
    const int wanted = std::min(x - m_drag->grip, axisEnd());
    emit moved(*std::ranges::min_element(
        stops, {}, [&](const RetrySchedule& stop) { return std::abs(xOf(startOf(stop, retry)) - wanted); }));
}

void Timeline::endDrag()
{
    m_drag.reset();
    emit released();
    placePoints();
}

bool Timeline::press(int retry, int key)
{
    if (m_drag && key == Qt::Key_Escape) {
        const RetrySchedule before = m_drag->before;
        emit moved(before);
        endDrag();
        return true;
    }
    const bool isLater = key == Qt::Key_Right || key == Qt::Key_Up;
    if (!isLater && key != Qt::Key_Left && key != Qt::Key_Down)
        return false;
    std::vector<RetrySchedule> stops = stopsOf(m_schedule, retry);
    if (!isLater)
        std::ranges::reverse(stops);
    const qint64 now = startOf(m_schedule, retry);
    const auto next = std::ranges::find_if(stops, [&](const RetrySchedule& stop) {
        return isLater ? startOf(stop, retry) > now : startOf(stop, retry) < now;
    });
    if (next != stops.end())
        emit moved(*next);
    return true;
}

std::vector<qint64> Timeline::ticks() const
{
    constexpr int leastGap = 64;
    constexpr qint64 steps[] = {second,     2 * second, 5 * second,  10 * second, 30 * second, minute,
                                2 * minute, 5 * minute, 10 * minute, 30 * minute, hour,        2 * hour,
                                6 * hour,   12 * hour,  day,         7 * day,     30 * day};
    std::vector<qint64> times{0};
    for (const qint64 step : steps) {
        if (xOf(step) > axisEnd() || xOf(step) - xOf(times.back()) < leastGap)
            continue;
        times.push_back(step);
        if (m_power < 1)
            continue;
        while (xOf(times.back() + step) <= axisEnd())
            times.push_back(times.back() + step);
        break;
    }
    return times;
}

void Timeline::paintPoint(QWidget& point, int retry) const
{
    const Colors& c = colors();
    const bool isTooLate = m_schedule.giveUpAfterMs > 0 && startOf(m_schedule, retry) > m_schedule.giveUpAfterMs;
    const QPointF middle = QRectF(point.rect()).center();
    QPainter painter(&point);
    painter.setRenderHint(QPainter::Antialiasing);
    if (point.hasFocus()) {
        painter.setPen(QPen(c.text, 1.5));
        painter.drawEllipse(middle, 11.5, 11.5);
    }
    painter.setPen(QPen(isTooLate || !isEnabled() ? c.muted : c.accent, isTooLate ? 1.5 : 3,
                        isTooLate ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(c.surface);
    painter.drawEllipse(middle, 7.5, 7.5);
}

void Timeline::paintEvent(QPaintEvent*)
{
    const Colors& c = colors();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(views::font(TextStyle::Small));
    const QFontMetrics metrics = painter.fontMetrics();
    const auto write = [&](int x, int y, const QString& text, const QColor& color) {
        const int size = metrics.horizontalAdvance(text);
        painter.setPen(color);
        painter.drawText(std::clamp(x - size / 2, 0, std::max(0, width() - size)), y, text);
    };
    constexpr int above = axisY - 22;
    constexpr int below = axisY + 32;

    painter.setPen(QPen(c.border, 2));
    painter.drawLine(axisStart, axisY, axisEnd(), axisY);
    for (const qint64 time : ticks())
        write(xOf(time), below, domain::translated(time == 0 ? "0 s" : durationText(time)), c.muted);
    if (const int x = xOf(m_schedule.giveUpAfterMs); m_schedule.giveUpAfterMs > 0 && x <= axisEnd()) {
        painter.setPen(QPen(c.tone(Tone::Danger).foreground, 1, Qt::DashLine));
        painter.drawLine(x, axisY - 16, x, axisY + 18);
        painter.drawText(x + 4, axisY + 19, tr("gives up"));
    }

    const int endingStart = width() - metrics.horizontalAdvance(m_ending);
    write(width(), above, m_ending, c.tone(Tone::Warning).foreground);
    write(axisStart, above, tr("fails"), c.text);
    int freeFrom = axisStart + metrics.horizontalAdvance(tr("fails")) / 2;
    QColor band = c.accent;
    band.setAlpha(56);
    for (int retry = 1; retry <= std::min(m_schedule.count, domain::maxRetries); ++retry) {
        const auto [earliest, latest] = bandOf(m_schedule, retry);
        const int left = std::min(xOf(earliest), axisEnd());
        painter.setPen(Qt::NoPen);
        painter.setBrush(band);
        painter.drawRoundedRect(QRect(left, axisY - 9, std::min(xOf(latest), axisEnd()) - left, 18), 3, 3);

        const int x = xOf(startOf(m_schedule, retry));
        const QString wait = '+' + domain::translated(durationText(m_schedule.waitBefore(retry)));
        for (const QString& text : {tr("retry %1 · %2").arg(retry).arg(wait), wait, QString::number(retry)}) {
            const int half = metrics.horizontalAdvance(text) / 2;
            const bool isLast = retry == m_schedule.count;
            const int limit = std::min(endingStart, isLast ? width() : (x + xOf(startOf(m_schedule, retry + 1))) / 2);
            if (x - half >= freeFrom + 6 && x + half <= limit) {
                write(x, above, text, c.text);
                freeFrom = x + half;
                break;
            }
        }
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(c.tone(Tone::Danger).foreground);
    painter.drawEllipse(QPoint(axisStart, axisY), 7, 7);
}

} // namespace belay::views
