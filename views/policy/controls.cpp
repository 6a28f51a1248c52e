#include "views/policy/controls.h"

#include "views/theme/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QScrollArea>
#include <QStyle>

namespace belay::views {
namespace {

void collectControls(QLayout* layout, QWidgetList& controls);

void collectControls(QWidget* widget, QWidgetList& controls)
{
    if (const auto* area = qobject_cast<QScrollArea*>(widget))
        collectControls(area->widget(), controls);
    else if (widget->focusPolicy() & Qt::TabFocus)
        controls << widget;
    else if (widget->layout())
        collectControls(widget->layout(), controls);
    else
        for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            collectControls(child, controls);
}

void collectControls(QLayout* layout, QWidgetList& controls)
{
    for (int i = 0; i < layout->count(); ++i) {
        if (QWidget* widget = layout->itemAt(i)->widget())
            collectControls(widget, controls);
        else if (QLayout* inner = layout->itemAt(i)->layout())
            collectControls(inner, controls);
    }
}

} // namespace

QSize FlowLayout::minimumSize() const
{
    QSize size;
    for (const QLayoutItem* item : m_items)
        size = size.expandedTo(item->minimumSize());
    return size;
}

void FlowLayout::setGeometry(const QRect& area)
{
    QLayout::setGeometry(area);
    arrange(area, true);
}

int FlowLayout::arrange(const QRect& area, bool moves) const
{
    constexpr int gap = 10;
    constexpr int lineGap = 6;
    int lineHeight = 0;
    for (const QLayoutItem* item : m_items)
        lineHeight = std::max(lineHeight, item->sizeHint().height());
    QPoint next;
    for (QLayoutItem* item : m_items) {
        if (item->isEmpty())
            continue;
        const int width = std::min(item->sizeHint().width(), area.width());
        if (next.x() > 0 && next.x() + width > area.width())
            next = {0, next.y() + lineHeight + lineGap};
        if (moves)
            item->setGeometry({area.topLeft() + next, QSize(width, lineHeight)});
        next.rx() += width + gap;
    }
    return next.y() + lineHeight;
}

ValueEdit::ValueEdit(std::function<Result<>(const QString&)> apply) : m_apply(std::move(apply))
{
    connect(this, &QLineEdit::textEdited, this, &ValueEdit::take);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        m_before.reset();
        if (m_fault.isEmpty())
            dropTyping();
        emit finished();
        emit faultChanged();
    });
}

void ValueEdit::take(const QString& typed)
{
    const QString before = m_before.value_or(m_value);
    m_before = before;
    m_isApplying = true;
    const Result<> taken = m_apply(typed);
    m_fault = taken ? QString() : taken.error().message;
    if (!taken)
        m_apply(before);
    m_isApplying = false;
    emit faultChanged();
}

void ValueEdit::setValue(const QString& value)
{
    if (std::exchange(m_value, value) != value && !m_isApplying)
        dropTyping();
}

void ValueEdit::dropTyping()
{
    m_before.reset();
    m_fault.clear();
    if (text() != m_value)
        setText(m_value);
}

bool ValueEdit::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    return QLineEdit::event(event);
}

void ValueEdit::keyPressEvent(QKeyEvent* event)
{
    bool isWhole = false;
    const qint64 number = text().toInt(&isWhole);
    if (isWhole && !isReadOnly() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        selectAll();
        insert(QString::number(std::max<qint64>(0, number + (event->key() == Qt::Key_Up ? 1 : -1))));
    } else if (event->key() == Qt::Key_Escape && (m_before || !m_fault.isEmpty())) {
        take(m_before.value_or(m_value));
        dropTyping();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

QWidget* inRow(const QWidgetList& widgets)
{
    auto* whole = new QWidget;
    auto* row = new QHBoxLayout(whole);
    row->setContentsMargins({});
    row->setSpacing(6);
    for (QWidget* widget : widgets)
        row->addWidget(widget);
    return whole;
}

QVBoxLayout* makeCard(QFrame* frame, QWidget* caption)
{
    setLook(frame, Look::Card);
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(14, 12, 14, 12);
    column->setSpacing(8);
    column->addWidget(caption);
    return column;
}

void clearWidgets(QLayout* layout)
{
    while (const QLayoutItem* item = layout->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
}

void restoreTabOrder(QWidget* parent)
{
    QWidgetList controls;
    collectControls(parent->layout(), controls);
    for (qsizetype i = 1; i < controls.size(); ++i)
        QWidget::setTabOrder(controls[i - 1], controls[i]);
}

void markInvalid(QWidget* input, bool isInvalid)
{
    if (input->property("invalid").toBool() == isInvalid)
        return;
    input->setProperty("invalid", isInvalid);
    input->style()->polish(input);
}

} // namespace belay::views
