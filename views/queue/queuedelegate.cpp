#include "views/queue/queuedelegate.h"

#include "models/domain/cases/lostruns.h"
#include "models/domain/language.h"
#include "models/store/gates.h"
#include "models/tables/queuemodel.h"
#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"
#include "views/common/words.h"
#include "views/theme/icons.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace belay::views {
namespace {

constexpr int margin = 14;
constexpr int gap = 8;
constexpr qint64 soon = 10 * 60'000;

int lineHeight()
{
    return QFontMetrics(font(TextStyle::Body)).height() + 5;
}

/// Fills one line from both ends. What comes later gives way.
class Line {
public:
    Line(QPainter& painter, ShapedTexts& texts, const QRect& area) : m_painter(painter), m_texts(texts), m_free(area) {}

    void addLeft(const QString& text, TextStyle style, const QColor& color, int spare = 0)
    {
        m_free.adjust(draw(text, style, color, Qt::AlignLeft, spare), 0, 0, 0);
    }
    void addRight(const QString& text, TextStyle style, const QColor& color)
    {
        m_free.adjust(0, 0, -draw(text, style, color, Qt::AlignRight, m_free.width() / 2), 0);
    }
    void addBadgeRight(const QString& text, Tone tone)
    {
        const int width = badgeSize(text).width();
        paintBadge(m_painter, m_free.adjusted(m_free.width() - width, 0, 0, 0), text, tone);
        m_free.adjust(0, 0, -width - gap, 0);
    }
    void addIconRight(const QIcon& icon)
    {
        constexpr int size = 10;
        icon.paint(&m_painter, m_free.right() - size + 3, m_free.center().y() - size / 2 + 1, size, size);
        m_free.adjust(0, 0, -size, 0);
    }
    int widthOf(const QString& text, TextStyle style) const
    {
        return qCeil(m_texts.line(text, style).horizontalAdvance());
    }
    int freeWidth() const { return m_free.width(); }

private:
    int draw(const QString& text, TextStyle style, const QColor& color, Qt::Alignment side, int spare)
    {
        const QFontMetrics metrics(font(style));
        const int room = m_free.width() - spare;
        const QString shown = widthOf(text, style) <= room ? text : metrics.elidedText(text, Qt::ElideRight, room);
        const int width = widthOf(shown, style);
        const QTextLine line = m_texts.line(shown, style);
        // By the baseline, which a taller fallback font would otherwise shift.
        const int baseline = m_free.top() + (m_free.height() - metrics.height()) / 2 + metrics.ascent();
        m_painter.setPen(color);
        line.draw(&m_painter, QPointF(side == Qt::AlignLeft ? m_free.left() : m_free.right() + 1 - width,
                                      baseline - line.ascent()));
        return width + gap;
    }

    QPainter& m_painter;
    ShapedTexts& m_texts;
    QRect m_free;
};

bool showsUrgent(const store::CaseRow& row)
{
    return row.isUrgent && domain::isOpen(row.state);
}

bool awaitsRetry(const store::CaseRow& row)
{
    return row.dueAt != 0 &&
           (row.state == domain::CaseState::RetryScheduled || row.state == domain::CaseState::Deferred);
}

QString retryText(const store::CaseRow& row)
{
    const QString what =
        row.state == domain::CaseState::Deferred ? QueueDelegate::tr("Rerun") : QueueDelegate::tr("Retry");
    const qint64 left = row.dueAt - currentTime();
    return left < 1000 ? QueueDelegate::tr("%1 due").arg(what)
                       : QueueDelegate::tr("%1 in %2").arg(what, spanText(left));
}

void paintFirstLine(Line line, const store::CaseRow& row)
{
    const Colors& c = colors();
    const qint64 now = currentTime();
    // At a gate, the time to respond would be taken for the time until it expires.
    const qint64 deadline = store::isGateCase(row) ? 0 : row.deadline;
    if (deadline == 0)
        line.addRight(agoText(row.failedAt, now), TextStyle::Body, c.muted);
    else if (deadline - now > soon)
        line.addRight(deadlineText(deadline, now), TextStyle::Body, c.muted);
    else
        line.addRight(deadlineText(deadline, now), TextStyle::Strong,
                      c.tone(deadline < now ? Tone::Danger : Tone::Warning).foreground);

    if (showsUrgent(row))
        line.addBadgeRight(QueueDelegate::tr("Urgent"), Tone::Danger);

    const QString node = row.failedNode.isEmpty() ? QString() : "› " + isolated(row.failedNode);
    const int nodeWidth = line.widthOf(node, TextStyle::Body) + gap;
    line.addLeft(isolated(row.workflowName), TextStyle::Strong, domain::isOpen(row.state) ? c.text : c.muted,
                 std::min(nodeWidth, line.freeWidth() / 3));
    line.addLeft(node, TextStyle::Body, c.muted);
}

void paintSecondLine(Line line, const store::CaseRow& row, const tables::QueueEntry& entry, bool namesInstance)
{
    const Colors& c = colors();
    if (entry.count > 1) {
        line.addIconRight(icon("chevron-right"));
        line.addRight("×" + countText(entry.count), TextStyle::Strong, c.text);
    }
    // Without grouping, only its number tells a case from the others of its cause.
    if (entry.causeKey == 0)
        line.addRight(namesInstance ? row.id.toString() : '#' + domain::runNumber(row.id.execution), TextStyle::Small,
                      c.muted);
    else if (namesInstance)
        line.addRight(isolated(row.id.instance), TextStyle::Small, c.muted);

    if (row.state == domain::CaseState::TakenOver) {
        const QString owner = QFontMetrics(font(TextStyle::Badge)).elidedText(row.owner, Qt::ElideRight, 80);
        line.addBadgeRight(QueueDelegate::tr("Taken by %1").arg(isolated(owner)), toneOf(row.state));
    } else if (row.state == domain::CaseState::Snoozed) {
        line.addBadgeRight(QueueDelegate::tr("Snoozed, %1").arg(deadlineText(std::max(row.dueAt, currentTime()))),
                           toneOf(row.state));
    } else if (awaitsRetry(row)) {
        line.addBadgeRight(retryText(row), toneOf(row.state));
    } else if (row.state != domain::CaseState::PendingManual) {
        line.addBadgeRight(wordsFor(row.state), toneOf(row.state));
    }
    if (!row.assignee.isEmpty() && row.assignee != row.owner && domain::isOpen(row.state)) {
        const QString name = QFontMetrics(font(TextStyle::Small)).elidedText(row.assignee, Qt::ElideRight, 80);
        line.addRight("@" + isolated(name), TextStyle::Small, c.muted);
    }
    if (row.isManual)
        line.addBadgeRight(QueueDelegate::tr("Test run"), Tone::Neutral);
    line.addLeft(isolated(domain::translatedHeadline(row.message)), TextStyle::Body, c.muted);
}

} // namespace

QueueDelegate::QueueDelegate(const tables::Session& session, const tables::QueueModel& model, QObject* parent)
    : QAbstractItemDelegate(parent), m_session(session), m_model(model)
{
}

int QueueDelegate::rowHeight()
{
    return 2 * lineHeight() + 18;
}

QRect QueueDelegate::countArea(const QRect& row)
{
    return row.adjusted(row.width() - 70, row.height() / 2, 0, 0);
}

void QueueDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Colors& c = colors();
    const QRect& area = option.rect;
    const bool hasFocus = option.state.testFlag(QStyle::State_HasFocus);
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(area, c.selection);
    else if (option.state.testFlag(QStyle::State_MouseOver))
        painter->fillRect(area, c.hover);
    if (hasFocus || option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(area.left(), area.top(), 3, area.height(), hasFocus ? c.accent : c.muted);
    painter->fillRect(area.left(), area.bottom(), area.width(), 1, c.border);

    const store::CaseRow* row = m_model.caseAt(index.row());
    if (!row)
        return;
    painter->save();
    painter->setClipRect(area);
    painter->setLayoutDirection(Qt::LeftToRight);
    QRect line(area.left() + margin, area.top() + 9, area.width() - 2 * margin, lineHeight());
    line.setLeft(paintBadge(*painter, line, badgeFor(row->tier), toneOf(row->tier)).right() + gap + 1);
    paintFirstLine({*painter, m_texts, line}, *row);
    paintSecondLine({*painter, m_texts, line.translated(0, line.height())}, *row, m_model.entryAt(index.row()),
                    m_session.instances().size() != 1 || m_session.instances().front().key != row->instanceKey);
    painter->restore();
}

QSize QueueDelegate::sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const
{
    return {0, rowHeight()};
}

bool QueueDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                              const QModelIndex& index)
{
    const store::CaseRow* row = index.isValid() ? m_model.caseAt(index.row()) : nullptr;
    if (!row || event->type() != QEvent::ToolTip)
        return false;
    QStringList lines = {isolated(row->workflowName) + " › " + isolated(row->failedNode),
                         isolated(domain::translatedHeadline(row->message)),
                         row->id.toString() + " · " + wordsFor(row->tier) +
                             (store::isGateCase(*row) ? QString() : " · " + wordsFor(row->errorClass)),
                         tr("Failed %1").arg(timeWithZone(row->failedAt))};
    if (row->deadline != 0)
        lines << tr("Due %1").arg(timeWithZone(row->deadline));
    if (showsUrgent(*row))
        lines << tr("Urgent: an amount is over the policy's limit.");
    if (awaitsRetry(*row))
        lines << tr("Runs again %1, unless a breaker, the rate limit or the pause holds it.")
                     .arg(timeWithZone(row->dueAt));
    if (!row->assignee.isEmpty())
        lines << tr("Assigned to %1").arg(isolated(row->assignee));
    if (row->state == domain::CaseState::Snoozed)
        lines << tr("Snoozed until %1").arg(timeWithZone(row->dueAt));
    if (const int count = m_model.entryAt(index.row()).count; count > 1)
        lines << tr("%1 cases share this cause. Enter lists them, and Space selects them.").arg(countText(count));
    QToolTip::showText(event->globalPos(), plainToolTip(lines.join('\n')), view->viewport(), option.rect);
    return true;
}

} // namespace belay::views
