#pragma once

#include "models/engine/replaycommands.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace belay::tables {
class EditModel;
}

namespace belay::views {

class Notice;
class RawEditor;
class TreeEditor;

/// Where a person types an edit: a part at a time, as a tree or as JSON.
class EditPanel : public QWidget {
    Q_OBJECT

public:
    EditPanel();

    /// What was typed into a part stays for as long as its document is the same. Otherwise it is set aside, with a
    /// notice, until that document is offered again.
    void setEditable(const engine::Editable& editable);

    /// Send it only while there is no `problem`.
    domain::Edit edit() const;
    /// What is wrong with the edit whatever the run; else empty. The panel shows it too.
    QString problem() const { return m_problem; }
    /// Whether closing it would lose anything.
    bool hasTyping() const;

signals:
    /// Of `edit` or `problem`.
    void changed();

private:
    tables::EditModel* modelOf(const engine::Editable::Part& part) const;
    bool isRaw() const;
    void showPart();
    void showView();
    void undo();
    void resetAll();
    void refresh();

    std::vector<engine::Editable::Part> m_parts;
    /// For each part; null until it is first shown.
    std::vector<tables::EditModel*> m_models;
    tables::EditModel* m_current = nullptr;
    QString m_problem;

    QComboBox* m_part;
    QTabBar* m_views;
    QPushButton* m_undo;
    QPushButton* m_resetAll;
    Notice* m_remark;
    QStackedWidget* m_pages;
    TreeEditor* m_tree;
    RawEditor* m_raw;
    Notice* m_problemNotice;
};

} // namespace belay::views
