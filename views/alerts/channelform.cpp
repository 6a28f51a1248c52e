#include "views/alerts/channelform.h"

#include "models/domain/language.h"
#include "models/secrets/secrets.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace belay::views {
namespace {

using domain::ChannelField;
using domain::ChannelType;
using domain::Tier;

/// Type, name and tiers.
constexpr int commonRows = 3;

enum class Source { Pasted, Variable, File, Saved };

engine::GivenSecret secretFrom(Source source, const QString& text)
{
    if (text.isEmpty() || source == Source::Pasted)
        return {.value = text.toUtf8()};
    return {source == Source::Variable ? secrets::fromEnvironment(text) : secrets::fromFile(text)};
}

QLabel* labelFor(const QString& text, QWidget* input)
{
    input->setAccessibleName(text);
    QLabel* label = plainLabel(text, Look::Strong);
    label->setBuddy(input);
    label->setMinimumWidth(120);
    return label;
}

} // namespace

ChannelForm::ChannelForm(tables::Session& session, std::optional<store::Channel> saved, QWidget* parent)
    : QDialog(parent), m_session(session), m_saved(std::move(saved)), m_form(new QFormLayout), m_type(new QComboBox),
      m_name(new QLineEdit), m_isEnabled(new QCheckBox(tr("Switched on"))), m_buttons(new QWidget),
      m_notice(new Notice("channelFormNotice"))
{
    setObjectName("channelForm");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(m_saved ? tr("Change a channel") : tr("Add a channel"));
    m_type->setObjectName("channelType");
    for (const ChannelType one : domain::allOf<ChannelType>())
        m_type->addItem(domain::translated(traitsOf(one).title));
    m_type->setMaxVisibleItems(m_type->count());
    m_type->setCurrentIndex(static_cast<int>(m_saved ? m_saved->type : ChannelType::Slack));
    m_type->setEnabled(!m_saved);
    m_name->setObjectName("channelName");
    m_name->setText(m_saved ? m_saved->name : QString());
    m_isEnabled->setObjectName("channelEnabled");
    m_isEnabled->setChecked(!m_saved || m_saved->isEnabled);
    m_form->setSpacing(10);
    m_form->addRow(labelFor(tr("Type"), m_type), m_type);
    m_form->addRow(labelFor(tr("Name"), m_name), m_name);
    m_form->addRow(plainLabel(tr("Tiers"), Look::Strong), buildTiers());

    QPushButton* cancel = namedButton(tr("Cancel"), "cancelChannel");
    QPushButton* saveAndTest = namedButton(tr("Save and send a test"), "saveAndTestChannel");
    QPushButton* justSave = namedButton(tr("Save"), "saveChannel", Look::Primary);
    auto* buttons = new QHBoxLayout(m_buttons);
    buttons->setContentsMargins({});
    buttons->addWidget(m_isEnabled, 1);
    for (QPushButton* button : {cancel, saveAndTest, justSave})
        buttons->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(24, 20, 24, 20);
    column->setSpacing(12);
    column->addWidget(plainLabel(windowTitle(), Look::Title));
    column->addLayout(m_form);
    column->addStretch();
    column->addWidget(m_notice);
    column->addWidget(m_buttons);
    justSave->setDefault(true);
    setMinimumWidth(720);

    connect(m_type, &QComboBox::currentIndexChanged, this, &ChannelForm::showFields);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(saveAndTest, &QPushButton::clicked, this, [this] { save(true); });
    connect(justSave, &QPushButton::clicked, this, [this] { save(false); });
    showFields();
}

ChannelType ChannelForm::type() const
{
    return static_cast<ChannelType>(m_type->currentIndex());
}

QLayout* ChannelForm::buildTiers()
{
    auto* row = new QHBoxLayout;
    for (const Tier tier : {Tier::L1, Tier::L2, Tier::L3, Tier::L4, Tier::Unassigned}) {
        auto* box = new QCheckBox(tier == Tier::Unassigned ? tr("Unassigned") : nameOf(tier));
        box->setObjectName("channelTier" + nameOf(tier));
        row->addWidget(box);
        m_tiers.insert(tier, box);
    }
    row->addStretch();
    return row;
}

void ChannelForm::showFields()
{
    m_notice->clear();
    m_name->setPlaceholderText(nameOf(type()));
    const std::vector<Tier> tiers = m_saved ? m_saved->tiers : usualTiers(type());
    for (const auto& [tier, box] : m_tiers.asKeyValueRange())
        box->setChecked(std::ranges::count(tiers, tier) > 0);

    m_readers.clear();
    m_lastInput = m_tiers.value(Tier::Unassigned);
    while (m_form->rowCount() > commonRows)
        m_form->removeRow(commonRows);
    for (const ChannelField& field : traitsOf(type()).fields)
        field.isSecret ? addSecret(field) : addSetting(field);
    if (type() == ChannelType::Desktop)
        m_form->addRow(paragraphLabel(tr("Shows a notification while Belay's window is running."), Look::Muted));
    // Once the new fields are shown: Qt would only ever make the dialog larger.
    QTimer::singleShot(0, this, [this] { resize(width(), sizeHint().height()); });
}

void ChannelForm::addSetting(const ChannelField& field)
{
    const QString value = m_saved ? m_saved->settings.value(field.name) : QString();
    if (field.shape == ChannelField::Shape::Certificates) {
        auto* text = new QPlainTextEdit(value);
        text->setPlaceholderText(tr("Optional. %1").arg(domain::translated(field.help)));
        text->setTabChangesFocus(true);
        text->setFixedHeight(64);
        addRow(field, text);
        m_readers.emplace_back([=](auto& change) { change.settings[field.name] = text->toPlainText(); });
        return;
    }
    auto* line = new QLineEdit(value);
    line->setPlaceholderText(*field.fallback  ? field.fallback
                             : field.isNeeded ? domain::translated(field.help)
                                              : tr("Optional. %1").arg(domain::translated(field.help)));
    addRow(field, line);
    m_readers.emplace_back([=](auto& change) { change.settings[field.name] = line->text(); });
}

void ChannelForm::addSecret(const ChannelField& field)
{
    const QString reference = m_saved ? m_saved->secretReferences.value(field.name) : QString();
    auto* line = new QLineEdit;
    auto* choice = new QComboBox;
    choice->setObjectName(QString("source-") + field.name);
    choice->setAccessibleName(tr("Where it is: %1").arg(domain::translated(field.label)));
    choice->addItems({tr("Paste it"), tr("From a variable"), tr("From a file")});
    if (!reference.isEmpty()) {
        choice->addItem(tr("As saved"));
        choice->setCurrentIndex(static_cast<int>(Source::Saved));
    }
    const auto source = [choice] { return static_cast<Source>(choice->currentIndex()); };
    const QStringList hints{field.isNeeded ? domain::translated(field.help)
                                           : tr("Optional. %1").arg(domain::translated(field.help)),
                            tr("The name of an environment variable"), tr("The path of a file"),
                            tr("In %1").arg(domain::translated(secrets::describe(reference)))};
    const auto follow = [=] {
        line->clear();
        line->setEnabled(source() != Source::Saved);
        line->setEchoMode(source() == Source::Pasted ? QLineEdit::Password : QLineEdit::Normal);
        line->setPlaceholderText(hints.at(choice->currentIndex()));
    };
    connect(choice, &QComboBox::currentIndexChanged, line, follow);
    follow();
    addRow(field, line, choice);
    m_readers.emplace_back([=](auto& change) {
        if (source() != Source::Saved)
            change.secrets[field.name] = secretFrom(source(), line->text().trimmed());
    });
}

void ChannelForm::addRow(const ChannelField& field, QWidget* input, QWidget* beside)
{
    input->setObjectName(QString("field-") + field.name);
    input->setToolTip(plainToolTip(domain::translated(field.help)));
    auto* row = new QHBoxLayout;
    row->addWidget(input, 1);
    if (beside)
        row->addWidget(beside);
    m_form->addRow(labelFor(domain::translated(field.label), input), row);
    // New fields would otherwise come after the buttons.
    for (QWidget* added : {input, beside}) {
        if (added)
            setTabOrder(std::exchange(m_lastInput, added), added);
    }
}

void ChannelForm::save(bool wantsTest)
{
    engine::ChannelChange change{m_name->text().trimmed().isEmpty() ? m_name->placeholderText() : m_name->text(),
                                 std::vector<Tier>(), m_isEnabled->isChecked()};
    for (const auto& [tier, box] : m_tiers.asKeyValueRange()) {
        if (box->isChecked())
            change.tiers->push_back(tier);
    }
    for (const auto& read : m_readers)
        read(change);

    m_buttons->setEnabled(false);
    // Not on the command lane: a keychain can keep it waiting.
    m_session.run(
        tables::Lane::Network, this,
        [change, type = type(), before = m_saved](store::Store& store, const std::stop_token&) {
            return before ? engine::editChannel(store, before->name, change) : engine::addChannel(store, type, change);
        },
        [this, wantsTest](const Result<store::Channel>& channel) {
            m_buttons->setEnabled(true);
            if (!channel) {
                m_notice->showMessage(Tone::Danger, channel.error().message);
                return;
            }
            emit saved(*channel, wantsTest);
            accept();
        });
}

} // namespace belay::views
