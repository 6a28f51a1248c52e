#include "views/plan/diffview.h"

#include "models/tables/textdiff.h"
#include "views/case/stepper.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QClipboard>
#include <QEvent>
#include <QGuiApplication>
#include <QPushButton>
#include <QTextEdit>

namespace belay::views {
namespace {

// In characters.
constexpr qsizetype contextLength = 80;
constexpr qsizetype maxSideLength = 12'000;
constexpr qsizetype pageLength = 12'000;
constexpr qsizetype leastChangeLength = 120;

constexpr int maxAskedHeight = 300;

QString placeOf(const domain::Change& change)
{
    return QString(change.subject + ' ' + change.pointer).trimmed();
}

QString typeOf(const QString& jsonText)
{
    switch (jsonText.front().unicode()) {
    case '"':
        return DiffView::tr("text");
    case '{':
        return DiffView::tr("object");
    case '[':
        return DiffView::tr("list");
    case 't':
    case 'f':
        return DiffView::tr("true or false");
    case 'n':
        return DiffView::tr("no value");
    default:
        return DiffView::tr("number");
    }
}

QString rightEnd(const QString& text, qsizetype length)
{
    return text.right(text[text.size() - length].isLowSurrogate() ? length - 1 : length);
}

class DiffWriter {
public:
    explicit DiffWriter(QTextDocument* document) : m_cursor(document)
    {
        m_cursor.beginEditBlock();
        m_muted.setForeground(colors().muted);
        m_mono.setFont(font(TextStyle::Mono));
    }
    ~DiffWriter() { m_cursor.endEditBlock(); }
    Q_DISABLE_COPY_MOVE(DiffWriter)

    void write(const domain::Change& change, bool continuesPlace)
    {
        if (!continuesPlace)
            writePlace(change);
        const QString before = tables::readableValue(change.before);
        const QString after = tables::readableValue(change.after);
        if (change.before.isEmpty()) {
            writeSide(Tone::Good, {{after}}, false);
        } else if (change.after.isEmpty()) {
            writeSide(Tone::Danger, {{before}}, false);
        } else if (typeOf(change.before) != typeOf(change.after)) {
            writeSide(Tone::Danger, {{before}}, false);
            m_cursor.insertText("  ‹" + typeOf(change.before) + "›", m_muted);
            writeSide(Tone::Good, {{after}}, false);
            m_cursor.insertText("  ‹" + typeOf(change.after) + "›", m_muted);
        } else {
            const tables::TextDiff diff = tables::diffTexts(before, after);
            writeSide(Tone::Danger, diff.before, true);
            writeSide(Tone::Good, diff.after, true);
        }
    }

private:
    void startBlock(QTextBlockFormat format)
    {
        format.setLayoutDirection(Qt::LeftToRight);
        if (!m_cursor.atStart())
            m_cursor.insertBlock();
        m_cursor.setBlockFormat(format);
    }

    void writePlace(const domain::Change& change)
    {
        QTextBlockFormat block;
        block.setTopMargin(m_cursor.atStart() ? 0 : 8);
        block.setBottomMargin(2);
        startBlock(block);
        QTextCharFormat strong;
        strong.setFontWeight(QFont::DemiBold);
        m_cursor.insertText(isolated(shortened(change.subject, 200)), strong);
        m_cursor.insertText("  " + isolated(shortened(change.pointer, 400)), m_muted);
    }

    void writeSide(Tone tone, const tables::TextPieces& pieces, bool foldsUnchanged)
    {
        const bool isAfter = tone == Tone::Good;
        const QString sign = isAfter ? "+ " : "− ";
        const int indent = QFontMetrics(m_mono.font()).horizontalAdvance(sign);
        QTextBlockFormat block;
        block.setBackground(colors().tone(tone).background);
        block.setLeftMargin(indent);
        block.setTextIndent(-indent);
        startBlock(block);

        QTextCharFormat marked = m_mono;
        marked.setForeground(colors().tone(tone).foreground);
        marked.setFontWeight(QFont::Bold);
        m_cursor.insertText(sign, marked);
        marked.setFontUnderline(isAfter);
        marked.setFontStrikeOut(!isAfter);
        m_room = maxSideLength;
        m_leftOut = 0;
        for (const tables::TextPiece& piece : pieces) {
            if (piece.isChanged)
                put(QString(piece.text).replace('\n', "↵\n"), marked);
            else if (foldsUnchanged && piece.text.size() > 4 * contextLength)
                fold(piece.text, &piece != &pieces.front(), &piece != &pieces.back());
            else
                put(piece.text, m_mono);
        }
        if (m_leftOut > 0) {
            m_cursor.insertText(DiffView::tr(" ‹%1 more characters: “Copy all” has them›").arg(countText(m_leftOut)),
                                m_muted);
        }
    }

    void fold(const QString& text, bool followsChange, bool precedesChange)
    {
        const QString head = followsChange ? shortened(text, contextLength).chopped(1) : QString();
        const QString tail = precedesChange ? rightEnd(text, contextLength) : QString();
        put(head, m_mono);
        put(DiffView::tr(" ‹%1 characters as before› ").arg(countText(text.size() - head.size() - tail.size())),
            m_muted);
        put(tail, m_mono);
    }

    void put(const QString& text, const QTextCharFormat& format)
    {
        const qsizetype taken = std::min(text.size(), m_room);
        m_room -= taken;
        m_leftOut += text.size() - taken;
        // Its lines stay under one sign, so that a value cannot pose as another change.
        if (taken > 0)
            m_cursor.insertText(shortened(text, taken).replace('\n', QChar::LineSeparator), format);
    }

    QTextCursor m_cursor;
    QTextCharFormat m_muted;
    QTextCharFormat m_mono;
    qsizetype m_room = 0;
    qsizetype m_leftOut = 0;
};

class FittedText : public QTextEdit {
public:
    FittedText()
    {
        connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
                &QWidget::updateGeometry);
    }

    QSize sizeHint() const override
    {
        const int frame = height() - maximumViewportSize().height();
        return {480, std::min(static_cast<int>(document()->size().height()) + frame + 2, maxAskedHeight)};
    }
    QSize minimumSizeHint() const override { return {120, sizeHint().height()}; }
};

} // namespace

DiffView::DiffView() : m_text(new FittedText), m_footer(new QWidget), m_pages(new Stepper(tr("Page"), "diffPage"))
{
    m_text->setObjectName("diff");
    m_text->setAccessibleName(tr("Changes, before and after"));
    m_text->setPlaceholderText(tr("No changes"));
    m_text->setReadOnly(true);
    m_text->setUndoRedoEnabled(false);
    m_text->setTabChangesFocus(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_text->document()->setDocumentMargin(2);

    QPushButton* copy = namedButton(tr("Copy all"), "diffCopy", Look::Link);
    connect(copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(wholeText()); });
    connect(m_pages, &Stepper::stepped, this, &DiffView::showPage);

    auto* row = new QHBoxLayout(m_footer);
    row->setContentsMargins({});
    row->addWidget(m_pages);
    row->addStretch();
    row->addWidget(copy);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_text, 1);
    column->addWidget(m_footer);
    m_footer->hide();
}

void DiffView::setChanges(const domain::Changes& changes)
{
    if (changes == m_changes)
        return;
    m_changes = changes;
    m_pageStarts = {0};
    qsizetype length = 0;
    for (size_t i = 0; i < changes.size(); ++i) {
        if (length >= pageLength) {
            m_pageStarts.push_back(i);
            length = 0;
        }
        length += std::max(changes[i].before.size() + changes[i].after.size(), leastChangeLength);
    }
    m_pages->setSteps(static_cast<int>(m_pageStarts.size()), 0);
    m_pageStarts.push_back(changes.size());
    m_footer->setVisible(!changes.empty());
    showPage();
}

QString DiffView::wholeText() const
{
    QString text;
    for (const domain::Change& change : m_changes) {
        text += placeOf(change).simplified() + '\n';
        for (const auto& [sign, value] : {std::pair("- ", &change.before), std::pair("+ ", &change.after)}) {
            if (!value->isEmpty())
                text += sign + tables::readableValue(*value).replace('\n', QString("\n") + sign) + '\n';
        }
    }
    return text;
}

void DiffView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showPage();
}

void DiffView::showPage()
{
    m_text->clear();
    if (m_changes.empty())
        return;
    const size_t first = m_pageStarts[m_pages->current()];
    {
        DiffWriter writer(m_text->document());
        for (size_t i = first; i < m_pageStarts[m_pages->current() + 1]; ++i)
            writer.write(m_changes[i], i > first && placeOf(m_changes[i]) == placeOf(m_changes[i - 1]));
    }
    m_text->moveCursor(QTextCursor::Start);
}

} // namespace belay::views
