#pragma once

#include <QStyledItemDelegate>

namespace belay::views {

/// Draws a cell of a JSON tree by its `JsonTreeModel::KindRole`: text between quotes, and masks as badges.
class JsonDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace belay::views
