#include "views/settings/instancelist.h"

#include "views/common/parts.h"
#include "views/connect/connectform.h"
#include "views/settings/instancecard.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

namespace belay::views {

InstanceList::InstanceList(tables::Session& session)
    : m_session(session), m_column(new QVBoxLayout(this)),
      m_none(paragraphLabel(tr("No n8n is connected."), Look::Muted)),
      m_add(namedButton(tr("Add an instance…"), "addInstance"))
{
    m_column->setContentsMargins({});
    m_column->setSpacing(8);
    m_column->addWidget(m_none);
    m_column->addWidget(m_add, 0, Qt::AlignLeft);
    connect(m_add, &QPushButton::clicked, this, [this] { openForm(std::nullopt); });
    connect(&session, &tables::Session::instancesChanged, this, &InstanceList::refresh);

    // "Synced 3 s ago" ages also when nothing changes.
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &InstanceList::refresh);
    clock->start(1000);
}

void InstanceList::showEvent(QShowEvent*)
{
    refresh();
}

void InstanceList::refresh()
{
    if (!isVisible())
        return;
    QMap<qint64, InstanceCard*> gone = std::exchange(m_cards, {});
    for (const store::Instance& instance : m_session.instances()) {
        InstanceCard* card = gone.take(instance.key);
        if (!card) {
            card = new InstanceCard(m_session);
            connect(card, &InstanceCard::editRequested, this, &InstanceList::openForm);
            m_column->insertWidget(static_cast<int>(m_cards.size()), card);
            // Tab would otherwise come to it after the rest of the screen.
            QWidget* previous = m_add;
            for (QPushButton* button : card->findChildren<QPushButton*>() + QList{m_add})
                setTabOrder(std::exchange(previous, button), button);
        }
        card->setInstance(instance);
        m_cards.insert(instance.key, card);
    }
    qDeleteAll(gone);
    m_none->setVisible(m_cards.isEmpty());
    m_add->setVisible(m_session.role() == domain::Role::Admin);
}

void InstanceList::openForm(const std::optional<store::InstanceSettings>& saved)
{
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(saved ? tr("Change an instance") : tr("Add an instance"));
    auto* form = new ConnectForm(m_session);
    form->allowDismissal();
    if (saved)
        form->edit(*saved);
    connect(form, &ConnectForm::connected, dialog, &QDialog::accept);
    connect(form, &ConnectForm::dismissed, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins({});
    column->addWidget(form);
    dialog->resize(590, 600);
    dialog->open();
    form->setFocus();
}

} // namespace belay::views
