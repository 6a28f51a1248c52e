#pragma once

#include "models/engine/replaycommands.h"
#include "models/tables/draft.h"
#include "models/tables/rawdraft.h"

#include <QAbstractItemModel>
#include <QSet>

#include <set>

namespace belay::tables {

/// One part of an edit as a tree with a single root row. A row costs memory once a view asks for it. Its
/// `JsonTreeModel::KindRole` says how a cell is drawn.
class EditModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { KeyColumn, ValueColumn, NoteColumn, ColumnCount };

    explicit EditModel(engine::Editable::Part part, QObject* parent = nullptr);
    ~EditModel() override;

    /// Empty for the input items.
    const QString& node() const { return m_part.node; }
    bool isOf(const engine::Editable::Part& part) const;
    const draft::Steps& steps() const { return m_steps; }

    QModelIndex root() const { return index(0, 0); }
    QString pointerOf(const QModelIndex& index) const;
    draft::Type typeOf(const QModelIndex& index) const;
    QString textOf(const QModelIndex& index) const;
    bool isItem(const QModelIndex& index) const;
    /// It, or something in it.
    bool isEdited(const QModelIndex& index) const;
    /// None for the root, an item and what is removed.
    QList<draft::Type> typesFor(const QModelIndex& index) const;
    /// Where a new value beside or in `index` would go; invalid for the list of items.
    QModelIndex containerFor(const QModelIndex& index) const;

    // Each is one step of undo, which also takes in the calls of the same kind on the same row that follow it.
    void setText(const QModelIndex& index, const QString& text);
    /// Converts from the value before those calls, so passing through a type loses nothing.
    void setType(const QModelIndex& index, draft::Type type);
    /// A list ignores `key`. Where an object has it already, that row is returned.
    QModelIndex add(const QModelIndex& container, const QString& key);
    void remove(const QModelIndexList& indexes);
    /// To what was shown. What was added goes.
    void reset(const QModelIndexList& indexes);

    /// The root, or where that is too large, the largest value around `index` that is not; else invalid.
    QModelIndex rawScope(const QModelIndex& index) const;
    RawDraft rawOf(const QModelIndex& index) const;
    /// Changes nothing where there is a fault.
    std::optional<RawDraft::Fault> setRaw(const QModelIndex& index, const RawDraft& raw, const QString& typed);

    bool canUndo() const { return !m_undo.empty(); }
    /// Returns a row that it changed.
    QModelIndex undo();
    /// The next change is a step of undo of its own.
    void endGesture() { m_gesture = Gesture::Single; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;

signals:
    void edited();

private:
    struct Node;
    struct Replaced;
    using Path = QList<int>;
    enum class Gesture { Single, Typing, Retyping, Raw };

    Node& nodeAt(const QModelIndex& index) const;
    QModelIndex indexOf(Node& node) const;
    QModelIndex indexAt(const Path& path) const;
    Json& valueOf(const Node& node) const;
    const Json* shownOf(const Node& node) const;
    QString keyOf(const Node& node) const;
    QString noteOf(const QModelIndex& index) const;

    bool continues(Gesture gesture, const Node& node) const;
    void change(Gesture gesture, Node& node, Json value);
    void replaceEach(const QModelIndexList& indexes, bool resets);
    Json replace(Node& node, Json value);
    void dropRows(Node& node, const Json& next);
    void addRows(Node& node);
    void noteTouched(const Node& node);
    void takeSteps();

    engine::Editable::Part m_part;
    std::shared_ptr<const Json> m_shown;
    std::unique_ptr<Json> m_typed;
    std::unique_ptr<Node> m_root;
    /// The input items that may differ from those shown, so that a key press does not compare thousands.
    std::set<size_t> m_touchedItems;
    draft::Steps m_steps;
    /// The pointers of the steps, and of all that holds them.
    QSet<QString> m_edited;
    std::vector<std::vector<Replaced>> m_undo;
    Gesture m_gesture = Gesture::Single;
};

} // namespace belay::tables
