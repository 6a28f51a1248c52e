#include "views/alerts/silences.h"

#include "models/domain/language.h"
#include "models/domain/policy/policy.h"
#include "models/engine/alerts/alertcommands.h"
#include "models/store/alertsettings.h"
#include "models/store/cases.h"
#include "models/store/workflows.h"
#include "views/common/emptystate.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"
#include "views/theme/icons.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace belay::views {
namespace {

constexpr int subjectRole = Qt::UserRole;
constexpr int causeRole = Qt::UserRole + 1;

QComboBox* subjectChoice(tables::Session& session, const store::CaseRow* row)
{
    auto* choice = new QComboBox;
    choice->setObjectName("silenceSubject");
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    if (row) {
        choice->addItem(
            SilencePage::tr("This cause: %1 › %2").arg(isolated(row->workflowName), isolated(row->failedNode)));
        choice->setItemData(0, row->causeKey, causeRole);
    }
    choice->addItem(SilencePage::tr("All alerts"));
    for (const store::Instance& instance : session.instances())
        choice->addItem(SilencePage::tr("Instance %1").arg(instance.settings.name), instance.settings.name);
    session.run(
        tables::Lane::Quick, choice,
        [](store::Store& store, const std::stop_token&) { return store.read(store::workflows); },
        [choice](const Result<std::vector<store::WorkflowRow>>& workflows) {
            for (const store::WorkflowRow& workflow : workflows.value_or(std::vector<store::WorkflowRow>()))
                choice->addItem(isolated(workflow.name) + " · " + workflow.fullId(), workflow.fullId());
        });
    return choice;
}

} // namespace

void askForSilence(tables::Session& session, QWidget* parent, const store::CaseRow* row)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("silenceDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(SilencePage::tr("Silence alerts"));
    QComboBox* subject = subjectChoice(session, row);
    QLineEdit* length =
        alertField("silenceLength", SilencePage::tr("For how long"), SilencePage::tr("Such as 2 h or 3 d"));
    length->setText("1 h");
    QLineEdit* reason = alertField("silenceReason", SilencePage::tr("Reason"), SilencePage::tr("For the audit log"));
    auto* notice = new Notice("silenceNotice");
    QPushButton* cancel = namedButton(SilencePage::tr("Cancel"), "cancelButton");
    QPushButton* confirm = namedButton(SilencePage::tr("Silence"), "confirmButton", Look::Primary);
    confirm->setDefault(true);
    confirm->setEnabled(false);

    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(20, 16, 20, 16);
    form->setSpacing(10);
    form->addRow(plainLabel(dialog->windowTitle(), Look::Title));
    form->addRow(paragraphLabel(SilencePage::tr("When it ends, the cases that still wait will alert."), Look::Muted));
    form->addRow(SilencePage::tr("What"), subject);
    form->addRow(SilencePage::tr("For"), length);
    form->addRow(SilencePage::tr("Reason"), reason);
    form->addRow(notice);
    form->addRow(alertRow({nullptr, cancel, confirm}));
    subject->setAccessibleName(SilencePage::tr("What to silence"));

    QObject::connect(reason, &QLineEdit::textChanged, confirm,
                     [confirm](const QString& text) { confirm->setEnabled(!text.trimmed().isEmpty()); });
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(confirm, &QPushButton::clicked, dialog, [=, &session] {
        const qint64 ms = std::min(domain::durationFrom(length->text()).value_or(0), 2 * engine::maxSilenceMs);
        if (ms == 0)
            return notice->showMessage(Tone::Danger, SilencePage::tr("Give a time with its unit, such as 2 h."));
        const engine::SilenceRequest request{subject->currentData(subjectRole).toString(),
                                             subject->currentData(causeRole).toLongLong(), currentTime() + ms,
                                             reason->text()};
        confirm->setEnabled(false);
        session.run(
            tables::Lane::Command, dialog,
            [request](store::Store& store, const std::stop_token&) { return engine::addSilence(store, request); },
            [dialog, notice, confirm](const Result<qint64>& done) {
                confirm->setEnabled(!done);
                done ? dialog->accept() : notice->showMessage(Tone::Danger, done.error().message);
            });
    });
    dialog->resize(540, dialog->sizeHint().height());
    reason->setFocus();
    dialog->open();
}

SilencePage::SilencePage(tables::Session& session) : AlertPage(session)
{
    QTreeWidget* table = alertTable("silenceList", tr("Silences in force"),
                                    {{tr("Covers"), 380}, {tr("Until"), 140}, {tr("By"), 130}, {tr("Reason"), 100}});
    QPushButton* add = namedButton(tr("Add a silence…"), "addSilence");
    QPushButton* end = namedButton(tr("End it now"), "endSilence");
    auto* empty = new EmptyState;
    empty->setObjectName("noSilences");
    empty->setContent(icon("bell"), tr("Nothing is silenced"),
                      tr("A silence holds alerts back until its end, as during planned work."));
    column()->addLayout(alertRow({add, end, nullptr}));
    column()->addWidget(table, 1);
    column()->addWidget(empty, 1);
    table->hide();
    end->setEnabled(false);

    add->addAction(add->text(), add, &QPushButton::click);
    end->addAction(tr("End the silence"), end, &QPushButton::click);
    connect(add, &QPushButton::clicked, this, [this, &session] { askForSilence(session, this); });
    connect(end, &QPushButton::clicked, this, [this, table] {
        command([key = currentAlertKey(*table)](store::Store& store) { return engine::endSilence(store, key); });
    });
    connect(table, &QTreeWidget::currentItemChanged, end,
            [end](const QTreeWidgetItem* item) { end->setEnabled(item); });
    follow(&store::silences, [=](const std::vector<store::Silence>& silences) {
        std::vector<AlertTableRow> rows;
        rows.reserve(silences.size());
        for (const store::Silence& each : silences)
            rows.push_back(
                {each.key, {domain::translated(each.subject), localTime(each.endsAt), each.setBy, each.reason}});
        fillAlertTable(*table, rows);
        if (!table->currentItem())
            table->setCurrentItem(table->topLevelItem(0));
        end->setEnabled(!rows.empty());
        table->setVisible(!rows.empty());
        empty->setVisible(rows.empty());
    });
}

} // namespace belay::views
