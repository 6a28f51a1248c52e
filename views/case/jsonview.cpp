#include "views/case/jsonview.h"

#include "models/domain/redact/mask.h"
#include "views/case/textpager.h"
#include "views/common/badge.h"
#include "views/common/labels.h"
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
#include <QStyledItemDelegate>

namespace belay::views {
namespace {

using tables::JsonTreeModel;
using Kind = JsonTreeModel::Kind;

constexpr int padding = 4;

Kind kindOf(const QModelIndex& index)
{
    return index.data(JsonTreeModel::KindRole).value<Kind>();
}

QColor colorOf(Kind kind)
{
    if (kind == Kind::Container)
        return colors().muted;
    return kind == Kind::Text ? colors().tone(Tone::Good).foreground : colors().accent;
}

class JsonDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return {option.fontMetrics.horizontalAdvance(index.data().toString()) + 5 * padding,
                option.fontMetrics.height() + 6};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->save();
        painter->setClipRect(option.rect);
        painter->setLayoutDirection(Qt::LeftToRight);
        painter->setFont(option.font);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, colors().selection);
        const bool isKey = index.column() == JsonTreeModel::KeyColumn;
        const Kind kind = kindOf(index);
        painter->setPen(isKey ? colors().text : colorOf(kind));

        QRect rest = option.rect.adjusted(padding, 0, 0, 0);
        const auto draw = [&](const QString& words) {
            const QString cut = option.fontMetrics.elidedText(words, Qt::ElideRight, rest.width());
            painter->drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine, cut);
            rest.setLeft(cut == words ? rest.left() + option.fontMetrics.horizontalAdvance(cut) : rest.right() + 1);
        };
        const QString text = index.data().toString();
        // Pieces are drawn from the left, so right-to-left text is drawn whole, with its masks as words.
        const bool isRightToLeft = text.isRightToLeft();
        const QList<domain::MaskSpan> masks = isRightToLeft ? QList<domain::MaskSpan>() : domain::findMasks(text);
        const bool isOneMask = masks.size() == 1 && masks.front().length == text.size();
        const QString quote = !isKey && kind == Kind::Text && !isOneMask ? "\"" : "";
        qsizetype done = 0;
        draw(quote);
        for (const domain::MaskSpan& mask : masks) {
            draw(text.mid(done, mask.start - done));
            rest.setLeft(paintBadge(*painter, rest, mask.label, Tone::Neutral).right() + 2);
            done = mask.start + mask.length;
        }
        draw((isRightToLeft ? isolated(text) : text.mid(done)) + quote);
        painter->restore();
    }
};

} // namespace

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
        const bool isFirst = row == 0 && (!parent.isValid() || kindOf(parent) == Kind::Range);
        if (rows == 0 || (rows > shortList && !isFirst))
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
