#include "views/common/parts.h"

#include "models/domain/language.h"
#include "views/common/keyboard.h"
#include "views/common/labels.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QMessageBox>

namespace belay::views {

QLabel* paragraphLabel(const QString& text, Look look)
{
    QLabel* label = plainLabel(text, look);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignAbsolute | Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A click must not take the keyboard from the queue.
    label->setFocusPolicy(Qt::NoFocus);
    label->setMinimumWidth(1);
    return label;
}

QString shortened(const QString& text, qsizetype length)
{
    if (text.size() <= length)
        return text;
    return text.left(text[length].isLowSurrogate() ? length - 1 : length) + "…";
}

QString leftToRight(const QString& sentences)
{
    QStringList lines = withoutBidiControls(sentences).split('\n');
    for (QString& line : lines) {
        if (line.isRightToLeft())
            line.prepend(QChar(0x200e));
    }
    return lines.join('\n');
}

QPushButton* namedButton(const QString& text, const QString& objectName, Look look)
{
    auto* button = new Button(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    setLook(button, look);
    return button;
}

void confirmLoss(QWidget* parent, const QString& title, const QString& question, const QString& verb,
                 std::function<void()> goOn)
{
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(title);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    QPushButton* confirm = box->addButton(verb, QMessageBox::AcceptRole);
    confirm->setObjectName("confirmRemoval");
    box->setDefaultButton(box->addButton(Notice::tr("Cancel"), QMessageBox::RejectRole));
    QObject::connect(confirm, &QPushButton::clicked, parent, std::move(goOn));
    box->open();
}

Notice::Notice(const QString& objectName)
    : m_glyph(plainLabel({}, Look::Strong)), m_text(paragraphLabel()),
      m_action(namedButton({}, objectName + "Action", Look::Link))
{
    setObjectName(objectName);
    setLook(this, Look::Card);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 8, 10, 8);
    row->setSpacing(8);
    row->addWidget(m_glyph, 0, Qt::AlignVCenter);
    row->addWidget(m_text, 1);
    row->addWidget(m_action, 0, Qt::AlignVCenter);
    m_text->setAlignment(Qt::AlignLeft | Qt::AlignAbsolute | Qt::AlignVCenter);
    connect(m_action, &QPushButton::clicked, this, &Notice::actionTriggered);
    hide();
}

void Notice::showMessage(Tone tone, const QString& text, const QString& action)
{
    const bool isNew = text != accessibleName();
    m_text->setText(leftToRight(domain::translated(text)));
    setAccessibleName(text);
    setVisible(!text.isEmpty());
    if (text.isEmpty())
        return;
    setTone(this, tone);
    setTone(m_glyph, tone);
    m_glyph->setText(glyphFor(tone));
    m_action->setText(action);
    m_action->setVisible(!action.isEmpty());
    if (isNew) {
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

QString Notice::text() const
{
    return m_text->text();
}

QString glyphFor(Tone tone)
{
    constexpr const char* glyphs[] = {"•", "→", "✓", "⚠", "✗"};
    return glyphs[static_cast<int>(tone)];
}

} // namespace belay::views
