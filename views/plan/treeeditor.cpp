#include "views/plan/treeeditor.h"

#include "views/case/jsondelegate.h"
#include "views/common/parts.h"
#include "views/plan/valueeditor.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

namespace belay::views {

using tables::EditModel;
using tables::draft::Type;

TreeEditor::TreeEditor()
    : QSplitter(Qt::Vertical), m_tree(new QTreeView), m_name(new QLineEdit), m_add(namedButton({}, "addValueButton")),
      m_remove(namedButton({}, "removeValueButton")), m_reset(namedButton({}, "resetValueButton")),
      m_value(new ValueEditor)
{
    m_tree->setObjectName("editTree");
    m_tree->setAccessibleName(tr("Values. Enter edits one, Delete removes it"));
    m_tree->setFont(views::font(TextStyle::Mono));
    m_tree->setItemDelegate(new JsonDelegate(m_tree));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setResizeContentsPrecision(100);
    m_tree->installEventFilter(this);
    setFocusProxy(m_tree);
    m_name->setObjectName("newFieldName");
    m_name->setAccessibleName(tr("Name of a new field"));
    m_name->setPlaceholderText(m_name->accessibleName());
    m_remove->setToolTip(tr("Delete"));

    auto* tools = new QHBoxLayout;
    tools->addWidget(m_remove);
    tools->addWidget(m_reset);
    tools->addSpacing(12);
    tools->addWidget(m_name, 1);
    tools->addWidget(m_add);
    auto* upper = new QWidget;
    auto* column = new QVBoxLayout(upper);
    column->setContentsMargins(0, 0, 0, 8);
    column->addWidget(m_tree, 1);
    column->addLayout(tools);
    addWidget(upper);
    addWidget(m_value);
    setChildrenCollapsible(false);
    setHandleWidth(1);
    setSizes({700, 300});

    connect(m_tree, &QTreeView::expanded, this, &TreeEditor::fitKeys);
    connect(m_tree, &QTreeView::doubleClicked, this, [this] {
        if (!m_model->hasChildren(currentRow()))
            m_value->beginTyping();
    });
    connect(m_value, &ValueEditor::finished, m_tree, qOverload<>(&QWidget::setFocus));
    connect(m_name, &QLineEdit::textChanged, this, &TreeEditor::refreshButtons);
    connect(m_name, &QLineEdit::returnPressed, m_add, &QPushButton::click);
    connect(m_add, &QPushButton::clicked, this, &TreeEditor::add);
    connect(m_remove, &QPushButton::clicked, this, [this] { removeOrReset(false); });
    connect(m_reset, &QPushButton::clicked, this, [this] { removeOrReset(true); });
}

void TreeEditor::setModel(EditModel* model)
{
    if (model == m_model)
        return;
    if (m_model)
        m_model->disconnect(this);
    m_model = model;
    const QItemSelectionModel* stale = m_tree->selectionModel();
    m_tree->setModel(model);
    delete stale;
    m_tree->header()->setSectionResizeMode(EditModel::ValueColumn, QHeaderView::Stretch);
    m_tree->setColumnWidth(EditModel::NoteColumn, m_tree->fontMetrics().horizontalAdvance('0') * 11);
    connect(model, &EditModel::edited, this, &TreeEditor::refreshButtons);
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, &TreeEditor::refreshButtons);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this] { m_value->setRow(m_model, currentRow()); });

    m_isFilling = true;
    int room = 40;
    m_tree->expand(model->root());
    openFirstRows(model->root(), room);
    m_isFilling = false;
    fitKeys();
    goTo(model->hasChildren(model->root()) ? model->index(0, 0, model->root()) : model->root());
}

QModelIndex TreeEditor::currentRow() const
{
    return m_tree->currentIndex().isValid() ? m_tree->currentIndex().siblingAtColumn(0) : m_model->root();
}

void TreeEditor::goTo(const QModelIndex& index)
{
    m_tree->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    m_tree->scrollTo(index);
    m_value->setRow(m_model, index);
    refreshButtons();
}

bool TreeEditor::eventFilter(QObject*, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Delete)
        removeOrReset(false);
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_F2)
        m_value->beginTyping();
    else
        return false;
    return true;
}

void TreeEditor::openFirstRows(const QModelIndex& parent, int& room)
{
    for (int row = 0; row < m_model->rowCount(parent) && room > 0; ++row) {
        const QModelIndex child = m_model->index(row, 0, parent);
        const int count = m_model->rowCount(child);
        // A webhook's headers would push its body out of sight.
        if (count == 0 || child.data() == "headers" || (count > room && !m_model->isItem(child)))
            continue;
        room -= count;
        m_tree->expand(child);
        openFirstRows(child, room);
    }
}

void TreeEditor::fitKeys()
{
    if (m_isFilling)
        return;
    m_tree->resizeColumnToContents(EditModel::KeyColumn);
    m_tree->setColumnWidth(EditModel::KeyColumn, std::clamp(m_tree->columnWidth(EditModel::KeyColumn), 140, 260));
}

void TreeEditor::refreshButtons()
{
    const QModelIndexList rows = selectedRows();
    const auto any = [&](const auto& holds) { return std::ranges::any_of(rows, holds); };
    const auto isRemoved = [this](const QModelIndex& row) { return m_model->typeOf(row) == Type::Removed; };
    m_remove->setText(!m_model->isItem(currentRow()) ? tr("Remove")
                      : rows.size() > 1              ? tr("Drop items")
                                                     : tr("Drop item"));
    m_remove->setEnabled(any([&](const QModelIndex& row) { return row.parent().isValid() && !isRemoved(row); }));
    m_reset->setText(isRemoved(currentRow()) ? tr("Restore") : tr("Reset"));
    m_reset->setEnabled(any([this](const QModelIndex& row) { return m_model->isEdited(row); }));

    const QModelIndex container = m_model->containerFor(currentRow());
    const bool isList = container.isValid() && m_model->typeOf(container) == Type::List;
    m_name->setEnabled(container.isValid() && !isList);
    m_add->setText(isList ? tr("Add entry") : tr("Add field"));
    m_add->setEnabled(isList || (container.isValid() && !m_name->text().isEmpty()));
}

void TreeEditor::add()
{
    goTo(m_model->add(m_model->containerFor(currentRow()), m_name->text()));
    m_value->beginTyping();
    m_name->clear();
}

void TreeEditor::removeOrReset(bool resets)
{
    m_tree->setFocus();
    if (resets)
        m_model->reset(selectedRows());
    else
        m_model->remove(selectedRows());
    m_value->setRow(m_model, currentRow());
}

/// `QItemSelectionModel::selectedRows` is slow for thousands.
QModelIndexList TreeEditor::selectedRows() const
{
    QModelIndexList rows;
    for (const QItemSelectionRange& range : m_tree->selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            rows << m_model->index(row, 0, range.parent());
    }
    return rows;
}

} // namespace belay::views
