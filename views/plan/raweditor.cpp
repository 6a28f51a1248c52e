#include "views/plan/raweditor.h"

#include "views/case/textpager.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/plan/valueeditor.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace belay::views {

RawEditor::RawEditor() : m_text(new QPlainTextEdit), m_hint(paragraphLabel({}, Look::Muted))
{
    m_text->setObjectName("editRaw");
    m_text->setAccessibleName(tr("JSON"));
    m_text->setFont(views::font(TextStyle::Mono));
    m_text->setTabChangesFocus(true);
    markMasks(m_text->document());
    m_hint->setObjectName("editRawHint");
    setFocusProxy(m_text);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_text, 1);
    column->addWidget(m_hint);
    connect(m_text, &QPlainTextEdit::textChanged, this, &RawEditor::takeTyping);
}

void RawEditor::open(tables::EditModel* model, const QModelIndex& row)
{
    release();
    m_model = model;
    m_model->endGesture();
    m_scope = model->rawScope(row);
    m_text->setEnabled(m_scope.isValid());
    if (!m_scope.isValid()) {
        m_hint->setText(tr("This is too large to edit as JSON. Edit it in the tree, or choose a smaller value there."));
        return;
    }
    QStringList hints{tr("A mask that you leave in its place goes out as the original.")};
    if (m_scope != model->root())
        hints.prepend(tr("The whole is too large, so this is only %1.").arg(isolated(model->pointerOf(m_scope))));
    else if (model->node().isEmpty())
        hints << tr("To drop an item, put null in its place.");
    if (!model->node().isEmpty())
        hints << tr("An expression stays one; to make a new one, choose that type in the tree.");
    m_hint->setText(hints.join(' '));

    m_raw = model->rawOf(m_scope);
    m_taken = m_raw->text();
    const QSignalBlocker quiet(m_text);
    m_text->setPlainText(m_taken);
}

void RawEditor::release()
{
    m_raw.reset();
    m_text->clear();
    setFault({});
}

QString RawEditor::problem() const
{
    return m_fault ? m_fault->message : QString();
}

void RawEditor::pointAtProblem()
{
    if (!canPointAtProblem())
        return;
    QTextCursor cursor = m_text->textCursor();
    cursor.setPosition(static_cast<int>(m_fault->position));
    m_text->setTextCursor(cursor);
    m_text->centerCursor();
    m_text->setFocus();
}

void RawEditor::takeTyping()
{
    if (!m_raw)
        return;
    const QString typed = typedText(*m_text);
    if (std::exchange(m_taken, typed) != typed)
        setFault(m_model->setRaw(m_scope, *m_raw, typed));
}

void RawEditor::setFault(std::optional<tables::RawDraft::Fault> fault)
{
    if (!fault && !m_fault)
        return;
    m_fault = std::move(fault);
    QList<QTextEdit::ExtraSelection> marks;
    if (canPointAtProblem()) {
        QTextEdit::ExtraSelection line{QTextCursor(m_text->document()), {}};
        line.cursor.setPosition(static_cast<int>(m_fault->position));
        line.format.setBackground(colors().tone(Tone::Danger).background);
        line.format.setProperty(QTextFormat::FullWidthSelection, true);
        QTextEdit::ExtraSelection place{line.cursor, {}};
        place.cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        place.format.setBackground(colors().tone(Tone::Danger).foreground);
        place.format.setForeground(colors().surface);
        marks = {line, place};
    }
    m_text->setExtraSelections(marks);
    emit problemChanged();
}

} // namespace belay::views
