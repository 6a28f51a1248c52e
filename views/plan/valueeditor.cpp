#include "views/plan/valueeditor.h"

#include "models/domain/redact/mask.h"
#include "views/case/stepper.h"
#include "views/case/textpager.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPushButton>

namespace belay::views {
namespace {

using tables::draft::Type;

constexpr qsizetype longestSelected = 200;

QString wordsFor(Type type)
{
    const QString words[] = {ValueEditor::tr("Text"),      ValueEditor::tr("Number"), ValueEditor::tr("True or false"),
                             ValueEditor::tr("Null"),      ValueEditor::tr("Object"), ValueEditor::tr("List"),
                             ValueEditor::tr("Expression")};
    return words[static_cast<int>(type)];
}

bool isTyped(Type type)
{
    return type == Type::Text || type == Type::Number || type == Type::Expression;
}

/// One character for each, where a text field would make a line break of it.
QString forField(QString text)
{
    for (const char16_t unit : {u'\u2028', u'\u2029', u'\ufdd0', u'\ufdd1'})
        text.replace(QChar(unit), u'¶');
    return text.replace('\r', u'␍');
}

} // namespace

ValueEditor::ValueEditor()
    : m_place(new ElidedLabel(Look::Caption)), m_type(new QComboBox), m_text(new QPlainTextEdit),
      m_flag(new QCheckBox(tr("true"))), m_hint(paragraphLabel({}, Look::Muted)),
      m_pages(new Stepper(tr("Page"), "editValuePage")),
      m_clear(namedButton(tr("Clear all pages"), "clearValueButton", Look::Link))
{
    m_place->setObjectName("editPlace");
    m_type->setObjectName("editType");
    m_type->setAccessibleName(tr("Type of the value"));
    m_type->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_text->setObjectName("editValue");
    m_text->setAccessibleName(tr("Value"));
    m_text->setFont(views::font(TextStyle::Mono));
    m_text->setTabChangesFocus(true);
    m_text->setMinimumHeight(40);
    m_text->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_text->installEventFilter(this);
    markMasks(m_text->document());
    m_flag->setObjectName("editFlag");
    m_hint->setObjectName("editHint");

    auto* top = new QHBoxLayout;
    top->addWidget(m_place, 1);
    top->addWidget(m_pages);
    top->addWidget(m_clear);
    top->addWidget(m_type);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 6, 0, 0);
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(m_text, 1);
    column->addWidget(m_flag);
    column->addWidget(m_hint);
    column->addStretch();

    connect(m_type, &QComboBox::activated, this, [this] {
        m_model->setType(m_index, m_type->currentData().value<Type>());
        showValue();
    });
    connect(m_flag, &QCheckBox::clicked, this,
            [this](bool isOn) { m_model->setText(m_index, isOn ? "true" : "false"); });
    connect(m_text, &QPlainTextEdit::textChanged, this, &ValueEditor::takeTyping);
    connect(m_pages, &Stepper::stepped, this, &ValueEditor::showPage);
    connect(m_clear, &QPushButton::clicked, this, [this] {
        m_model->setText(m_index, {});
        showValue();
        m_text->setFocus();
    });
}

void ValueEditor::setRow(tables::EditModel* model, const QModelIndex& index)
{
    m_model = model;
    m_index = index;
    m_model->endGesture();
    m_place->setText(isolated(shortened(model->pointerOf(index), 400)));
    m_type->clear();
    for (const Type type : model->typesFor(index))
        m_type->addItem(wordsFor(type), QVariant::fromValue(type));
    m_type->setVisible(m_type->count() > 0);
    showValue();
}

void ValueEditor::beginTyping()
{
    if (m_text->isVisible()) {
        m_text->setFocus();
        if (m_value.size() <= longestSelected && !m_value.contains('\n'))
            m_text->selectAll();
    } else if (m_flag->isVisible()) {
        m_flag->setFocus();
    } else if (m_type->isVisible()) {
        m_type->setFocus();
    }
}

bool ValueEditor::eventFilter(QObject*, QEvent* event)
{
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    // A line break at the end of a URL or an id is hard to see, and seldom meant.
    if (!key || (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter) ||
        key->modifiers().testFlag(Qt::ShiftModifier) || m_value.contains('\n'))
        return false;
    emit finished();
    return true;
}

void ValueEditor::showValue()
{
    const Type type = m_model->typeOf(m_index);
    m_value = isTyped(type) ? m_model->textOf(m_index) : QString();
    m_type->setCurrentIndex(static_cast<int>(m_model->typesFor(m_index).indexOf(type)));
    m_text->setVisible(isTyped(type));
    m_flag->setVisible(type == Type::Boolean);
    m_flag->setChecked(type == Type::Boolean && m_model->textOf(m_index) == "true");
    m_pages->setSteps(TextPager::pageCount(m_value), 0);
    showPage();
}

void ValueEditor::showPage()
{
    m_pages->setSteps(TextPager::pageCount(m_value), m_pages->current());
    m_clear->setVisible(TextPager::pageCount(m_value) > 1);
    m_pageStart = TextPager::pageStart(m_value, m_pages->current());
    m_page = forField(m_value.mid(m_pageStart, TextPager::pageStart(m_value, m_pages->current() + 1) - m_pageStart));
    const QSignalBlocker quiet(m_text);
    m_text->setPlainText(m_page);
    showHint();
}

void ValueEditor::showHint()
{
    const Type type = m_model->typeOf(m_index);
    QStringList hints;
    if (type == Type::Expression)
        hints << tr("n8n evaluates what stands between {{ and }}.");
    else if (type == Type::Text && (m_value.startsWith('=') || m_page.contains("{{")))
        hints << tr("This stays text: n8n does not evaluate it.");
    else if (type == Type::Removed)
        hints << tr("It is left out of the replay. Restore brings it back.");
    if (hints.isEmpty() && (type == Type::Object || type == Type::List))
        hints << tr("Choose a value above to change it.");
    if (!domain::findMasks(m_page).isEmpty())
        hints << tr("A mask that you leave in place goes out as the original.");
    if (type == Type::Text && hints.isEmpty() && !m_value.contains('\n'))
        hints << tr("Shift+Enter starts a new line.");
    m_hint->setText(hints.join(' '));
}

/// Only what was typed goes into the value: the field does not give every character back as it got it.
void ValueEditor::takeTyping()
{
    const QString now = typedText(*m_text);
    if (now == m_page || !m_index.isValid())
        return;
    const qsizetype head = std::ranges::mismatch(m_page, now).in1 - m_page.begin();
    qsizetype tail = 0;
    while (head + tail < std::min(m_page.size(), now.size()) &&
           m_page[m_page.size() - 1 - tail] == now[now.size() - 1 - tail])
        ++tail;
    m_value.replace(m_pageStart + head, m_page.size() - head - tail, now.mid(head, now.size() - head - tail));
    m_page = now;
    m_model->setText(m_index, m_value);
    showHint();
}

QString typedText(const QPlainTextEdit& field)
{
    return field.document()->toRawText().replace(QChar::ParagraphSeparator, '\n').replace(QChar::LineSeparator, '\n');
}

} // namespace belay::views
