#include "views/bulk/editalldialog.h"

#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/plan/editpanel.h"

#include <QBoxLayout>
#include <QPushButton>

namespace belay::views {

EditAllDialog::EditAllDialog(tables::Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_explanation(paragraphLabel()), m_notice(new Notice("editAllNotice")),
      m_panel(new EditPanel), m_use(namedButton(tr("Preview for all"), "useEditButton", Look::Primary))
{
    setObjectName("editAllDialog");
    setWindowTitle(tr("Edit all"));
    QPushButton* cancel = namedButton(tr("Cancel"), "cancelButton");
    m_use->setShortcut(Qt::CTRL | Qt::Key_Return);
    m_use->setToolTip(tr("Nothing is sent yet. (Ctrl+Enter)"));
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_use);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(8);
    column->addWidget(plainLabel(windowTitle(), Look::Title));
    column->addWidget(m_explanation);
    column->addWidget(m_notice);
    column->addWidget(m_panel, 1);
    column->addLayout(buttons);
    resize(820, 600);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_use, &QPushButton::clicked, this, [this] {
        // A value that is still being typed is taken in when its field loses the keyboard.
        m_use->setFocus();
        if (m_panel->problem().isEmpty())
            accept();
    });
    connect(m_panel, &EditPanel::changed, this, [this] { m_use->setEnabled(m_panel->problem().isEmpty()); });
    connect(this, &QDialog::finished, this, [this] { m_job.cancel(); });
}

void EditAllDialog::openOn(const store::CaseRow& sample, domain::ReplayChoice choice)
{
    m_explanation->setText(tr("This is %1. What you change here is changed in the same place in each selected case, "
                              "for this replay only. All else stays as each case has it.")
                               .arg(sample.id.toString()));
    m_notice->showMessage(Tone::Accent, tr("Asking n8n for the run…"));
    m_panel->setEnabled(false);
    m_use->setEnabled(false);
    choice.edit.clear();
    m_job = m_session.run(
        tables::Lane::Network, this,
        [id = sample.id, choice](store::Store& store, const std::stop_token& stop) {
            return engine::editableOf(store, id, choice, stop);
        },
        [this](const Result<engine::Editable>& editable) {
            if (!editable)
                return m_notice->showMessage(Tone::Danger, editable.error().message);
            m_notice->clear();
            m_panel->setEditable(*editable);
            m_panel->setEnabled(true);
            m_panel->setFocus();
            m_use->setEnabled(m_panel->problem().isEmpty());
        });
    open();
}

domain::Edit EditAllDialog::edit() const
{
    return m_panel->edit();
}

} // namespace belay::views
