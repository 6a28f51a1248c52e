#include "views/case/stoppedrundialog.h"

#include "models/engine/replaycommands.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace belay::views {

StoppedRunDialog::StoppedRunDialog(tables::Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_run(new QLineEdit), m_notice(new Notice("stoppedRunNotice")),
      m_open(namedButton(tr("Open its case"), "openRunButton", Look::Primary))
{
    setObjectName("stoppedRunDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Replay a stopped run from the start"));
    m_run->setObjectName("stoppedRun");
    m_run->setAccessibleName(tr("Instance and execution"));
    m_run->setPlaceholderText("prod/1234");
    m_open->setDefault(true);
    QPushButton* cancel = namedButton(tr("Cancel"), "cancelButton");
    QLabel* explanation =
        paragraphLabel(tr("A run that a person stopped in n8n is no failure, so it is not in the "
                          "queue. Name it, as in prod/1234, to give it a case. Nothing is sent yet."));
    explanation->setFixedWidth(460);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_open);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(plainLabel(windowTitle(), Look::Title));
    column->addWidget(explanation);
    column->addWidget(m_run);
    column->addWidget(m_notice);
    column->addLayout(buttons);
    m_run->setFocus();
    if (session.instances().size() == 1)
        m_run->setText(session.instances().front().settings.name + '/');

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_open, &QPushButton::clicked, this, &StoppedRunDialog::openRun);
}

StoppedRunDialog::~StoppedRunDialog()
{
    m_job.cancel();
}

void StoppedRunDialog::openRun()
{
    const Result<domain::RunId> id = domain::RunId::parse(m_run->text());
    if (!id) {
        m_notice->showMessage(Tone::Danger, id.error().message);
        return;
    }
    m_run->setFocus();
    m_open->setEnabled(false);
    m_notice->showMessage(Tone::Accent, tr("Asking n8n…"));
    m_job = m_session.run(
        tables::Lane::Network, this,
        [id = *id](store::Store& store, const std::stop_token& stop) {
            return engine::openStoppedRun(store, id, stop).and_then([&] {
                return store.read([&](store::Db& db) { return store::caseOf(db, id); });
            });
        },
        [this](const Result<store::CaseRow>& row) {
            m_open->setEnabled(true);
            if (!row) {
                m_notice->showMessage(Tone::Danger, row.error().message);
                return;
            }
            accept();
            emit caseOpened(*row);
        });
}

} // namespace belay::views
