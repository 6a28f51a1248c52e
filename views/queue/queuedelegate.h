#pragma once

#include "views/queue/shapedtexts.h"

#include <QAbstractItemDelegate>

namespace belay::tables {
class QueueModel;
class Session;
} // namespace belay::tables

namespace belay::views {

/// Paints a row of the queue in two lines.
class QueueDelegate : public QAbstractItemDelegate {
    Q_OBJECT

public:
    QueueDelegate(const tables::Session& session, const tables::QueueModel& model, QObject* parent);

    static int rowHeight();
    /// Where a row's count stands, which a click opens.
    static QRect countArea(const QRect& row);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

private:
    const tables::Session& m_session;
    const tables::QueueModel& m_model;
    mutable ShapedTexts m_texts;
};

} // namespace belay::views
