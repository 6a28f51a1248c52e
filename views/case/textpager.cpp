#include "views/case/textpager.h"

#include "models/domain/redact/mask.h"
#include "views/case/stepper.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSyntaxHighlighter>

namespace belay::views {
namespace {

class MaskHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override
    {
        QTextCharFormat chip;
        // Translucent, so that it suits either theme.
        chip.setBackground(QColor(128, 136, 150, 60));
        for (const domain::MaskSpan& mask : domain::findMasks(text))
            setFormat(static_cast<int>(mask.start), static_cast<int>(mask.length), chip);
    }
};

} // namespace

void markMasks(QTextDocument* document)
{
    new MaskHighlighter(document);
}

TextPager::TextPager(const QString& title, const QString& objectName)
    : m_pages(new Stepper(tr("Page"), objectName + "Page")), m_view(new QPlainTextEdit)
{
    m_view->setObjectName(objectName);
    m_view->setAccessibleName(title);
    m_view->setPlaceholderText(tr("No text"));
    m_view->setReadOnly(true);
    m_view->setTabChangesFocus(true);
    m_view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    markMasks(m_view->document());

    QLabel* caption = new ElidedLabel(Look::Caption);
    caption->setText(title);
    QPushButton* copy = namedButton(tr("Copy all"), objectName + "Copy", Look::Link);
    connect(copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(m_text); });
    connect(m_pages, &Stepper::stepped, this, &TextPager::showPage);

    auto* top = new QHBoxLayout;
    top->addWidget(caption, 1);
    top->addWidget(copy);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(top);
    column->addWidget(m_view, 1);
    column->addWidget(m_pages, 0, Qt::AlignRight);
}

int TextPager::pageCount(const QString& text)
{
    return static_cast<int>((text.size() + pageLength - 1) / pageLength);
}

qsizetype TextPager::pageStart(const QString& text, int page)
{
    const qsizetype start = std::min(page * pageLength, text.size());
    return start > 0 && start < text.size() && text[start].isLowSurrogate() ? start - 1 : start;
}

void TextPager::setText(const QString& text)
{
    if (text == m_text)
        return;
    m_text = text;
    m_pages->setSteps(pageCount(text), 0);
    showPage();
}

void TextPager::showPage()
{
    const qsizetype start = pageStart(m_text, m_pages->current());
    m_view->setPlainText(m_text.mid(start, pageStart(m_text, m_pages->current() + 1) - start));
}

} // namespace belay::views
