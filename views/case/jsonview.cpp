#include "views/case/jsonview.h"

#include "views/case/jsondelegate.h"
#include "views/case/textpager.h"
#include "views/common/keyboard.h"
#include "views/common/parts.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDialog>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace belay::views {

using tables::JsonTreeModel;

JsonView::JsonView(tables::Session& session, const QString& title, const QString& objectName)
    : m_session(session), m_model(new JsonTreeModel(this))
{
    setObjectName(objectName);
    setAccessibleName(title);
    setLook(this, Look::Bare);
    setFont(views::font(TextStyle::Mono));
    setModel(m_model);
    setItemDelegate(new JsonDelegate(this));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setResizeContentsPrecision(100);

    connect(this, &QTreeView::expanded, this, &JsonView::fitKeys);
    connect(this, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
        if (!m_model->hasChildren(index.siblingAtColumn(0)))
            showValue();
    });
}

void JsonView::present(const std::shared_ptr<const Json>& document, const std::vector<tables::JsonRoot>& roots,
                       const QString& subject, const QString& emptyText)
{
    m_emptyText = emptyText;
    setAccessibleDescription(roots.empty() ? emptyText : QString());
    viewport()->update();
    if (roots == m_roots)
        return;
    release();
    if (roots.empty())
        return;
    if (std::exchange(m_subject, subject) != subject)
        m_openRows.reset();
    m_roots = roots;
    m_model->setRoots(document, roots);

    m_isFilling = true;
    int room = 50;
    if (!m_openRows)
        openFirstRows({}, room);
    for (const Path& path : m_openRows.value_or(QList<Path>())) {
        QModelIndex index;
        for (const int row : path)
            index = m_model->index(row, 0, index);
        expand(index);
    }
    m_isFilling = false;
    fitKeys();
}

void JsonView::release()
{
    if (m_roots.empty())
        return;
    m_openRows.emplace();
    rememberOpenRows({}, {});
    m_textJob.cancel();
    delete m_valueDialog;
    m_roots.clear();
    m_model->setRoots({}, {});
}

void JsonView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (m_model->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setFont(views::font(TextStyle::Body));
    painter.setPen(colors().muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

void JsonView::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    fitKeys();
}

void JsonView::focusInEvent(QFocusEvent* event)
{
    QTreeView::focusInEvent(event);
    markCurrentRow(*this, *event);
}

void JsonView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copyValue();
    else if (event->matches(QKeySequence::InsertParagraphSeparator))
        showValue();
    // Qt's key for opening everything below a row would walk a whole document.
    else if (event->key() != Qt::Key_Asterisk)
        QTreeView::keyPressEvent(event);
}

void JsonView::contextMenuEvent(QContextMenuEvent* event)
{
    if (!currentIndex().isValid())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Show the whole value"), Qt::Key_Return, this, &JsonView::showValue);
    menu->addAction(tr("Copy the value"), QKeySequence::Copy, this, &JsonView::copyValue);
    menu->popup(event->globalPos());
}

void JsonView::rememberOpenRows(const QModelIndex& parent, const Path& path)
{
    for (int row = 0; row < m_model->rowCount(parent); ++row) {
        if (const QModelIndex index = m_model->index(row, 0, parent); isExpanded(index)) {
            m_openRows->append(path + Path{row});
            rememberOpenRows(index, path + Path{row});
        }
    }
}

void JsonView::openFirstRows(const QModelIndex& parent, int& room)
{
    // A long list stays closed unless it comes first, so that it does not push its neighbours out of sight.
    constexpr int shortList = 8;
    for (int row = 0; row < m_model->rowCount(parent) && room > 0; ++row) {
        const QModelIndex index = m_model->index(row, 0, parent);
        const int rows = m_model->rowCount(index);
        const bool isFirst =
            row == 0 && (!parent.isValid() || parent.data(JsonTreeModel::KindRole).value<JsonTreeModel::Kind>() ==
                                                  JsonTreeModel::Kind::Range);
        if (rows == 0 || index.data() == "headers" || (rows > shortList && !isFirst))
            continue;
        expand(index);
        room -= std::min(rows, shortList);
        openFirstRows(index, room);
    }
}

void JsonView::fitKeys()
{
    if (!m_isFilling)
        setColumnWidth(JsonTreeModel::KeyColumn, std::min(sizeHintForColumn(JsonTreeModel::KeyColumn), width() / 2));
}

void JsonView::withWholeText(const std::function<void(const QString&)>& use)
{
    if (!currentIndex().isValid())
        return;
    m_textJob.cancel();
    m_textJob = m_session.run(
        tables::Lane::Heavy, this,
        [value = m_model->valueAt(currentIndex())](store::Store&, const std::stop_token&) -> Result<QString> {
            return tables::wholeText(*value);
        },
        [use](const Result<QString>& text) { use(text ? *text : text.error().message); });
}

void JsonView::copyValue()
{
    withWholeText([](const QString& text) { QGuiApplication::clipboard()->setText(text); });
}

void JsonView::showValue()
{
    withWholeText([this, key = currentIndex().siblingAtColumn(0).data().toString()](const QString& text) {
        delete m_valueDialog;
        auto* dialog = new QDialog(window());
        m_valueDialog = dialog;
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(accessibleName());
        auto* pager = new TextPager(key, "wholeValue");
        pager->setText(text);
        QPushButton* close = namedButton(tr("Close"), "closeValue");
        connect(close, &QPushButton::clicked, dialog, &QDialog::accept);
        auto* column = new QVBoxLayout(dialog);
        column->addWidget(pager, 1);
        column->addWidget(close, 0, Qt::AlignRight);
        dialog->resize(720, 480);
        dialog->open();
    });
}

} // namespace belay::views
