#pragma once

#include "models/domain/json.h"

#include <QAbstractItemModel>

#include <memory>

namespace belay::tables {

/// 0 for what is neither an object nor an array.
size_t childCount(const Json& value);

/// A part of a document, to be shown as a tree.
struct JsonRoot {
    /// Shown only where there are several roots.
    QString label;
    const Json* value = nullptr;
    /// Its elements are n8n's items, which count from 1.
    bool holdsItems = false;

    bool operator==(const JsonRoot&) const = default;
};

/// A tree over a document, which it does not copy. A row costs memory once a view asks for it, and no row has more
/// than `chunkSize` children: longer lists and objects are split into ranges.
class JsonTreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { KeyColumn, ValueColumn, ColumnCount };
    enum class Kind { Text, Number, Literal, Container, Range };
    enum Role { KindRole = Qt::UserRole };

    static constexpr size_t chunkSize = 100;
    /// Longer text is cut for display.
    static constexpr size_t previewBytes = 400;

    explicit JsonTreeModel(QObject* parent = nullptr);
    ~JsonTreeModel() override;

    /// `roots` point into `document`.
    void setRoots(std::shared_ptr<const Json> document, const std::vector<JsonRoot>& roots);

    /// A row's whole value, which keeps the document alive. For a range, that of the list or object it is part of.
    std::shared_ptr<const Json> valueAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;

private:
    struct Node;
    Node& nodeAt(const QModelIndex& index) const;
    static void makeChildren(Node& node);
    static QString preview(const Node& node);

    std::shared_ptr<const Json> m_document;
    std::unique_ptr<Node> m_root;
};

/// A string as it is; anything else as indented JSON. Takes time in step with the value's size.
QString wholeText(const Json& value);

} // namespace belay::tables
