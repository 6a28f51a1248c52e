#include "models/tables/jsontreemodel.h"

#include <QLocale>

#include <nlohmann/json.hpp>

namespace belay::tables {
namespace {

/// How many values each child of a row with `count` values stands for.
size_t strideFor(size_t count)
{
    size_t stride = 1;
    while (count > stride * JsonTreeModel::chunkSize)
        stride *= JsonTreeModel::chunkSize;
    return stride;
}

QString oneLine(std::string_view text)
{
    const bool isCut = text.size() > JsonTreeModel::previewBytes;
    size_t end = std::min(text.size(), JsonTreeModel::previewBytes);
    // Not in the middle of a character.
    while (isCut && end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80)
        --end;
    QString line = QString::fromUtf8(text.data(), static_cast<qsizetype>(end));
    line.replace("\r\n", "↵").replace('\n', "↵").replace('\t', ' ');
    return isCut ? line + "…" : line;
}

QString number(size_t value)
{
    return QLocale().toString(static_cast<qulonglong>(value));
}

} // namespace

size_t childCount(const Json& value)
{
    return value.is_structured() ? value.size() : 0;
}

struct JsonTreeModel::Node {
    Node* parent = nullptr;
    int row = 0;
    QString key;
    const Json* value = &json::null();
    bool holdsItems = false;
    bool isRange = false;
    /// The part of `value` that lies under this row.
    size_t first = 0;
    size_t count = 0;
    /// Filled once, so that their addresses hold.
    std::vector<Node> children;
};

JsonTreeModel::JsonTreeModel(QObject* parent) : QAbstractItemModel(parent), m_root(std::make_unique<Node>()) {}

JsonTreeModel::~JsonTreeModel() = default;

void JsonTreeModel::setRoots(std::shared_ptr<const Json> document, const std::vector<JsonRoot>& roots)
{
    const auto nodeOf = [](const JsonRoot& root) {
        return Node{
            .key = root.label, .value = root.value, .holdsItems = root.holdsItems, .count = childCount(*root.value)};
    };

    beginResetModel();
    m_document = std::move(document);
    *m_root = {};
    if (roots.size() == 1 && roots.front().value->is_structured()) {
        *m_root = nodeOf(roots.front());
    } else {
        for (const JsonRoot& root : roots) {
            Node& child = m_root->children.emplace_back(nodeOf(root));
            child.parent = m_root.get();
            child.row = static_cast<int>(m_root->children.size()) - 1;
        }
    }
    endResetModel();
}

std::shared_ptr<const Json> JsonTreeModel::valueAt(const QModelIndex& index) const
{
    return {m_document, nodeAt(index).value};
}

QModelIndex JsonTreeModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    Node& node = nodeAt(parent);
    if (node.children.empty())
        makeChildren(node);
    return createIndex(row, column, &node.children[row]);
}

QModelIndex JsonTreeModel::parent(const QModelIndex& index) const
{
    Node* above = nodeAt(index).parent;
    return above && above != m_root.get() ? createIndex(above->row, 0, above) : QModelIndex();
}

int JsonTreeModel::rowCount(const QModelIndex& parent) const
{
    if (parent.column() > 0)
        return 0;
    const Node& node = nodeAt(parent);
    const size_t stride = strideFor(node.count);
    return static_cast<int>(node.children.empty() ? (node.count + stride - 1) / stride : node.children.size());
}

int JsonTreeModel::columnCount(const QModelIndex&) const
{
    return ColumnCount;
}

QVariant JsonTreeModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Node& node = nodeAt(index);
    if (role == Qt::DisplayRole)
        return index.column() == KeyColumn ? node.key : preview(node);
    if (role != KindRole)
        return {};
    if (node.value->is_structured())
        return QVariant::fromValue(node.isRange ? Kind::Range : Kind::Container);
    if (node.value->is_string())
        return QVariant::fromValue(Kind::Text);
    return QVariant::fromValue(node.value->is_number() ? Kind::Number : Kind::Literal);
}

JsonTreeModel::Node& JsonTreeModel::nodeAt(const QModelIndex& index) const
{
    return index.isValid() ? *static_cast<Node*>(index.internalPointer()) : *m_root;
}

void JsonTreeModel::makeChildren(Node& node)
{
    const size_t stride = strideFor(node.count);
    const size_t end = node.first + node.count;
    for (size_t place = node.first; place < end; place += stride) {
        Node child{.parent = &node, .row = static_cast<int>(node.children.size())};
        if (stride > 1) {
            child.value = node.value;
            child.holdsItems = node.holdsItems;
            child.isRange = true;
            child.first = place;
            child.count = std::min(stride, end - place);
            child.key = node.holdsItems ? tr("items %1–%2").arg(number(place + 1), number(place + child.count))
                                        : QString("[%1–%2]").arg(number(place), number(place + child.count - 1));
        } else if (node.value->is_array()) {
            child.value = &json::element(*node.value, place);
            child.key = node.holdsItems ? tr("item %1").arg(number(place + 1)) : QString::number(place);
        } else {
            const auto& member = json::members(*node.value)[place];
            child.value = &member.second;
            child.key = oneLine(member.first);
        }
        if (!child.isRange)
            child.count = childCount(*child.value);
        node.children.push_back(std::move(child));
    }
}

QString JsonTreeModel::preview(const Node& node)
{
    const Json& value = *node.value;
    if (node.isRange)
        return {};
    if (value.is_string())
        return oneLine(value.get_ref<const std::string&>());
    if (value.is_array())
        return node.count == 1 ? tr("1 item") : tr("%1 items").arg(number(node.count));
    if (value.is_object())
        return node.count == 1 ? tr("1 field") : tr("%1 fields").arg(number(node.count));
    return wholeText(value);
}

QString wholeText(const Json& value)
{
    return value.is_string() ? json::text(value) : QString::fromStdString(json::dump(value, 2));
}

} // namespace belay::tables
