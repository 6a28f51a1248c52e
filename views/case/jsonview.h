#pragma once

#include "models/tables/jsontreemodel.h"
#include "models/tables/session.h"

#include <QTreeView>

namespace belay::views {

/// A part of a run's data as a tree. Enter shows a value whole, and Ctrl+C copies it.
class JsonView : public QTreeView {
    Q_OBJECT

public:
    JsonView(tables::Session& session, const QString& title, const QString& objectName);

    /// `subject` names what is shown: while it stays the same, so do the rows that are open. `emptyText` stands in
    /// where there are no rows.
    void present(const std::shared_ptr<const Json>& document, const std::vector<tables::JsonRoot>& roots,
                 const QString& subject, const QString& emptyText);
    /// Lets go of the document, and of all that was taken from it.
    void release();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    using Path = QList<int>;

    void rememberOpenRows(const QModelIndex& parent, const Path& path);
    void openFirstRows(const QModelIndex& parent, int& room);
    void fitKeys();
    void withWholeText(const std::function<void(const QString&)>& use);
    void copyValue();
    void showValue();

    tables::Session& m_session;
    tables::JsonTreeModel* m_model;
    std::vector<tables::JsonRoot> m_roots;
    QString m_subject;
    QString m_emptyText;
    std::optional<QList<Path>> m_openRows;
    bool m_isFilling = false;
    tables::Job m_textJob;
    QPointer<QWidget> m_valueDialog;
};

} // namespace belay::views
