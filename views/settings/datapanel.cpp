#include "views/settings/datapanel.h"

#include "models/engine/care/retention.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace belay::views {

DataPanel::DataPanel(tables::Session& session)
    : m_session(session), m_summary(paragraphLabel()), m_backUp(namedButton(tr("Back up now"), "backUp")),
      m_backUpTo(namedButton(tr("Back up to…"), "backUpTo")), m_days(new QSpinBox),
      m_saveDays(namedButton(tr("Save"), "saveRetention")), m_notice(new Notice("dataNotice")),
      m_reloader(
          session, tables::Lane::Quick, this,
          [](store::Store& store, const std::stop_token&) { return store.read(engine::dataStanding); },
          [this](const Result<engine::DataStanding>& standing) { absorb(standing); })
{
    m_summary->setObjectName("dataSummary");
    m_days->setObjectName("retentionDays");
    m_days->setAccessibleName(tr("Days for which a closed case keeps its evidence"));
    m_days->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_days->setRange(0, engine::maxRetentionDays);
    m_days->setSpecialValueText(tr("For ever"));
    m_saveDays->setAccessibleName(tr("Save the retention"));
    auto* backups = new QHBoxLayout;
    backups->addWidget(m_summary, 1);
    backups->addWidget(m_backUp);
    backups->addWidget(m_backUpTo);
    auto* retention = new QHBoxLayout;
    retention->addWidget(plainLabel(m_days->accessibleName()));
    retention->addWidget(m_days);
    retention->addWidget(m_saveDays);
    retention->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addLayout(backups);
    column->addLayout(retention);
    column->addWidget(m_notice);
    column->addWidget(paragraphLabel(
        tr("To restore a backup or move to PostgreSQL, close Belay and run “belay-cli restore” or “belay-cli move”."),
        Look::Muted));

    addAction(tr("Back up the database"), this, [this] { backUp({}); });
    addAction(tr("Set how long evidence is kept"), m_days, qOverload<>(&QWidget::setFocus));
    connect(m_backUp, &QPushButton::clicked, this, [this] { backUp({}); });
    connect(m_backUpTo, &QPushButton::clicked, this, &DataPanel::chooseBackupFile);
    connect(m_days, &QSpinBox::valueChanged, this, &DataPanel::showStanding);
    connect(m_days->findChild<QLineEdit*>(), &QLineEdit::returnPressed, m_saveDays, &QPushButton::click);
    connect(m_saveDays, &QPushButton::clicked, this, &DataPanel::saveRetention);
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
    connect(&session, &tables::Session::changed, this, [this] {
        if (isVisible())
            m_reloader.load();
    });
    showStanding();
}

void DataPanel::showEvent(QShowEvent*)
{
    m_reloader.load();
}

void DataPanel::absorb(const Result<engine::DataStanding>& standing)
{
    if (!standing)
        return;
    // What a person is typing stays.
    const bool isNews = !m_standing || m_standing->retentionDays != standing->retentionDays;
    m_standing = *standing;
    if (isNews)
        m_days->setValue(standing->retentionDays);
    showStanding();
}

void DataPanel::showStanding()
{
    const bool isSealed = m_standing && m_standing->seal.kind != store::Seal::Kind::None;
    const bool mayChange = m_standing && !isSealed && m_session.role() == domain::Role::Admin;
    m_backUp->setEnabled(mayChange);
    m_backUpTo->setEnabled(mayChange);
    m_days->setEnabled(mayChange);
    m_saveDays->setEnabled(mayChange && m_days->value() != m_standing->retentionDays);
    if (!m_standing)
        return;
    const QString size = locale().formattedDataSize(m_standing->bytes, 1);
    m_summary->setText(
        isSealed ? m_standing->seal.explanation()
        : m_standing->backedUpAt == 0
            ? tr("The database takes %1, and has never been backed up.").arg(size)
            : tr("The database takes %1. Last backup: %2.").arg(size, localTime(m_standing->backedUpAt)));
}

void DataPanel::chooseBackupFile()
{
    auto* dialog = new QFileDialog(this, tr("Back up to"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    // A backup replaces nothing, whatever the answer would be.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->selectFile("belay-" + QDate::currentDate().toString(Qt::ISODate) + ".db");
    connect(dialog, &QFileDialog::fileSelected, this, &DataPanel::backUp);
    dialog->open();
}

void DataPanel::backUp(const QString& path)
{
    if (std::exchange(m_isBackingUp, true))
        return;
    m_notice->showMessage(Tone::Neutral, tr("Backing up…"));
    m_session.run(
        tables::Lane::Network, this,
        [path](store::Store& store, const std::stop_token&) { return engine::backUp(store, path); },
        [this](const Result<engine::Copied>& copied) {
            m_isBackingUp = false;
            QStringList said = {copied ? tr("Backed up to %1").arg(copied->path) : copied.error().message};
            if (copied)
                said << copied->notes;
            m_notice->showMessage(copied && said.size() == 1 ? Tone::Good : Tone::Danger, said.join('\n'),
                                  tr("Dismiss"));
        });
}

void DataPanel::saveRetention()
{
    const int days = m_days->value();
    const auto save = [this, days] {
        m_session.run(
            tables::Lane::Command, this,
            [days](store::Store& store, const std::stop_token&) { return engine::setRetention(store, days); },
            [this](const Result<>& saved) {
                m_notice->showMessage(Tone::Danger, saved ? QString() : saved.error().message, tr("Dismiss"));
            });
    };
    const int before = m_standing ? m_standing->retentionDays : 0;
    if (days == 0 || (before != 0 && days > before))
        return save();
    confirmLoss(this, tr("Keep evidence for less time"),
                tr("Cases closed more than %1 days ago lose their evidence for good.").arg(days), tr("Save"), save);
}

} // namespace belay::views
