#include "views/settings/ownkeydialog.h"

#include "models/engine/access.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace belay::views {

OwnKeyDialog::OwnKeyDialog(tables::Session& session, store::InstanceSettings settings, QWidget* parent)
    : QDialog(parent), m_session(session), m_settings(std::move(settings)), m_key(new QLineEdit),
      m_headers(new QPlainTextEdit), m_notice(new Notice("ownKeyNotice"))
{
    setWindowTitle(tr("Your own key for %1").arg(isolated(m_settings.name)));
    setAttribute(Qt::WA_DeleteOnClose);
    m_key->setObjectName("ownKey");
    m_key->setAccessibleName(tr("API key"));
    m_key->setPlaceholderText(tr("API key"));
    m_key->setEchoMode(QLineEdit::Password);
    m_headers->setAccessibleName(tr("Extra headers"));
    m_headers->setPlaceholderText(tr("Headers for the access proxy, one “Name: value” a line"));
    m_headers->setTabChangesFocus(true);
    m_headers->setFixedHeight(64);
    QPushButton* forget = namedButton(tr("Forget my key"), "forgetOwnKey");
    QPushButton* cancel = namedButton(tr("Cancel"), "cancelOwnKey");
    QPushButton* save = namedButton(tr("Test and save"), "saveOwnKey", Look::Primary);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(forget);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(save);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(24, 20, 24, 20);
    column->setSpacing(10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(480);
    column->addWidget(paragraphLabel(
        tr("Reveal and replay plans read from %1 with this key; the watcher sends with its own. It needs the scopes "
           "execution:list, execution:read and workflow:read, and stays in the keychain of this machine.")
            .arg(isolated(m_settings.url))));
    for (QWidget* widget : QWidgetList{m_key, m_headers, m_notice})
        column->addWidget(widget);
    column->addLayout(buttons);
    m_headers->setVisible(!m_settings.headersReference.isEmpty());
    forget->setEnabled(!engine::ownKeyReference(m_settings).isEmpty());
    save->setDefault(true);

    connect(save, &QPushButton::clicked, this, [this] { submit(true); });
    connect(forget, &QPushButton::clicked, this, [this] { submit(false); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    m_key->setFocus();
}

OwnKeyDialog::~OwnKeyDialog()
{
    m_job.cancel();
}

void OwnKeyDialog::submit(bool saves)
{
    const engine::OwnKey own{.key = m_key->text().toUtf8(), .headers = m_headers->toPlainText().trimmed().toUtf8()};
    m_job.cancel();
    m_notice->showMessage(Tone::Accent, saves ? tr("Testing the key…") : QString());
    m_job = m_session.run(
        tables::Lane::Network, this,
        [settings = m_settings, own, saves](store::Store&, const std::stop_token& stop) {
            return saves ? engine::saveOwnKey(settings, own, stop) : engine::forgetOwnKey(settings);
        },
        [this](const Result<>& done) { done ? accept() : m_notice->showMessage(Tone::Danger, done.error().message); });
}

} // namespace belay::views
