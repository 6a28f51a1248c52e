#include "views/settings/checkupdialog.h"

#include "models/domain/language.h"
#include "views/common/badge.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>

namespace belay::views {

using engine::Grade;

CheckupDialog::CheckupDialog(tables::Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_summary(new Notice("checkupSummary")), m_report(new QScrollArea)
{
    setObjectName("checkupDialog");
    setWindowTitle(tr("Check-up"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(820, 620);
    m_report->setAccessibleName(tr("Findings"));
    m_report->setWidgetResizable(true);
    m_report->setFrameShape(QFrame::NoFrame);
    QPushButton* again = namedButton(tr("Check again"), "checkAgain");
    QPushButton* done = namedButton(tr("Close"), "closeCheckup");
    connect(again, &QPushButton::clicked, this, &CheckupDialog::check);
    connect(done, &QPushButton::clicked, this, &QDialog::accept);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(again);
    buttons->addWidget(done);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->addWidget(m_summary);
    column->addWidget(m_report, 1);
    column->addLayout(buttons);
    check();
}

CheckupDialog::~CheckupDialog()
{
    m_job.cancel();
}

QWidget* CheckupDialog::newOpener(tables::Session& session)
{
    auto* holder = new QWidget;
    QPushButton* button = namedButton(tr("Check this installation…"), "openCheckup");
    connect(button, &QPushButton::clicked, holder,
            [&session, holder] { (new CheckupDialog(session, holder))->open(); });
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->addWidget(button, 0, Qt::AlignLeft);
    return holder;
}

void CheckupDialog::check()
{
    m_job.cancel();
    m_report->setWidget(new QWidget);
    m_summary->showMessage(Tone::Accent, tr("Checking the database, n8n and the channels…"));
    using Report = Result<std::vector<engine::Diagnosis>>;
    m_job = m_session.run(
        tables::Lane::Network, this,
        [](const store::Store& store, const std::stop_token& stop) -> Report {
            return engine::checkUp(store.location(), engine::CheckupDepth::Quick, stop);
        },
        [this](const Report& report) {
            if (report)
                showReport(*report);
            else
                m_summary->showMessage(Tone::Danger, report.error().message);
        });
}

void CheckupDialog::showReport(const std::vector<engine::Diagnosis>& diagnoses)
{
    // In the order of `Grade`.
    const std::pair<QString, Tone> badges[] = {{tr("OK"), Tone::Good},
                                               {tr("Note"), Tone::Neutral},
                                               {tr("Warning"), Tone::Warning},
                                               {tr("Problem"), Tone::Danger}};
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(0, 0, 8, 0);
    grid->setColumnStretch(1, 1);
    QString subject;
    for (const engine::Diagnosis& diagnosis : diagnoses) {
        if (std::exchange(subject, diagnosis.subject) != diagnosis.subject) {
            const QString kind = subject.section(' ', 0, 0);
            const QString name = isolated(subject.section(' ', 1));
            QLabel* title = plainLabel(kind == "database"   ? tr("Database")
                                       : kind == "instance" ? tr("Instance %1").arg(name)
                                       : kind == "channel"  ? tr("Channel %1").arg(name)
                                                            : tr("Channels"),
                                       Look::Strong);
            title->setContentsMargins(0, 8, 0, 0);
            grid->addWidget(title, grid->rowCount(), 0, 1, 2);
        }
        const int row = grid->rowCount();
        const auto& [word, tone] = badges[static_cast<size_t>(diagnosis.grade)];
        grid->addWidget(badgeLabel(word, tone), row, 0, Qt::AlignTop | Qt::AlignLeft);
        grid->addWidget(paragraphLabel(domain::translated(diagnosis.message)), row, 1);
        if (!diagnosis.advice.isEmpty())
            grid->addWidget(paragraphLabel(domain::translated(diagnosis.advice), Look::Muted), row + 1, 1);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    m_report->setWidget(page);

    const auto problems = std::ranges::count(diagnoses, Grade::Problem, &engine::Diagnosis::grade);
    const auto warnings = std::ranges::count(diagnoses, Grade::Warning, &engine::Diagnosis::grade);
    if (problems + warnings == 0)
        return m_summary->showMessage(Tone::Good, tr("All is well."));
    m_summary->showMessage(problems > 0 ? Tone::Danger : Tone::Warning,
                           tr("Problems: %1. Warnings: %2.").arg(problems).arg(warnings));
}

} // namespace belay::views
