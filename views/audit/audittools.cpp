#include "views/audit/audittools.h"

#include "models/domain/language.h"
#include "models/tables/files.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTimer>

namespace belay::views {

using engine::ExportFormat;

AuditTools::AuditTools(tables::Session& session, std::function<store::AuditFilter()> filter)
    : m_session(session), m_filter(std::move(filter)), m_knownHead(new QLineEdit),
      m_verify(namedButton(tr("Verify"), "verifyButton")), m_export(namedButton(tr("Export…"), "exportButton")),
      m_verification(new Notice("verification")), m_exporting(new Notice("exportNotice")),
      m_progressTimer(new QTimer(this))
{
    m_knownHead->setObjectName("knownHead");
    m_knownHead->setAccessibleName(tr("A head hash noted earlier"));
    m_knownHead->setPlaceholderText(tr("Head hash noted earlier (optional)"));
    m_knownHead->setToolTip(tr("With it, Verify also finds a log that was cut short or written anew."));
    m_knownHead->setFixedWidth(260);
    m_export->setToolTip(tr("Exports the entries that the filters let through."));
    auto* formats = new QMenu(this);
    formats->addAction(tr("CSV…"), this, [this] { chooseFile(ExportFormat::Csv); })->setObjectName("export_csv");
    formats->addAction(tr("JSON Lines…"), this, [this] { chooseFile(ExportFormat::Jsonl); })
        ->setObjectName("export_jsonl");

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(plainLabel(tr("Audit"), Look::Title), 1);
    for (QWidget* widget : QWidgetList{m_knownHead, m_verify, m_export})
        row->addWidget(widget);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addLayout(row);
    column->addWidget(m_verification);
    column->addWidget(m_exporting);

    connect(m_export, &QPushButton::clicked, this,
            [this, formats] { formats->popup(m_export->mapToGlobal(QPoint(0, m_export->height() + 2))); });
    addAction(tr("Verify the log"), this, &AuditTools::verify);
    connect(m_verify, &QPushButton::clicked, this, &AuditTools::verify);
    connect(m_knownHead, &QLineEdit::returnPressed, m_verify, &QPushButton::click);
    connect(m_verification, &Notice::actionTriggered, this, [this] {
        if (!m_head.isEmpty())
            return QGuiApplication::clipboard()->setText(m_head);
        m_verifyJob.cancel();
        m_verification->clear();
    });
    connect(m_exporting, &Notice::actionTriggered, this, [this] {
        m_exportJob.cancel();
        setExporting(false);
        m_exporting->clear();
    });
    m_progressTimer->setInterval(200);
    connect(m_progressTimer, &QTimer::timeout, this, [this] {
        m_exporting->showMessage(Tone::Accent, tr("Exporting: %1 entries so far…").arg(countText(*m_exported)),
                                 tr("Cancel"));
    });
}

AuditTools::~AuditTools()
{
    m_verifyJob.cancel();
    m_exportJob.cancel();
}

void AuditTools::verify()
{
    m_verifyJob.cancel();
    m_verification->showMessage(Tone::Accent, tr("Checking each entry…"), tr("Cancel"));
    m_head.clear();
    m_verifyJob = m_session.run(
        tables::Lane::Heavy, this,
        [head = m_knownHead->text().trimmed()](store::Store& store, const std::stop_token& stop) {
            return store.read([&](store::Db& db) { return store::verifyAudit(db, head, stop); });
        },
        [this](const Result<store::AuditVerification>& found) {
            if (!found || found->problem != store::AuditVerification::Problem::None) {
                m_verification->showMessage(Tone::Danger, found ? found->message : found.error().message);
                return;
            }
            m_head = found->head;
            if (m_head.isEmpty())
                m_verification->showMessage(Tone::Good, found->message);
            else
                m_verification->showMessage(Tone::Good,
                                            domain::translated(found->message) + '\n' + tr("Head: %1").arg(m_head),
                                            tr("Copy the head"));
        });
}

void AuditTools::chooseFile(ExportFormat format)
{
    const QString suffix = domain::nameOf(format);
    auto* dialog = new QFileDialog(this, tr("Export the audit log"), {}, "*." + suffix);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile("belay-audit." + suffix);
    connect(dialog, &QFileDialog::fileSelected, this, [this, format](const QString& path) { exportTo(path, format); });
    dialog->open();
}

void AuditTools::exportTo(const QString& path, ExportFormat format)
{
    setExporting(true);
    m_exported = std::make_shared<std::atomic<qint64>>(0);
    m_exporting->showMessage(Tone::Accent, tr("Exporting…"), tr("Cancel"));
    m_exportJob = m_session.run(
        tables::Lane::Network, this,
        [filter = m_filter(), format, path, exported = m_exported](store::Store& store, const std::stop_token& stop) {
            return tables::exportAuditFile(store, filter, format, path, stop, [&](qint64 count) { *exported = count; });
        },
        [this, path](const Result<qint64>& count) {
            setExporting(false);
            m_exporting->showMessage(
                count ? Tone::Good : Tone::Danger,
                count ? tr("Exported %1 to %2").arg(countText(*count, tr("entry"), tr("entries")), path)
                      : count.error().message,
                tr("Dismiss"));
        });
}

void AuditTools::setExporting(bool isExporting)
{
    m_export->setEnabled(!isExporting);
    if (isExporting)
        m_progressTimer->start();
    else
        m_progressTimer->stop();
}

} // namespace belay::views
