#include "views/settings/instancecard.h"

#include "models/domain/language.h"
#include "models/engine/access.h"
#include "models/engine/instancecommands.h"
#include "models/secrets/secrets.h"
#include "models/store/server.h"
#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/settings/ownkeydialog.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace belay::views {
namespace {

std::pair<Tone, QString> stateOf(const store::Instance& instance)
{
    const store::SyncStatus& sync = instance.sync;
    if (!sync.error.isEmpty())
        return {Tone::Danger, InstanceCard::tr("sync fails")};
    if (!instance.isWatched)
        return {Tone::Warning, InstanceCard::tr("not watched")};
    if (sync.total > 0)
        return {Tone::Accent, InstanceCard::tr("reading history, %1%").arg(100 * sync.done / sync.total)};
    if (sync.syncedAt == 0)
        return {Tone::Accent, InstanceCard::tr("first sync")};
    return {Tone::Good, InstanceCard::tr("synced %1").arg(agoText(sync.syncedAt))};
}

} // namespace

InstanceCard::InstanceCard(tables::Session& session)
    : m_session(session), m_name(plainLabel({}, Look::Strong)), m_state(badgeLabel()), m_url(new ElidedLabel),
      m_secrets(paragraphLabel({}, Look::Muted)), m_problem(paragraphLabel()),
      m_edit(namedButton(tr("Edit…"), "editInstance")), m_remove(namedButton(tr("Remove…"), "removeInstance")),
      m_notice(new Notice("instanceNotice"))
{
    setLook(this, Look::Card);
    setTone(m_problem, Tone::Danger);
    m_secrets->setObjectName("instanceSecrets");
    QPushButton* testButton = namedButton(tr("Test"), "testInstance");
    QPushButton* ownKey = namedButton(tr("My key…"), "ownKeyButton");

    auto* top = new QHBoxLayout;
    top->setSpacing(8);
    for (QWidget* widget : QWidgetList{m_name, m_state, m_url, testButton, ownKey, m_edit, m_remove})
        top->addWidget(widget, widget == m_url);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 10, 12, 10);
    column->setSpacing(4);
    column->addLayout(top);
    for (QWidget* widget : QWidgetList{m_secrets, m_problem, m_notice})
        column->addWidget(widget);

    ownKey->setVisible(store::isServer(session.location()));
    m_ownKeyAction = addAction({}, ownKey, &QPushButton::click);
    m_ownKeyAction->setEnabled(!ownKey->isHidden());
    connect(ownKey, &QPushButton::clicked, this, [this] { (new OwnKeyDialog(m_session, m_settings, this))->open(); });
    connect(testButton, &QPushButton::clicked, this, &InstanceCard::test);
    connect(m_edit, &QPushButton::clicked, this, [this] { emit editRequested(m_settings); });
    connect(m_remove, &QPushButton::clicked, this, &InstanceCard::confirmRemoval);
    connect(m_notice, &Notice::actionTriggered, this, [this] {
        m_testJob.cancel();
        m_notice->clear();
    });
}

InstanceCard::~InstanceCard()
{
    m_testJob.cancel();
}

void InstanceCard::setInstance(const store::Instance& instance)
{
    if (std::exchange(m_settings, instance.settings) != instance.settings)
        m_notice->clear();
    setObjectName("instance " + m_settings.name);
    setAccessibleName(m_settings.name);
    m_name->setText(m_settings.name);
    m_url->setText(m_settings.url);
    for (QPushButton* button : {m_edit, m_remove})
        button->setVisible(m_session.role() == domain::Role::Admin);
    const auto [tone, state] = stateOf(instance);
    m_state->setText(state);
    setTone(m_state, tone);

    QStringList kept{tr("Key in %1").arg(domain::translated(secrets::describe(m_settings.keyReference)))};
    if (!m_settings.headersReference.isEmpty())
        kept << tr("extra headers in %1").arg(domain::translated(secrets::describe(m_settings.headersReference)));
    if (!m_settings.caCertificates.isEmpty())
        kept << tr("private CA");
    if (const QString own = engine::ownKeyReference(m_settings); !own.isEmpty())
        kept << tr("your own key in %1").arg(secrets::describe(own));
    m_ownKeyAction->setText(tr("Set my own key for %1…").arg(withoutMnemonics(m_settings.name)));
    m_secrets->setText(kept.join(" · "));
    m_problem->setText(domain::translated(instance.sync.error));
    m_problem->setVisible(!instance.sync.error.isEmpty());
}

void InstanceCard::test()
{
    m_testJob.cancel();
    m_notice->showMessage(Tone::Accent, tr("Testing the address and the key…"), tr("Cancel"));
    m_testJob = m_session.run(
        tables::Lane::Network, this,
        [draft = engine::draftOf(m_settings)](store::Store&, const std::stop_token& stop) {
            return engine::testInstance(draft, stop);
        },
        [this](const Result<engine::ConnectionReport>& report) {
            if (!report)
                m_notice->showMessage(Tone::Danger, report.error().message, tr("Dismiss"));
            else if (!report->warnings.isEmpty())
                m_notice->showMessage(Tone::Warning, report->warnings.join('\n'), tr("Dismiss"));
            else
                m_notice->showMessage(Tone::Good, tr("n8n answers, and accepts the key."), tr("Dismiss"));
        });
}

void InstanceCard::confirmRemoval()
{
    const QString question =
        tr("Remove %1? Belay stops watching it, and forgets a key that it kept. Its cases and their log "
           "stay, and nothing changes in n8n.");
    confirmLoss(this, tr("Remove an instance"), question.arg(isolated(m_settings.name)), tr("Remove"),
                [this] { remove(); });
}

void InstanceCard::remove()
{
    // Not on the command lane: a keychain can keep it waiting.
    m_session.run(
        tables::Lane::Network, this,
        [name = m_settings.name](store::Store& store, const std::stop_token&) {
            return engine::removeInstance(store, name);
        },
        [this](const Result<>& removed) {
            if (!removed)
                m_notice->showMessage(Tone::Danger, removed.error().message, tr("Dismiss"));
        });
}

} // namespace belay::views
