#include "views/case/historyview.h"

#include "models/domain/language.h"
#include "models/engine/casecommands.h"
#include "models/tables/auditmodel.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"

#include <QEvent>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTextEdit>

namespace belay::views {

HistoryView::HistoryView(const tables::OpenCase& openCase, tables::CaseActions& actions)
    : m_case(openCase), m_actions(actions), m_entries(new QTextEdit), m_note(new QLineEdit),
      m_add(namedButton(tr("Add note"), "addNoteButton"))
{
    m_entries->setObjectName("history");
    m_entries->setAccessibleName(tr("History"));
    m_entries->setReadOnly(true);
    m_entries->setUndoRedoEnabled(false);
    setLook(m_entries, Look::Bare);
    m_note->setObjectName("note");
    m_note->setAccessibleName(tr("Note"));
    m_note->setPlaceholderText(tr("A note for whoever looks at this case next"));
    m_note->setMaxLength(engine::maxReasonLength);
    setFocusProxy(m_note);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 4, 0, 0);
    grid->addWidget(m_note, 0, 0);
    grid->addWidget(m_add, 0, 1);
    grid->addWidget(m_entries, 1, 0, 1, 2);

    connect(&actions, &tables::CaseActions::changed, this, &HistoryView::refresh);
    connect(m_note, &QLineEdit::textChanged, this, &HistoryView::refresh);
    connect(m_note, &QLineEdit::returnPressed, m_add, &QPushButton::click);
    connect(m_add, &QPushButton::clicked, this, [this] {
        m_note->setFocus();
        m_actions.addNote(m_note->text());
    });
    connect(&actions, &tables::CaseActions::noteAdded, this, [this](qint64 key, const QString& text) {
        m_drafts.remove(key);
        // What was typed while the note was being saved stays.
        if (key == m_key && m_note->text().startsWith(text))
            m_note->setText(m_note->text().mid(text.size()));
    });
}

bool HistoryView::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_shown = {};
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::Show)
        showEntries();
    return QWidget::event(event);
}

void HistoryView::refresh()
{
    if (const qint64 before = std::exchange(m_key, m_case.key()); before != m_key) {
        if (!m_note->text().isEmpty())
            m_drafts[before] = m_note->text();
        m_note->setText(m_drafts.take(m_key));
    }
    m_add->setEnabled(!m_actions.isBusy() && !m_note->text().trimmed().isEmpty());
    showEntries();
}

void HistoryView::showEntries()
{
    const store::CaseDetail* detail = m_case.detail();
    if (!detail || !isVisible())
        return;
    const std::pair wanted(detail->row.key, detail->history.empty() ? 0 : detail->history.back().seq);
    if (std::exchange(m_shown, wanted) == wanted)
        return;

    QTextCharFormat muted;
    muted.setForeground(colors().muted);
    QTextCharFormat strong;
    strong.setFontWeight(QFont::DemiBold);
    QTextBlockFormat spaced;
    spaced.setBottomMargin(7);
    spaced.setLayoutDirection(Qt::LeftToRight);
    m_entries->clear();
    QTextCursor cursor(m_entries->document());
    cursor.beginEditBlock();
    for (size_t left = detail->history.size(); left > 0; --left) {
        const store::AuditEntry& entry = detail->history[left - 1];
        if (!cursor.atStart())
            cursor.insertBlock();
        cursor.setBlockFormat(spaced);
        QTextCharFormat time = muted;
        time.setToolTip(timeWithZone(entry.at));
        cursor.insertText(localTime(entry.at) + "   ", time);
        cursor.insertText(domain::translated(QString(entry.action).replace('_', ' ')), strong);
        cursor.insertText(" · " + isolated(entry.actor), muted);
        if (const QString change = tables::changeOf(entry); !change.isEmpty())
            cursor.insertText(" · " + isolated(shortened(change, 200)), muted);
        // On one line, so that a note cannot pose as another entry.
        if (!entry.reason.isEmpty())
            cursor.insertText(QChar::LineSeparator + isolated(tables::reasonOf(entry)), QTextCharFormat());
    }
    cursor.endEditBlock();
    m_entries->moveCursor(QTextCursor::Start);
}

} // namespace belay::views
