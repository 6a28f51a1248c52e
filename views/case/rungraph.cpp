#include "views/case/rungraph.h"

#include "views/common/labels.h"
#include "views/common/words.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace belay::views {
namespace {

using domain::NodeState;

constexpr int margin = 2;
constexpr int columnGap = 20;
constexpr int rowGap = 10;
constexpr int subNodeGap = 5;
constexpr int indent = 12;
constexpr int maxHalfRowsShown = 5;

std::pair<Tone, QString> markOf(const domain::OutlineNode& node)
{
    if (node.state == NodeState::Failed)
        return {Tone::Danger, "✗"};
    if (node.wrote)
        return {Tone::Warning, "◆"};
    if (node.state == NodeState::Waiting)
        return {Tone::Accent, "○"};
    return node.state == NodeState::Done ? std::pair(Tone::Good, QString("✓")) : std::pair(Tone::Neutral, QString());
}

void drawElided(QPainter& painter, const QRect& area, const QString& text)
{
    painter.drawText(area, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
}

} // namespace

RunGraph::RunGraph()
{
    setObjectName("runGraph");
    setAccessibleName(tr("The run's nodes"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setAutoFillBackground(false);
}

void RunGraph::setRun(domain::Outline outline, const QString& failure, int node)
{
    m_outline = std::move(outline);
    m_layout = tables::layOut(m_outline);
    m_failure = failure;
    m_current = node;
    fit();
    showCurrent(true);
}

QRect RunGraph::nodeRect(int node) const
{
    const tables::NodePlace& place = m_layout.places[node];
    const QRect box(margin + place.column * (m_nodeWidth + columnGap) - horizontalScrollBar()->value(),
                    margin + place.halfRow * m_halfRow - verticalScrollBar()->value(), m_nodeWidth,
                    2 * m_halfRow - rowGap);
    if (place.depth == 0)
        return box;
    return {box.left() + std::min(place.depth, 3) * indent, box.top() - subNodeGap,
            m_nodeWidth - std::min(place.depth, 3) * indent, m_halfRow - subNodeGap};
}

bool RunGraph::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int node = nodeAt(help->pos());
    QToolTip::showText(help->globalPos(), node < 0 ? QString() : plainToolTip(describe(node)), this);
    return true;
}

void RunGraph::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setLayoutDirection(Qt::LeftToRight);
    painter.translate(0.5, 0.5);
    for (const domain::Edge& edge : m_outline.edges)
        paintEdge(painter, edge);
    painter.resetTransform();
    for (int node = 0; node < std::ssize(m_outline.nodes); ++node) {
        if (nodeRect(node).intersects(viewport()->rect()))
            paintNode(painter, node);
    }
}

void RunGraph::resizeEvent(QResizeEvent*)
{
    fit();
    showCurrent(true);
}

void RunGraph::mousePressEvent(QMouseEvent* event)
{
    if (const int node = nodeAt(event->pos()); node >= 0)
        choose(node);
}

void RunGraph::keyPressEvent(QKeyEvent* event)
{
    const int right = (event->key() == Qt::Key_Right) - (event->key() == Qt::Key_Left);
    const int down = (event->key() == Qt::Key_Down) - (event->key() == Qt::Key_Up);
    if (m_current >= 0 && (right != 0 || down != 0))
        choose(m_layout.neighbour(m_current, right, down));
    else if (event->key() == Qt::Key_End && m_outline.failedNode >= 0)
        choose(m_outline.failedNode);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void RunGraph::fit()
{
    const int line = QFontMetrics(views::font(TextStyle::Small)).height();
    const int columns = std::max(m_layout.columns, 1);
    // By the whole width, less a scroll bar's, so that showing one does not change the boxes.
    const int bar = verticalScrollBar()->sizeHint().width();
    const bool turnsAtTheEnd = std::ranges::any_of(m_outline.edges, [&](const domain::Edge& edge) {
        return edge.carriesItems() && m_layout.places[edge.from].column == columns - 1;
    });
    const int room =
        width() - 2 * margin - (m_layout.halfRows > maxHalfRowsShown ? bar : 0) - (turnsAtTheEnd ? columnGap / 2 : 0);
    const bool hasSubNodes = std::ranges::any_of(m_layout.places, [](const auto& place) { return place.depth > 0; });
    m_halfRow = line + 12;
    m_nodeWidth = std::clamp((room + columnGap) / columns - columnGap, (hasSubNodes ? 10 : 7) * line,
                             (hasSubNodes ? 13 : 10) * line);

    const int wide = columns * (m_nodeWidth + columnGap) - columnGap;
    // The gap under the last row holds the edges that close a loop.
    const int high = m_layout.halfRows * m_halfRow;
    const int shown = std::min(high, maxHalfRowsShown * m_halfRow);
    horizontalScrollBar()->setRange(0, std::max(0, wide - room));
    horizontalScrollBar()->setPageStep(room);
    horizontalScrollBar()->setSingleStep(m_nodeWidth / 3);
    verticalScrollBar()->setRange(0, high - shown);
    verticalScrollBar()->setPageStep(shown);
    verticalScrollBar()->setSingleStep(m_halfRow / 2);
    setFixedHeight(shown + (wide > room ? bar : 0));
}

void RunGraph::choose(int node)
{
    if (std::exchange(m_current, node) == node)
        return;
    showCurrent(false);
    emit nodeChosen(node);
}

void RunGraph::showCurrent(bool centres)
{
    viewport()->update();
    if (m_current < 0)
        return;
    setAccessibleDescription(describe(m_current));
    const QRect box = nodeRect(m_current).adjusted(-2 * columnGap, -margin, 2 * columnGap, rowGap);
    const QRect view = viewport()->rect();
    const auto scroll = [](QScrollBar* bar, int before, int after) {
        bar->setValue(bar->value() + (before < 0 ? before : std::max(after, 0)));
    };
    // What led to a node matters more than what did not follow, so it stands right of the middle.
    const int offCentre = box.center().x() - view.width() * 2 / 3;
    if (centres)
        scroll(horizontalScrollBar(), offCentre, offCentre);
    else
        scroll(horizontalScrollBar(), box.left(), box.right() - view.right());
    if (centres)
        verticalScrollBar()->setValue(0);
    const QRect moved = nodeRect(m_current);
    scroll(verticalScrollBar(), moved.top() - margin, moved.bottom() + margin - view.bottom());
}

int RunGraph::nodeAt(QPoint point) const
{
    for (int node = 0; node < std::ssize(m_outline.nodes); ++node) {
        if (nodeRect(node).contains(point))
            return node;
    }
    return -1;
}

QString RunGraph::statusOf(int node) const
{
    const domain::OutlineNode& shown = m_outline.nodes[node];
    const QString times = shown.runs > 1 ? " ×" + countText(shown.runs) : QString();
    if (shown.state == NodeState::Failed) {
        const QString failure = node == m_outline.failedNode ? m_failure : tr("failed");
        return shown.wrote ? tr("wrote, then %1").arg(failure) : failure;
    }
    if (shown.wrote)
        return tr("wrote") + times;
    if (shown.state != NodeState::Done)
        return shown.state == NodeState::Waiting ? tr("waiting") : tr("not reached");
    if (shown.tokens > 0)
        return countText(shown.tokens, tr("token"), tr("tokens"));
    return (m_layout.places[node].depth > 0 ? tr("ran") : countText(shown.itemsOut, tr("item"), tr("items"))) + times;
}

QString RunGraph::describe(int node) const
{
    const domain::OutlineNode& shown = m_outline.nodes[node];
    QStringList lines{shown.name, statusOf(node), shown.action, shown.type};
    lines.removeAll(QString());
    return lines.join('\n');
}

QPolygon RunGraph::routeOf(const domain::Edge& edge) const
{
    const QRect from = nodeRect(edge.from);
    const QRect to = nodeRect(edge.to);
    const tables::NodePlace& source = m_layout.places[edge.from];
    const int span = m_layout.places[edge.to].column - source.column;
    const int y = from.center().y();
    if (!edge.carriesItems() && span == 0)
        return QPolygon({{from.left(), y}, {to.left() + indent / 2, y}, {to.left() + indent / 2, to.bottom()}});

    const QPoint start(from.right(), y);
    const QPoint end(to.left() - 1, to.center().y());
    const int leave = from.right() + columnGap / 2 - 2;
    const int enter = to.left() - columnGap / 2 - 2;
    if (span == 1)
        return QPolygon({start, {leave, y}, {leave, end.y()}, end});
    // Along the gap under its row, where no box stands.
    const int gap = margin + (source.halfRow / 2 + 1) * 2 * m_halfRow - verticalScrollBar()->value() - rowGap + 3;
    return QPolygon({start, {leave, y}, {leave, gap}, {enter, gap}, {enter, end.y()}, end});
}

void RunGraph::paintEdge(QPainter& painter, const domain::Edge& edge) const
{
    const QPolygon route = routeOf(edge);
    if (!route.boundingRect().intersects(viewport()->rect()))
        return;
    const auto isReached = [&](int node) { return m_outline.nodes[node].state != NodeState::NotReached; };
    QColor color = colors().muted;
    color.setAlphaF(isReached(edge.from) && isReached(edge.to) ? 0.9F : 0.35F);
    painter.setPen(QPen(color, 1, edge.carriesItems() ? Qt::SolidLine : Qt::DotLine));
    painter.drawPolyline(route);
    if (edge.carriesItems())
        painter.drawPolyline(QPolygon({route.back() + QPoint(-4, -3), route.back(), route.back() + QPoint(-4, 3)}));
}

void RunGraph::paintNode(QPainter& painter, int node) const
{
    const domain::OutlineNode& shown = m_outline.nodes[node];
    const auto [tone, glyph] = markOf(shown);
    const ToneColors& ink = colors().tone(tone);
    const bool isCurrent = node == m_current;
    const QRect box = nodeRect(node);

    const QColor border = tone == Tone::Neutral && !isCurrent ? colors().border : ink.foreground;
    const qreal thickness = isCurrent ? 2 : 1;
    painter.setPen(QPen(isCurrent && hasFocus() ? colors().accent : border, thickness));
    painter.setBrush(isCurrent ? ink.background : colors().surface);
    painter.drawRoundedRect(QRectF(box).marginsRemoved(QMarginsF() + thickness / 2), 6, 6);

    QRect name = box.adjusted(9, 0, -6, 0);
    QRect status = name;
    QString words = (glyph + ' ' + statusOf(node)).trimmed();
    QFont small = views::font(TextStyle::Badge);
    small.setWeight(QFont::Normal);
    painter.setFont(small);
    if (m_layout.places[node].depth > 0) {
        if (tone != Tone::Neutral)
            words = tone == Tone::Good ? glyph : glyph + ' ' + (tone == Tone::Danger ? tr("failed") : statusOf(node));
        else
            words.clear();
        status.setLeft(status.right() - painter.fontMetrics().horizontalAdvance(words));
        name.setRight(status.left() - 4);
    } else {
        name.adjust(0, 5, 0, -box.height() / 2);
        status.adjust(0, box.height() / 2, 0, -5);
    }
    painter.setPen(tone == Tone::Neutral ? colors().muted : ink.foreground);
    drawElided(painter, status, words);

    QFont strong = views::font(TextStyle::Small);
    strong.setWeight(m_layout.places[node].depth > 0 ? QFont::Normal : QFont::DemiBold);
    painter.setFont(strong);
    painter.setPen(tone == Tone::Neutral ? colors().muted : colors().text);
    drawElided(painter, name, isolated(shown.name));
}

} // namespace belay::views
