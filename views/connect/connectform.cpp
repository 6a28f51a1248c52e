#include "views/connect/connectform.h"

#include "models/domain/language.h"
#include "models/secrets/secrets.h"
#include "models/tables/files.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/theme/icons.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace belay::views {
namespace {

QVBoxLayout* fieldColumn(QWidget* widget)
{
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(5);
    return column;
}

/// `row` holds `field`, with whatever stands beside it.
void addField(QVBoxLayout* column, const QString& title, QWidget* field, const QString& name, const QWidgetList& row)
{
    field->setObjectName(name);
    field->setAccessibleName(title);
    QLabel* label = plainLabel(title, Look::Strong);
    label->setBuddy(field);
    auto* line = new QHBoxLayout;
    line->setSpacing(8);
    for (QWidget* widget : row)
        line->addWidget(widget, widget == field);
    column->addSpacing(8);
    column->addWidget(label);
    column->addLayout(line);
}

} // namespace

ConnectForm::ConnectForm(tables::Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_scroll(new QScrollArea),
      m_title(plainLabel(tr("Connect to n8n"), Look::Title)), m_fields(new QWidget), m_address(new QLineEdit),
      m_keySource(new QComboBox), m_key(new QLineEdit), m_browseKey(namedButton(tr("Browse…"), "browseKey")),
      m_keyHint(paragraphLabel({}, Look::Muted)), m_name(new QLineEdit),
      m_showAdvanced(namedButton(tr("Advanced"), "showAdvanced", Look::Link)), m_caFile(new QLineEdit),
      m_keepCa(new QCheckBox(tr("Keep the saved certificate"))), m_headers(new QPlainTextEdit),
      m_keepHeaders(new QCheckBox(tr("Keep the saved headers"))), m_notice(new Notice("connectNotice")),
      m_dismiss(namedButton(tr("Close"), "dismissButton")), m_submit(namedButton({}, "connectButton", Look::Primary)),
      m_joinTeam(namedButton(tr("Join a team's database…"), "joinTeam", Look::Link))
{
    setObjectName("connectForm");
    setFocusProxy(m_address);
    m_address->setPlaceholderText("https://n8n.example.com");
    m_keySource->setObjectName("keySource");
    m_keySource->setAccessibleName(tr("Where the API key is"));
    m_keySource->addItems({tr("Paste it"), tr("From a variable"), tr("From a file")});
    if (session.instances().empty())
        m_name->setText("prod");
    m_name->setPlaceholderText("staging");

    QVBoxLayout* fields = fieldColumn(m_fields);
    addField(fields, tr("Address"), m_address, "address", {m_address});
    fields->addWidget(paragraphLabel(tr("The address of any page of n8n's editor will do."), Look::Muted));
    addField(fields, tr("API key"), m_key, "apiKey", {m_key, m_browseKey, m_keySource});
    fields->addWidget(m_keyHint);
    addField(fields, tr("Name"), m_name, "instanceName", {m_name});
    fields->addWidget(paragraphLabel(tr("Cases are named after it, as in prod/1234."), Look::Muted));
    fields->addSpacing(4);
    fields->addWidget(m_showAdvanced, 0, Qt::AlignLeft);
    fields->addWidget(buildAdvanced());

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_joinTeam);
    buttons->addStretch();
    buttons->addWidget(m_dismiss);
    buttons->addWidget(m_submit);
    auto* card = new QFrame;
    setLook(card, Look::Card);
    card->setFixedWidth(540);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(28, 22, 28, 22);
    column->setSpacing(8);
    column->addWidget(m_title);
    column->addWidget(paragraphLabel(
        tr("Belay reads failed runs through n8n's public API. Connecting changes no workflow and replays nothing."),
        Look::Muted));
    column->addWidget(m_fields);
    column->addWidget(m_notice);
    column->addLayout(buttons);

    auto* across = new QHBoxLayout;
    across->addStretch();
    across->addWidget(card);
    across->addStretch();
    auto* page = new QWidget;
    auto* down = new QVBoxLayout(page);
    down->addStretch(2);
    down->addLayout(across);
    down->addStretch(3);
    m_scroll->setWidget(page);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    fieldColumn(this)->addWidget(m_scroll);
    m_dismiss->hide();
    m_joinTeam->hide();

    connect(m_keySource, &QComboBox::currentIndexChanged, this, &ConnectForm::showKeySource);
    connect(m_browseKey, &QPushButton::clicked, this, [this] { browseInto(m_key, tr("The file with the API key")); });
    connect(m_submit, &QPushButton::clicked, this, &ConnectForm::submit);
    connect(m_joinTeam, &QPushButton::clicked, this, &ConnectForm::teamRequested);
    connect(m_dismiss, &QPushButton::clicked, this, &ConnectForm::dismissed);
    for (QLineEdit* field : {m_address, m_key, m_name, m_caFile})
        connect(field, &QLineEdit::returnPressed, this, &ConnectForm::submit);
    connect(m_notice, &Notice::actionTriggered, this, [this] {
        m_job.cancel();
        m_notice->clear();
        setStage(Stage::Editing);
    });
    // A message that makes the form too tall must still be seen.
    connect(m_scroll->verticalScrollBar(), &QScrollBar::rangeChanged, this, [this](int, int end) {
        if (m_notice->isVisible())
            m_scroll->verticalScrollBar()->setValue(end);
    });
    showKeySource();
    setStage(Stage::Editing);
}

ConnectForm::~ConnectForm()
{
    m_job.cancel();
}

void ConnectForm::edit(const store::InstanceSettings& saved)
{
    m_saved = saved;
    m_title->setText(tr("Change %1").arg(isolated(saved.name)));
    m_address->setText(saved.url);
    m_name->setText(saved.name);
    m_name->setEnabled(false);
    const auto offer = [](QCheckBox* keep, bool isSaved) {
        keep->setVisible(isSaved);
        keep->setChecked(isSaved);
    };
    offer(m_keepCa, !saved.caCertificates.isEmpty());
    offer(m_keepHeaders, !saved.headersReference.isEmpty());
    if (m_keepCa->isChecked() || m_keepHeaders->isChecked())
        m_showAdvanced->click();
    showKeySource();
    setStage(Stage::Editing);
}

void ConnectForm::offerTeam()
{
    m_joinTeam->show();
}

void ConnectForm::allowDismissal()
{
    m_dismiss->show();
}

QWidget* ConnectForm::buildAdvanced()
{
    auto* advanced = new QWidget;
    QVBoxLayout* column = fieldColumn(advanced);
    QPushButton* browse = namedButton(tr("Browse…"), "browseCa");
    m_caFile->setPlaceholderText(tr("A PEM file, if the system does not trust n8n's certificate"));
    addField(column, tr("Private CA"), m_caFile, "caFile", {m_caFile, browse});
    column->addWidget(m_keepCa);
    m_headers->setPlaceholderText(tr("Name: value, one a line. They are kept like the key."));
    m_headers->setTabChangesFocus(true);
    m_headers->setFixedHeight(64);
    addField(column, tr("Extra headers for an access proxy"), m_headers, "headers", {m_headers});
    column->addWidget(m_keepHeaders);
    for (QWidget* widget : QWidgetList{advanced, m_keepCa, m_keepHeaders})
        widget->hide();

    m_showAdvanced->setIcon(icon("chevron-right", &Colors::accent));
    m_showAdvanced->setIconSize({11, 11});
    connect(m_showAdvanced, &QPushButton::clicked, this, [this, advanced] {
        const bool opens = advanced->isHidden();
        advanced->setVisible(opens);
        m_showAdvanced->setIcon(icon(opens ? "chevron-down" : "chevron-right", &Colors::accent));
    });
    connect(browse, &QPushButton::clicked, this, [this] { browseInto(m_caFile, tr("The private CA's certificate")); });
    return advanced;
}

void ConnectForm::showKeySource()
{
    const int source = m_keySource->currentIndex();
    const QString placeholders[] = {{}, "N8N_API_KEY", "/run/secrets/n8n-key"};
    const QString hints[] = {tr("Create one in n8n under Settings › n8n API. It goes to the system keychain, or else "
                                "to a file that only you can read."),
                             tr("The name of an environment variable that is set wherever Belay starts."),
                             tr("Belay reads the file each time, and keeps only its path.")};
    // A pasted key must not turn into a name, which is shown and stored.
    m_key->setText({});
    m_key->setEchoMode(source == Typed ? QLineEdit::Password : QLineEdit::Normal);
    m_key->setPlaceholderText(m_saved ? tr("Leave it empty to keep the key") : placeholders[source]);
    m_keyHint->setText(m_saved && source == Typed
                           ? tr("The key is in %1.").arg(domain::translated(secrets::describe(m_saved->keyReference)))
                           : hints[source]);
    m_browseKey->setVisible(source == File);
}

void ConnectForm::browseInto(QLineEdit* field, const QString& title)
{
    auto* dialog = new QFileDialog(this, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, field, &QLineEdit::setText);
    dialog->open();
}

engine::InstanceDraft ConnectForm::draft() const
{
    engine::InstanceDraft given = m_saved ? engine::draftOf(*m_saved) : engine::InstanceDraft();
    given.name = m_name->text();
    given.address = m_address->text();
    if (const QString key = m_key->text().trimmed(); m_keySource->currentIndex() == Typed) {
        given.key = key.toUtf8();
    } else if (!key.isEmpty()) {
        given.keyReference =
            m_keySource->currentIndex() == File ? secrets::fromFile(key) : secrets::fromEnvironment(key);
        given.isKeyGivenAgain = true;
    }
    given.headers = m_headers->toPlainText().trimmed().toUtf8();
    if (!m_keepHeaders->isChecked())
        given.headersReference.clear();
    if (!m_keepCa->isChecked())
        given.caCertificates.clear();
    return given;
}

void ConnectForm::submit()
{
    if (m_stage == Stage::Warned) {
        conclude();
        return;
    }
    setStage(Stage::Testing);
    m_notice->showMessage(Tone::Accent, tr("Testing the address and the key…"), tr("Cancel"));
    m_job = m_session.run(
        tables::Lane::Network, this,
        [given = draft(), caFile = m_caFile->text().trimmed()](
            store::Store& store, const std::stop_token& stop) mutable -> Result<engine::ConnectionReport> {
            const Result<QString> pem = caFile.isEmpty() ? given.caCertificates : tables::readCertificateFile(caFile);
            if (!pem)
                return fail(pem.error());
            given.caCertificates = *pem;
            return engine::saveInstance(store, given, given.saved ? engine::SaveAs::Change : engine::SaveAs::New, stop);
        },
        [this](const Result<engine::ConnectionReport>& report) { finish(report); });
}

void ConnectForm::finish(const Result<engine::ConnectionReport>& report)
{
    if (!report) {
        setStage(Stage::Editing);
        m_notice->showMessage(Tone::Danger, report.error().message);
        // Not to the address, where a key pasted next would stand in clear.
        (m_address->text().trimmed().isEmpty() ? m_address : m_key)->setFocus();
        return;
    }
    m_key->setText({});
    m_headers->clear();
    if (report->warnings.isEmpty()) {
        conclude();
        return;
    }
    setStage(Stage::Warned);
    m_notice->showMessage(Tone::Warning, tr("Connected to %1.").arg(report->url) + '\n' + report->warnings.join('\n'));
    m_submit->setFocus();
}

void ConnectForm::conclude()
{
    m_notice->clear();
    setStage(Stage::Editing);
    emit connected();
}

void ConnectForm::setStage(Stage stage)
{
    m_stage = stage;
    m_fields->setEnabled(stage == Stage::Editing);
    m_submit->setEnabled(stage != Stage::Testing);
    if (stage == Stage::Warned)
        m_submit->setText(tr("Continue"));
    else
        m_submit->setText(m_saved ? tr("Test and save") : tr("Test and connect"));
}

} // namespace belay::views
