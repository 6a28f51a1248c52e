#include "views/workflows/exporttools.h"

#include "models/domain/language.h"
#include "models/engine/rulecommands.h"
#include "models/tables/files.h"
#include "views/common/labels.h"
#include "views/common/words.h"
#include "views/workflows/actionbutton.h"
#include "views/workflows/findinglist.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QHeaderView>
#include <QTreeWidget>

#include <limits>

namespace belay::views {

CheckDialog::CheckDialog(tables::Session& session, const Check& check, QWidget* parent)
    : QDialog(parent), m_summary(plainLabel(tr("Checking…"), Look::Muted)), m_list(new QTreeWidget),
      m_findings(new FindingList)
{
    setObjectName("checkDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Readiness of exported workflows"));
    m_summary->setObjectName("checkSummary");
    m_list->setObjectName("checkedList");
    m_list->setAccessibleName(tr("Checked workflows"));
    m_list->setHeaderLabels({tr("Workflow"), tr("File"), tr("Findings")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_list->setStyleSheet("QTreeView::item { padding-left: 7px; }");
    m_list->hide();
    QPushButton* close = namedButton(tr("Close"), "closeCheck");

    auto* body = new QHBoxLayout;
    body->setSpacing(16);
    body->addWidget(m_list, 3);
    body->addWidget(m_findings, 2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(8);
    column->addWidget(plainLabel(windowTitle(), Look::Title));
    column->addWidget(m_summary);
    column->addLayout(body, 1);
    column->addWidget(close, 0, Qt::AlignRight);
    resize(1000, 620);

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &CheckDialog::showCurrent);
    m_job = session.run(
        tables::Lane::Network, this,
        [check](store::Store& store, const std::stop_token& stop) {
            return store.read(engine::currentRules).map([&](const domain::Rules& rules) {
                return rowsOf(check(rules, stop));
            });
        },
        [this](Result<std::vector<Row>> rows) {
            if (!rows)
                return m_summary->setText(domain::translated(rows.error().message));
            m_rows = std::move(*rows);
            present();
        });
}

CheckDialog::~CheckDialog()
{
    m_job.cancel();
    m_list->disconnect(this);
}

std::vector<CheckDialog::Row> CheckDialog::rowsOf(Exports exports)
{
    std::vector<Row> rows;
    for (engine::CheckedExport& file : exports) {
        if (!file.workflows) {
            rows.push_back({file.path, fail(file.workflows.error()), std::numeric_limits<int>::max()});
            continue;
        }
        for (engine::CheckedWorkflow& workflow : *file.workflows) {
            const int weight = tallyOf(workflow.readiness.findings).weight();
            rows.push_back({file.path, std::move(workflow), weight});
        }
    }
    std::ranges::stable_sort(rows, std::greater(), &Row::weight);
    return rows;
}

void CheckDialog::present()
{
    QList<QTreeWidgetItem*> items;
    qint64 unread = 0;
    for (const Row& row : m_rows) {
        const QString tally = row.workflow ? domain::translated(tallyOf(row.workflow->readiness.findings).text())
                                           : tr("⚠ cannot be read");
        items << new QTreeWidgetItem(QStringList{row.workflow ? withoutBidiControls(row.workflow->title()) : "–",
                                                 withoutBidiControls(row.path.section('/', -1)),
                                                 tally.isEmpty() ? tr("none") : tally});
        items.back()->setToolTip(1, plainToolTip(row.path));
        items.back()->setSizeHint(0, {0, fontMetrics().height() + 12});
        unread += row.workflow ? 0 : 1;
    }
    QString summary = tr("%1 checked.").arg(countText(items.size() - unread, tr("workflow"), tr("workflows")));
    if (unread > 0)
        summary += ' ' + tr("%1 cannot be read.").arg(countText(unread, tr("input"), tr("inputs")));
    m_summary->setText(summary);
    m_list->addTopLevelItems(items);
    m_list->setCurrentItem(items.value(0));
    m_list->setVisible(items.size() > 1);
    (items.size() > 1 ? static_cast<QWidget*>(m_list) : m_findings)->setFocus();
}

void CheckDialog::showCurrent()
{
    const Row& row = m_rows.at(m_list->currentIndex().row());
    if (row.workflow)
        m_findings->present(row.workflow->readiness, domain::Role::Viewer);
    else
        m_findings->presentText(row.path + ": " + domain::translated(row.workflow.error().message));
}

ExportTools::ExportTools(tables::Session& session) : m_session(session)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(8);
    const auto add = [&](const QString& text, const QString& objectName, void (ExportTools::*act)()) {
        row->addWidget(buttonFor(addAction(text, this, act), text, objectName));
    };
    add(tr("Check exported files…"), "checkFiles", &ExportTools::askForFiles);
    add(tr("Check the clipboard"), "checkClipboard", &ExportTools::checkClipboard);
    add(tr("Export whom to call…"), "exportCallSheet", &ExportTools::askWhereToSave);
}

void ExportTools::askForFiles()
{
    auto* dialog = new QFileDialog(this, tr("Check exported workflows"), {}, tr("Workflows (*.json);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList& paths) {
        (new CheckDialog(m_session, std::bind_front(engine::checkFiles, paths), window()))->open();
    });
    dialog->open();
}

void ExportTools::checkClipboard()
{
    const auto check = [name = tr("The clipboard"), text = QGuiApplication::clipboard()->text()](
                           const domain::Rules& rules, const std::stop_token&) {
        return CheckDialog::Exports{engine::checkText(name, text, rules)};
    };
    (new CheckDialog(m_session, check, window()))->open();
}

void ExportTools::askWhereToSave()
{
    auto* dialog = new QFileDialog(this, tr("Export whom to call for which workflow"), {}, "*.csv");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("csv");
    dialog->selectFile("whom-to-call.csv");
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        m_session.run(
            tables::Lane::Network, this,
            [path](store::Store& store, const std::stop_token&) { return tables::exportCallSheetFile(store, path); },
            [this, path](const Result<>& saved) {
                emit reported(saved.has_value(), saved ? tr("Saved %1.").arg(isolated(path)) : saved.error().message);
            });
    });
    dialog->open();
}

} // namespace belay::views
