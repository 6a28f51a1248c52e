#include "views/fixes/changedialog.h"

#include "models/domain/language.h"
#include "models/engine/gates/gatecommands.h"
#include "models/store/workflows.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/plan/diffview.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QPushButton>

namespace belay::views {
namespace {

using engine::ChangePreview;
using store::ChangeKind;

class ChangeDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ChangeDialog)

public:
    ChangeDialog(tables::Session& session, qint64 workflowKey, engine::ChangeRequest request, QWidget* parent)
        : QDialog(parent), m_session(session), m_workflowKey(workflowKey), m_request(std::move(request))
    {
        setObjectName("gateDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        m_diff->setObjectName("gateDiff");
        m_time->setObjectName("gateTime");
        m_time->setAccessibleName(tr("How long a run waits for approval"));
        m_time->addItem(tr("Wait up to 15 minutes"), 15);
        m_time->addItem(tr("Wait up to an hour"), 60);
        m_time->addItem(tr("Wait up to a day"), engine::defaultGateMinutes);
        m_time->addItem(tr("Wait up to a week"), 7 * engine::defaultGateMinutes);
        m_time->setCurrentIndex(m_time->findData(engine::defaultGateMinutes));

        auto* buttons = new QHBoxLayout;
        buttons->addWidget(m_time);
        buttons->addWidget(m_undo);
        buttons->addStretch();
        buttons->addWidget(m_close);
        buttons->addWidget(m_confirm);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(20, 16, 20, 16);
        column->setSpacing(8);
        for (QWidget* widget : std::initializer_list<QWidget*>{m_title, m_subject, m_notes, m_diff, m_notice})
            column->addWidget(widget, widget == m_diff ? 1 : 0);
        column->addStretch();
        column->addLayout(buttons);
        resize(720, 580);

        connect(m_time, &QComboBox::currentIndexChanged, this, &ChangeDialog::preview);
        connect(m_close, &QPushButton::clicked, this, &QDialog::reject);
        connect(m_confirm, &QPushButton::clicked, this, &ChangeDialog::confirm);
        connect(m_notice, &Notice::actionTriggered, this, &ChangeDialog::preview);
        connect(m_undo, &QPushButton::clicked, this, [this] {
            m_request.kind = ChangeKind::GateRemove;
            preview();
        });
        // Only the waiting ends: a confirmed change is in the database by then.
        connect(this, &QDialog::finished, this, [this] { m_job.cancel(); });
        preview();
    }

private:
    bool adds() const { return m_request.kind == ChangeKind::GateAdd; }

    void preview()
    {
        const std::pair<QString, QString> words[] = {{tr("Add an approval gate"), tr("Add the gate")},
                                                     {tr("Remove the approval gate"), tr("Remove the gate")},
                                                     {tr("Apply the policy in n8n"), tr("Change the workflow")},
                                                     {tr("Undo the fixes in n8n"), tr("Change it back")}};
        setWindowTitle(words[static_cast<int>(m_request.kind)].first);
        m_title->setText(windowTitle());
        m_subject->clear();
        m_confirm->setText(words[static_cast<int>(m_request.kind)].second);
        m_confirm->setEnabled(false);
        m_confirm->show();
        m_close->setText(tr("Cancel"));
        m_time->setVisible(adds());
        m_time->setEnabled(true);
        m_undo->hide();
        m_diff->hide();
        m_notes->clear();
        m_notice->showMessage(Tone::Neutral, tr("Reading the workflow from n8n…"));
        m_request.amount = m_time->currentData().toLongLong();
        m_job.cancel();
        m_job = m_session.run(
            tables::Lane::Network, this,
            [key = m_workflowKey, request = m_request](store::Store& store, const std::stop_token& stop) mutable {
                return store.read([&](store::Db& db) { return store::workflow(db, key); })
                    .and_then([&](const store::WorkflowRow& workflow) {
                        request.instance = workflow.instance;
                        request.workflowId = workflow.id;
                        return engine::previewChange(store, request, stop);
                    });
            },
            [this](Result<ChangePreview> found) { found ? showPreview(std::move(*found)) : showError(found.error()); });
    }

    void showPreview(ChangePreview found)
    {
        m_preview = std::move(found);
        m_subject->setText(m_request.node.isEmpty()
                               ? isolated(m_preview.workflowName)
                               : tr("Before %1 in %2").arg(isolated(m_request.node), isolated(m_preview.workflowName)));
        m_notes->setText(leftToRight(domain::translated(m_preview.notes.join('\n'))));
        m_diff->setChanges(m_preview.changes);
        m_diff->show();
        const bool mayConfirm = m_session.role() >= domain::Role::Admin;
        m_confirm->setEnabled(mayConfirm);
        m_notice->showMessage(Tone::Neutral, mayConfirm ? QString() : tr("Only an admin can change a workflow."));
    }

    void showError(const Error& error) { m_notice->showMessage(Tone::Danger, error.message, tr("Look again")); }

    void confirm()
    {
        m_confirm->setEnabled(false);
        m_time->setEnabled(false);
        m_close->setText(tr("Close"));
        m_notice->showMessage(Tone::Accent, tr("Saving the workflow… Closing this does not stop it."));
        m_session.run(
            tables::Lane::Command, this,
            [shown = m_preview](store::Store& store, const std::stop_token&) {
                return engine::confirmChange(store, shown);
            },
            [this](const Result<qint64>& key) { key ? await(*key) : showError(key.error()); });
    }

    void await(qint64 key)
    {
        m_job = m_session.run(
            tables::Lane::Network, this,
            [key](store::Store& store, const std::stop_token& stop) { return engine::awaitChange(store, key, stop); },
            [this](const Result<QString>& outcome) {
                if (!outcome)
                    return showError(outcome.error());
                m_notice->showMessage(Tone::Good, *outcome);
                m_confirm->hide();
                m_time->hide();
                m_undo->setVisible(adds());
                m_close->setFocus();
            });
    }

    tables::Session& m_session;
    qint64 m_workflowKey;
    engine::ChangeRequest m_request;
    ChangePreview m_preview;
    tables::Job m_job;

    QLabel* m_title = plainLabel({}, Look::Title);
    QLabel* m_subject = new ElidedLabel(Look::Muted);
    QLabel* m_notes = paragraphLabel();
    DiffView* m_diff = new DiffView;
    Notice* m_notice = new Notice("gateDialogNotice");
    QComboBox* m_time = new QComboBox;
    QPushButton* m_undo = namedButton(tr("Undo…"), "undoGate");
    QPushButton* m_close = namedButton({}, "closeGateDialog");
    QPushButton* m_confirm = namedButton({}, "confirmGate", Look::Primary);
};

} // namespace

QDialog* offerChange(tables::Session& session, qint64 workflowKey, const engine::ChangeRequest& request,
                     QWidget* parent)
{
    auto* dialog = new ChangeDialog(session, workflowKey, request, parent);
    dialog->open();
    return dialog;
}

void offerToAddGate(tables::Session& session, qint64 workflowKey, const QString& node, QWidget* parent)
{
    offerChange(session, workflowKey, {.kind = ChangeKind::GateAdd, .node = node}, parent);
}

void offerToRemoveGate(tables::Session& session, qint64 workflowKey, const QString& node, QWidget* parent)
{
    offerChange(session, workflowKey, {.kind = ChangeKind::GateRemove, .node = node}, parent);
}

} // namespace belay::views
