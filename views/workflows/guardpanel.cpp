#include "views/workflows/guardpanel.h"

#include "models/domain/language.h"
#include "models/engine/workflows/inspection.h"
#include "views/common/labels.h"
#include "views/workflows/actionbutton.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace belay::views {
namespace {

using domain::Guard;
using domain::GuardKind;

/// Sets one guard, and closes once that is done. A guard that exists keeps its kind, its node and its field.
class GuardDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(belay::views::GuardDialog)

public:
    GuardDialog(tables::Session& session, engine::WorkflowId workflow, const Guard& guard, bool exists, QWidget* parent)
        : QDialog(parent), m_session(session), m_workflow(std::move(workflow))
    {
        setObjectName("guardDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(exists ? tr("Change the guard") : tr("Add a guard"));
        buildLayout();
        fill(guard);
        for (QWidget* fixed : QWidgetList{m_kind, m_node, m_pointer})
            fixed->setEnabled(!exists);
        connect(m_kind, &QComboBox::currentIndexChanged, this, &GuardDialog::showKind);
        connect(m_save, &QPushButton::clicked, this, &GuardDialog::save);
        showKind();
        m_session.run(
            tables::Lane::Network, this,
            [workflow = m_workflow](store::Store& store, const std::stop_token& stop) {
                return engine::readNodes(store, workflow, stop);
            },
            [this](const Result<std::vector<engine::WorkflowNode>>& nodes) { offer(nodes); });
    }

private:
    void addRow(const QString& label, QWidget* field, const QString& objectName, const QString& spokenAs = {})
    {
        field->setObjectName(objectName);
        field->setAccessibleName(spokenAs.isEmpty() ? label : spokenAs);
        m_form->addRow(label, field);
    }

    void buildLayout()
    {
        // In the order of `GuardKind`.
        m_kind->addItems({tr("Let it hide errors"), tr("It must give items"), tr("Its items must keep a rule")});
        m_unit->addItems({tr("Runs"), tr("Days")});
        m_count->setButtonSymbols(QAbstractSpinBox::NoButtons);
        m_count->setRange(1, domain::maxGuardRuns);
        // After the first, in the order of `domain::ValueType`.
        m_type->addItems(
            {tr("Any"), tr("Text"), tr("Number"), tr("Whole number"), tr("True or false"), tr("Object"), tr("List")});
        m_pointer->setPlaceholderText(tr("/order/total, or /lines/*/sku"));
        m_allowed->setPlaceholderText(tr("One a line; empty for any"));
        m_allowed->setTabChangesFocus(true);
        m_allowed->setFixedHeight(76);
        m_node->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_node->setMinimumContentsLength(32);
        addRow(tr("Node"), m_node, "guardNode");
        addRow(tr("Guard"), m_kind, "guardKind");
        addRow(tr("Count in"), m_unit, "guardUnit");
        addRow(tr("Without items, in a row"), m_count, "guardCount");
        addRow(tr("Field"), m_pointer, "guardField");
        addRow({}, m_required, "guardRequired", m_required->text());
        addRow({}, m_notEmpty, "guardNotEmpty", m_notEmpty->text());
        addRow(tr("Type"), m_type, "guardType");
        addRow(tr("At least"), m_min, "guardMin");
        addRow(tr("At most"), m_max, "guardMax");
        addRow(tr("Allowed values"), m_allowed, "guardAllowed");

        QPushButton* cancel = namedButton(tr("Cancel"), "cancelButton");
        connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
        m_save->setDefault(true);
        auto* buttons = new QHBoxLayout;
        buttons->addStretch();
        buttons->addWidget(cancel);
        buttons->addWidget(m_save);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(20, 16, 20, 16);
        column->setSpacing(10);
        column->setSizeConstraint(QLayout::SetFixedSize);
        column->addWidget(plainLabel(windowTitle(), Look::Title));
        column->addLayout(m_form);
        column->addWidget(m_hint);
        column->addWidget(m_notice);
        column->addLayout(buttons);
    }

    void fill(const Guard& guard)
    {
        const domain::OutputRule& rule = guard.rule;
        const auto textOf = [](std::optional<double> bound) {
            return bound ? QString::number(*bound, 'g', QLocale::FloatingPointShortest) : QString();
        };
        if (!guard.node.isEmpty())
            m_node->addItem(guard.node);
        m_kind->setCurrentIndex(static_cast<int>(guard.kind));
        m_unit->setCurrentIndex(guard.days > 0 ? 1 : 0);
        m_count->setValue(std::max(guard.runs, guard.days));
        m_pointer->setText(rule.pointer);
        m_required->setChecked(rule.isRequired);
        m_notEmpty->setChecked(rule.isNotEmpty);
        m_type->setCurrentIndex(rule.type ? static_cast<int>(*rule.type) + 1 : 0);
        m_min->setText(textOf(rule.min));
        m_max->setText(textOf(rule.max));
        m_allowed->setPlainText(rule.allowed.join('\n'));
    }

    void offer(const Result<std::vector<engine::WorkflowNode>>& nodes)
    {
        if (!nodes)
            return m_notice->showMessage(Tone::Danger, nodes.error().message);
        for (const engine::WorkflowNode& node : *nodes) {
            if (!node.isGone && m_node->findText(node.name) < 0)
                m_node->addItem(node.name);
        }
    }

    GuardKind kind() const { return static_cast<GuardKind>(m_kind->currentIndex()); }

    void showKind()
    {
        for (QWidget* field : QWidgetList{m_unit, m_count})
            m_form->setRowVisible(field, kind() == GuardKind::NotZero);
        for (QWidget* field : QWidgetList{m_pointer, m_required, m_notEmpty, m_type, m_min, m_max, m_allowed})
            m_form->setRowVisible(field, kind() == GuardKind::Output);
        const QStringList hints{
            tr("Errors that this node passes over open no case."),
            tr("From now on, a streak without items opens one case. A run that does not reach the node counts; a "
               "manual run does not."),
            tr("From now on, a run whose items break it opens a case. The field can lie in JSON that a text holds.")};
        m_hint->setText(hints.value(m_kind->currentIndex()));
    }

    void save()
    {
        Guard guard{kind(), m_node->currentText()};
        bool areNumbers = true;
        const auto boundIn = [&](const QLineEdit* field) {
            bool isNumber = false;
            const double number = field->text().toDouble(&isNumber);
            areNumbers = areNumbers && (isNumber || field->text().trimmed().isEmpty());
            return isNumber ? std::optional(number) : std::nullopt;
        };
        if (guard.kind == GuardKind::NotZero)
            (m_unit->currentIndex() == 0 ? guard.runs : guard.days) = m_count->value();
        if (guard.kind == GuardKind::Output) {
            guard.rule = {m_pointer->text().trimmed(),
                          m_required->isChecked(),
                          m_notEmpty->isChecked(),
                          std::nullopt,
                          boundIn(m_min),
                          boundIn(m_max),
                          m_allowed->toPlainText().split('\n', Qt::SkipEmptyParts)};
            if (m_type->currentIndex() > 0)
                guard.rule.type = static_cast<domain::ValueType>(m_type->currentIndex() - 1);
        }
        if (guard.node.isEmpty())
            return m_notice->showMessage(Tone::Danger, tr("Choose a node."));
        if (!areNumbers)
            return m_notice->showMessage(Tone::Danger, tr("Write each end of the range as a number, such as 0.5."));
        m_save->setEnabled(false);
        m_session.run(
            tables::Lane::Network, this,
            [workflow = m_workflow, guard](store::Store& store, const std::stop_token& stop) {
                return engine::setGuard(store, workflow, guard, stop);
            },
            [this](const Result<>& done) {
                m_save->setEnabled(true);
                done ? accept() : m_notice->showMessage(Tone::Danger, done.error().message);
            });
    }

    tables::Session& m_session;
    engine::WorkflowId m_workflow;
    QFormLayout* m_form = new QFormLayout;
    QComboBox* m_node = new QComboBox;
    QComboBox* m_kind = new QComboBox;
    QComboBox* m_unit = new QComboBox;
    QSpinBox* m_count = new QSpinBox;
    QLineEdit* m_pointer = new QLineEdit;
    QCheckBox* m_required = new QCheckBox(tr("Required"));
    QCheckBox* m_notEmpty = new QCheckBox(tr("Not empty"));
    QComboBox* m_type = new QComboBox;
    QLineEdit* m_min = new QLineEdit;
    QLineEdit* m_max = new QLineEdit;
    QPlainTextEdit* m_allowed = new QPlainTextEdit;
    QLabel* m_hint = paragraphLabel({}, Look::Muted);
    Notice* m_notice = new Notice("guardRefusal");
    QPushButton* m_save = namedButton(tr("Set the guard"), "saveGuard", Look::Primary);
};

constexpr int usualRuns = 3;

} // namespace

GuardPanel::GuardPanel(tables::Session& session)
    : m_session(session), m_hiddenErrors(new QCheckBox(tr("Hidden errors open a case"))), m_list(new QListWidget),
      m_none(paragraphLabel(tr("No node is guarded. A guard opens a case when a node gives no items, or items that "
                               "break a rule."),
                            Look::Muted)),
      m_notice(new Notice("guardNotice")),
      m_toggle(addAction(tr("Turn cases for hidden errors on or off"), m_hiddenErrors, &QCheckBox::click)),
      m_add(addAction(tr("Add a guard…"), this, [this] { ask(nullptr); })),
      m_change(addAction(tr("Change the guard, or take the suggestion…"), this, [this] { ask(current()); })),
      m_remove(addAction(tr("Remove the guard"))), m_suggest(addAction(tr("Suggest guards from the latest runs")))
{
    m_hiddenErrors->setObjectName("hiddenErrors");
    m_hiddenErrors->setToolTip(tr("Errors that a node passes over, or sends to an error output that leads nowhere."));
    m_list->setObjectName("guardList");
    m_list->setAccessibleName(tr("Guards and suggestions"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setResizeMode(QListView::Adjust);
    // Qt wraps an item's text without regard to the padding at its sides.
    m_list->setStyleSheet("QListView { padding: 4px 6px; } QListView::item { padding: 6px 0; }");
    auto* buttons = new QGridLayout;
    buttons->addWidget(buttonFor(m_add, tr("Add…"), "addGuard"), 0, 0);
    buttons->addWidget(buttonFor(m_suggest, tr("Suggest"), "suggestGuards"), 0, 1);
    buttons->addWidget(buttonFor(m_change, tr("Open…"), "changeGuard"), 1, 0);
    buttons->addWidget(buttonFor(m_remove, tr("Remove"), "removeGuard"), 1, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    for (QWidget* widget : QWidgetList{m_hiddenErrors, m_none, m_list, m_notice})
        column->addWidget(widget, widget == m_list ? 1 : 0);
    column->addLayout(buttons);

    connect(m_hiddenErrors, &QCheckBox::clicked, this, [this](bool isOn) {
        run([isOn](store::Store& store, const engine::WorkflowId& workflow, const std::stop_token&) {
            const Guard off{GuardKind::IgnoreErrors};
            return isOn ? engine::dropGuard(store, workflow, off) : engine::setGuard(store, workflow, off);
        });
    });
    connect(m_remove, &QAction::triggered, this, [this] {
        run([guard = current()->guard](store::Store& store, const engine::WorkflowId& workflow,
                                       const std::stop_token&) { return engine::dropGuard(store, workflow, guard); });
    });
    connect(m_suggest, &QAction::triggered, this, [this] {
        m_notice->showMessage(Tone::Neutral, tr("Reading the latest runs…"));
        run(engine::sampleItemFlows, tr("The latest runs are read. A node that has stopped giving items is listed."));
    });
    connect(m_list, &QListWidget::currentRowChanged, this, &GuardPanel::showChoices);
    connect(m_list, &QListWidget::itemActivated, m_change, &QAction::trigger);
    connect(&session, &tables::Session::changed, this, &GuardPanel::load);
    present({});
}

GuardPanel::~GuardPanel()
{
    m_job.cancel();
    m_list->disconnect(this);
}

void GuardPanel::setWorkflow(const store::WorkflowRow& workflow)
{
    if (std::exchange(m_workflowKey, workflow.key) != workflow.key) {
        m_workflow = {workflow.instance, workflow.id};
        m_notice->clear();
        present({});
    }
    load();
}

void GuardPanel::showEvent(QShowEvent*)
{
    load();
}

void GuardPanel::load()
{
    m_job.cancel();
    if (!isVisible() || m_workflowKey == 0)
        return;
    m_job = m_session.run(
        tables::Lane::Quick, this,
        [key = m_workflowKey](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) { return engine::workflowGuards(db, key); });
        },
        [this](const Result<engine::WorkflowGuards>& found) {
            found ? present(*found) : m_notice->showMessage(Tone::Warning, found.error().message);
        });
}

void GuardPanel::present(const engine::WorkflowGuards& found)
{
    std::vector<Entry> entries;
    entries.reserve(found.suggestions.size() + found.guards.size());
    for (const domain::StoppedNode& stopped : found.suggestions) {
        entries.push_back({{GuardKind::NotZero, stopped.node, usualRuns},
                           true,
                           tr("Suggested: %1\nItems in %2 runs, none in the last %3")
                               .arg(isolated(stopped.node), QString::number(stopped.runsWithItems),
                                    QString::number(stopped.runsWithout))});
    }
    bool findsHiddenErrors = true;
    for (const store::GuardRow& row : found.guards) {
        if (row.guard.node.isEmpty())
            findsHiddenErrors = false;
        else
            entries.push_back({row.guard, false,
                               isolated(row.guard.node) + '\n' +
                                   isolated(shortened(domain::translated(row.guard.inWords()), 200)) +
                                   (row.streak.raisedBy != 0 ? tr("\n⚠ It gives none now") : QString())});
    }
    if (m_commands == 0)
        m_hiddenErrors->setChecked(findsHiddenErrors);
    if (entries != m_entries) {
        m_list->clear();
        m_entries = std::move(entries);
        for (const Entry& entry : m_entries) {
            auto* item = new QListWidgetItem(entry.text, m_list);
            item->setToolTip(plainToolTip(entry.text));
            // Centred, a last line in another font can be cut off.
            item->setTextAlignment(Qt::AlignLeft | Qt::AlignTop);
        }
    }
    m_none->setVisible(m_entries.empty());
    showChoices();
}

const GuardPanel::Entry* GuardPanel::current() const
{
    const int row = m_list->currentRow();
    return row >= 0 && row < std::ssize(m_entries) ? &m_entries[row] : nullptr;
}

void GuardPanel::showChoices()
{
    const bool mayChange = m_session.role() >= domain::Role::Operator && m_workflowKey != 0;
    m_hiddenErrors->setEnabled(mayChange);
    m_toggle->setEnabled(mayChange);
    m_add->setEnabled(mayChange);
    m_change->setEnabled(mayChange && current());
    m_remove->setEnabled(mayChange && current() && !current()->isSuggested);
    m_suggest->setEnabled(m_workflowKey != 0 && m_commands == 0);
}

void GuardPanel::ask(const Entry* entry)
{
    const Guard guard = entry ? entry->guard : Guard{.runs = usualRuns};
    (new GuardDialog(m_session, m_workflow, guard, entry && !entry->isSuggested, window()))->open();
}

void GuardPanel::run(const Command& command, const QString& doneText)
{
    ++m_commands;
    showChoices();
    m_session.run(
        doneText.isEmpty() ? tables::Lane::Command : tables::Lane::Network, this,
        [command, workflow = m_workflow](store::Store& store, const std::stop_token& stop) {
            return command(store, workflow, stop);
        },
        [this, doneText, key = m_workflowKey](const Result<>& done) {
            --m_commands;
            if (key == m_workflowKey || !done)
                m_notice->showMessage(done ? Tone::Neutral : Tone::Danger, done ? doneText : done.error().message);
            load();
        });
}

} // namespace belay::views
