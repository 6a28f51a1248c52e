#pragma once

#include "models/tables/editmodel.h"

#include <QSplitter>

class QLineEdit;
class QPushButton;
class QTreeView;

namespace belay::views {

class ValueEditor;

/// A part of an edit as a tree, above the editor of the current row. Enter goes from one to the other.
class TreeEditor : public QSplitter {
    Q_OBJECT

public:
    TreeEditor();

    /// It stays the caller's.
    void setModel(tables::EditModel* model);
    QModelIndex currentRow() const;
    /// Also after the model was changed from elsewhere.
    void goTo(const QModelIndex& index);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void openFirstRows(const QModelIndex& parent, int& room);
    void fitKeys();
    void refreshButtons();
    void add();
    void removeOrReset(bool resets);
    QModelIndexList selectedRows() const;

    tables::EditModel* m_model = nullptr;
    QTreeView* m_tree;
    QLineEdit* m_name;
    QPushButton* m_add;
    QPushButton* m_remove;
    QPushButton* m_reset;
    ValueEditor* m_value;
    bool m_isFilling = false;
};

} // namespace belay::views
