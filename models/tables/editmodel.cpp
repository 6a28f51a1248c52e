#include "models/tables/editmodel.h"

#include "models/domain/edit/diff.h"
#include "models/tables/jsontreemodel.h"

#include <nlohmann/json.hpp>

namespace belay::tables {
namespace {

using draft::Type;
using ValueKind = JsonTreeModel::Kind;

constexpr size_t previewLength = 200;

Json& childOf(Json& container, size_t row)
{
    return container.is_array() ? container[row] : container.get_ref<Json::object_t&>().data()[row].second;
}

QString previewOf(const Json& value, bool listsFields)
{
    if (value.is_array())
        return value.size() == 1 ? EditModel::tr("1 entry") : EditModel::tr("%1 entries").arg(value.size());
    if (value.is_object() && (!listsFields || value.empty()))
        return value.empty() ? "{}" : "{…}";
    if (value.is_object()) {
        QStringList fields;
        for (const auto& [key, member] : json::members(value).first(std::min<size_t>(value.size(), 4))) {
            if (draft::typeOf(member) != Type::Removed)
                fields << QString::fromStdString(key.substr(0, 40)) + ": " + previewOf(member, false).left(60);
        }
        return fields.join(", ");
    }
    if (value.is_null())
        return "null";
    const QString text = value.is_string()
                             ? QString::fromStdString(value.get_ref<const std::string&>().substr(0, 4 * previewLength))
                             : draft::textOf(value);
    return text.left(previewLength).replace('\n', "↵");
}

ValueKind kindOf(Type type)
{
    if (type == Type::Object || type == Type::List || type == Type::Removed)
        return ValueKind::Container;
    return type == Type::Text ? ValueKind::Text : ValueKind::Literal;
}

} // namespace

struct EditModel::Node {
    Node* parent = nullptr;
    int row = 0;
    /// Whether a view knows how many children it has, which are null until it asks for them.
    bool isCounted = false;
    std::vector<std::unique_ptr<Node>> children;

    Path path() const { return parent ? parent->path() << row : Path(); }
};

struct EditModel::Replaced {
    Path path;
    Json value;
};

EditModel::EditModel(engine::Editable::Part part, QObject* parent)
    : QAbstractItemModel(parent), m_part(std::move(part)),
      m_shown(node().isEmpty() ? m_part.document
                               : std::make_shared<const Json>(draft::fromParameters(*m_part.document))),
      m_typed(std::make_unique<Json>(*m_shown)), m_root(std::make_unique<Node>())
{
}

EditModel::~EditModel() = default;

bool EditModel::isOf(const engine::Editable::Part& part) const
{
    return part.node == node() && *part.document == *m_part.document;
}

QString EditModel::pointerOf(const QModelIndex& index) const
{
    const Node& at = nodeAt(index);
    return at.parent ? pointerOf(index.parent()) + domain::pointerStep(keyOf(at).toStdString()) : QString();
}

Type EditModel::typeOf(const QModelIndex& index) const
{
    return draft::typeOf(valueOf(nodeAt(index)));
}

QString EditModel::textOf(const QModelIndex& index) const
{
    return draft::textOf(valueOf(nodeAt(index)));
}

bool EditModel::isItem(const QModelIndex& index) const
{
    return node().isEmpty() && nodeAt(index).parent == m_root.get();
}

bool EditModel::isEdited(const QModelIndex& index) const
{
    return !shownOf(nodeAt(index)) || m_edited.contains(pointerOf(index));
}

QList<Type> EditModel::typesFor(const QModelIndex& index) const
{
    if (!nodeAt(index).parent || isItem(index) || typeOf(index) == Type::Removed)
        return {};
    QList<Type> types{Type::Text, Type::Number, Type::Boolean, Type::Null, Type::Object, Type::List};
    if (!node().isEmpty())
        types << Type::Expression;
    return types;
}

QModelIndex EditModel::containerFor(const QModelIndex& index) const
{
    const QModelIndex container = valueOf(nodeAt(index)).is_structured() ? index.siblingAtColumn(0) : index.parent();
    return node().isEmpty() && container == root() ? QModelIndex() : container;
}

void EditModel::setText(const QModelIndex& index, const QString& text)
{
    change(Gesture::Typing, nodeAt(index), draft::make(typeOf(index), text));
}

void EditModel::setType(const QModelIndex& index, Type type)
{
    Node& at = nodeAt(index);
    if (typesFor(index).contains(type) && type != typeOf(index)) {
        const Json& source = continues(Gesture::Retyping, at) ? m_undo.back().front().value : valueOf(at);
        change(Gesture::Retyping, at, draft::converted(source, type));
    }
}

QModelIndex EditModel::add(const QModelIndex& container, const QString& key)
{
    Json value = valueOf(nodeAt(container));
    const std::string name = key.toStdString();
    const auto row = value.is_array() ? std::ssize(value) : std::distance(value.begin(), value.find(name));
    const bool isThere = row < std::ssize(value) && draft::typeOf(childOf(value, row)) != Type::Removed;
    if (!isThere) {
        (value.is_array() ? value[row] : value[name]) = "";
        change(Gesture::Single, nodeAt(container), std::move(value));
    }
    return index(static_cast<int>(row), 0, container);
}

void EditModel::remove(const QModelIndexList& indexes)
{
    replaceEach(indexes, false);
}

void EditModel::reset(const QModelIndexList& indexes)
{
    replaceEach(indexes, true);
}

QModelIndex EditModel::rawScope(const QModelIndex& index) const
{
    const Path path = nodeAt(index).path();
    for (qsizetype depth = 0; depth <= path.size(); ++depth) {
        const QModelIndex scope = indexAt(path.first(depth));
        if (typeOf(scope) != Type::Removed && RawDraft::fits(valueOf(nodeAt(scope))))
            return scope;
    }
    return {};
}

RawDraft EditModel::rawOf(const QModelIndex& index) const
{
    using enum RawDraft::Shape;
    const bool isRoot = !nodeAt(index).parent;
    return {valueOf(nodeAt(index)), isRoot && node().isEmpty() ? Items : isRoot || isItem(index) ? Object : Any};
}

std::optional<RawDraft::Fault> EditModel::setRaw(const QModelIndex& index, const RawDraft& raw, const QString& typed)
{
    auto value = raw.read(typed);
    if (!value)
        return value.error();
    change(Gesture::Raw, nodeAt(index), std::move(*value));
    return {};
}

QModelIndex EditModel::undo()
{
    if (m_undo.empty())
        return root();
    std::vector<Replaced> step = std::move(m_undo.back());
    m_undo.pop_back();
    endGesture();
    const Path first = step.front().path;
    for (; !step.empty(); step.pop_back())
        replace(nodeAt(indexAt(step.back().path)), std::move(step.back().value));
    takeSteps();
    return indexAt(first);
}

QModelIndex EditModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    if (!parent.isValid())
        return createIndex(0, column, m_root.get());
    std::unique_ptr<Node>& child = nodeAt(parent).children[row];
    if (!child)
        child = std::make_unique<Node>(Node{&nodeAt(parent), row});
    return createIndex(row, column, child.get());
}

QModelIndex EditModel::parent(const QModelIndex& index) const
{
    Node* above = nodeAt(index).parent;
    return above ? indexOf(*above) : QModelIndex();
}

int EditModel::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return 1;
    if (parent.column() > 0)
        return 0;
    Node& at = nodeAt(parent);
    if (!std::exchange(at.isCounted, true))
        at.children.resize(childCount(valueOf(at)));
    return static_cast<int>(at.children.size());
}

int EditModel::columnCount(const QModelIndex&) const
{
    return ColumnCount;
}

QVariant EditModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == JsonTreeModel::KindRole)
        return QVariant::fromValue(index.column() == NoteColumn ? ValueKind::Literal : kindOf(typeOf(index)));
    if (role != Qt::DisplayRole)
        return {};

    const Node& at = nodeAt(index);
    if (index.column() == NoteColumn)
        return noteOf(index);
    if (index.column() == ValueColumn) {
        const Json* shown = typeOf(index) == Type::Removed ? shownOf(at) : &valueOf(at);
        return shown && at.parent ? previewOf(*shown, true) : QString();
    }
    if (!at.parent)
        return node().isEmpty() ? tr("items") : tr("parameters");
    return isItem(index) ? tr("item %1").arg(at.row + 1) : keyOf(at).left(previewLength).replace('\n', "↵");
}

EditModel::Node& EditModel::nodeAt(const QModelIndex& index) const
{
    return index.isValid() ? *static_cast<Node*>(index.internalPointer()) : *m_root;
}

QModelIndex EditModel::indexOf(Node& node) const
{
    return createIndex(node.row, 0, &node);
}

QModelIndex EditModel::indexAt(const Path& path) const
{
    QModelIndex found = root();
    for (const int row : path)
        found = index(row, 0, found);
    return found;
}

Json& EditModel::valueOf(const Node& node) const
{
    return node.parent ? childOf(valueOf(*node.parent), node.row) : *m_typed;
}

const Json* EditModel::shownOf(const Node& node) const
{
    if (!node.parent)
        return m_shown.get();
    const Json& container = valueOf(*node.parent);
    return container.is_array() ? draft::element(shownOf(*node.parent), node.row)
                                : draft::member(shownOf(*node.parent), json::members(container)[node.row].first);
}

QString EditModel::keyOf(const Node& node) const
{
    const Json& container = valueOf(*node.parent);
    return container.is_array() ? QString::number(node.row)
                                : QString::fromStdString(json::members(container)[node.row].first);
}

QString EditModel::noteOf(const QModelIndex& index) const
{
    const Json& value = valueOf(nodeAt(index));
    if (typeOf(index) == Type::Removed)
        return isItem(index) ? tr("dropped") : tr("removed");
    if (typeOf(index) == Type::Number && !value.is_number())
        return tr("✗ invalid");
    if (!shownOf(nodeAt(index)))
        return tr("added");
    return isEdited(index) ? tr("edited") : QString();
}

bool EditModel::continues(Gesture gesture, const Node& node) const
{
    return gesture != Gesture::Single && gesture == m_gesture && m_undo.back().front().path == node.path();
}

void EditModel::change(Gesture gesture, Node& node, Json value)
{
    Json before = replace(node, std::move(value));
    if (!continues(gesture, node))
        m_undo.emplace_back().push_back({node.path(), std::move(before)});
    m_gesture = gesture;
    takeSteps();
}

void EditModel::replaceEach(const QModelIndexList& indexes, bool resets)
{
    // From the last to the first, so that each path still holds when its turn comes.
    std::vector<Path> paths;
    for (const QModelIndex& index : indexes) {
        if (resets ? isEdited(index) : nodeAt(index).parent && typeOf(index) != Type::Removed)
            paths.push_back(nodeAt(index).path());
    }
    std::ranges::sort(paths, [](const Path& a, const Path& b) { return b < a; });
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    if (paths.empty())
        return;

    std::vector<Replaced> step;
    for (const Path& path : paths) {
        Node& at = nodeAt(indexAt(path));
        if (const Json* shown = shownOf(at)) {
            step.push_back({path, replace(at, resets ? *shown : draft::make(Type::Removed))});
            continue;
        }
        Node& above = *at.parent;
        Json container = valueOf(above);
        container.erase(std::next(container.begin(), at.row));
        step.push_back({above.path(), replace(above, std::move(container))});
    }
    m_undo.push_back(std::move(step));
    endGesture();
    takeSteps();
}

/// Rows that are there before and after stay, and with them what a view has open.
Json EditModel::replace(Node& node, Json value)
{
    dropRows(node, value);
    Json before = std::exchange(valueOf(node), std::move(value));
    noteTouched(node);
    addRows(node);
    for (QModelIndex row = indexOf(node); row.isValid(); row = row.parent())
        emit dataChanged(row, row.siblingAtColumn(NoteColumn));
    return before;
}

void EditModel::dropRows(Node& node, const Json& next)
{
    if (node.children.size() > childCount(next)) {
        beginRemoveRows(indexOf(node), static_cast<int>(childCount(next)), static_cast<int>(node.children.size()) - 1);
        node.children.resize(childCount(next));
        endRemoveRows();
    }
    for (size_t row = 0; row < node.children.size(); ++row) {
        if (node.children[row])
            dropRows(*node.children[row], next.is_array() ? next[row] : json::members(next)[row].second);
    }
}

void EditModel::addRows(Node& node)
{
    const size_t kept = node.children.size();
    if (const size_t count = childCount(valueOf(node)); node.isCounted && count > kept) {
        beginInsertRows(indexOf(node), static_cast<int>(kept), static_cast<int>(count) - 1);
        node.children.resize(count);
        endInsertRows();
    }
    for (size_t row = 0; row < kept; ++row) {
        if (node.children[row])
            addRows(*node.children[row]);
    }
    if (kept > 0)
        emit dataChanged(index(0, 0, indexOf(node)), index(static_cast<int>(kept) - 1, NoteColumn, indexOf(node)));
}

void EditModel::noteTouched(const Node& node)
{
    if (!m_part.node.isEmpty())
        return;
    if (node.parent) {
        m_touchedItems.insert(node.path().front());
        return;
    }
    m_touchedItems.clear();
    for (size_t item = 0; item < m_shown->size(); ++item) {
        if ((*m_shown)[item] != (*m_typed)[item])
            m_touchedItems.insert(item);
    }
}

void EditModel::takeSteps()
{
    m_steps = node().isEmpty() ? draft::Steps() : draft::stepsBetween(node(), {}, *m_shown, *m_typed);
    for (const size_t item : m_touchedItems) {
        draft::Steps steps = draft::stepsBetween({}, '/' + QString::number(item), (*m_shown)[item], (*m_typed)[item]);
        std::ranges::move(steps.edit, std::back_inserter(m_steps.edit));
        if (m_steps.problem.isEmpty())
            m_steps.problem = steps.problem;
    }
    m_edited.clear();
    for (const domain::EditStep& step : m_steps.edit) {
        for (QString pointer = step.pointer; !m_edited.contains(pointer); pointer.truncate(pointer.lastIndexOf('/')))
            m_edited.insert(pointer);
    }
    emit edited();
}

} // namespace belay::tables
