#include "views/prices/limitsdialog.h"

#include "models/domain/language.h"
#include "models/engine/costs/limits.h"
#include "models/store/workflows.h"
#include "models/tables/reloader.h"
#include "views/prices/dialogparts.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QLineEdit>
#include <QTableWidget>

namespace belay::views {
namespace {

using namespace dialogparts;
using store::LimitKind;

class LimitsDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(LimitsDialog)

public:
    LimitsDialog(tables::Session& session, QWidget* parent)
        : QDialog(parent), m_session(session), m_table(new QTableWidget(0, 4)), m_kind(new QComboBox),
          m_scope(new QComboBox), m_value(new QLineEdit), m_notice(new Notice("limitNotice")),
          m_loader(
              session, tables::Lane::Heavy, this,
              [](store::Store& store, const std::stop_token&) {
                  return store.read([](store::Db& db) { return Loaded{engine::limitRows(db), store::workflows(db)}; });
              },
              [this](const Result<Loaded>& loaded) { present(loaded); })
    {
        QVBoxLayout* column =
            begin(this, "limitsDialog", tr("Limits"),
                  tr("Passing a limit opens one case; it does not stop n8n. A new limit looks only at runs from now "
                     "on. Changing them takes an admin."));
        m_table->setHorizontalHeaderLabels({tr("Kind"), tr("For"), tr("Limit"), tr("Spent so far")});
        m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        showRows(m_table, "limitTable", tr("Limits"), 1);
        m_table->setColumnWidth(0, 210);
        m_table->setColumnWidth(3, 150);
        m_kind->setObjectName("limitKind");
        m_kind->setAccessibleName(tr("Kind of limit"));
        m_kind->addItems({tr("Cost of a run"), tr("Cost of a day"), tr("Cost of a month"), tr("Calls of one tool")});
        m_scope->setObjectName("limitScope");
        m_scope->setAccessibleName(tr("What it is for"));
        m_scope->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_value->setObjectName("limitValue");
        m_value->setAccessibleName(tr("The limit"));
        m_value->setFixedWidth(140);

        auto* form = new QHBoxLayout;
        auto* foot = new QHBoxLayout;
        column->addWidget(m_table, 1);
        column->addLayout(form);
        column->addWidget(m_notice);
        column->addLayout(foot);
        form->addWidget(m_kind);
        form->addWidget(m_scope, 1);
        form->addWidget(m_value);
        m_set = addButton(
            form, tr("&Set"), "setLimit", [this] { change(m_value->text()); }, Look::Primary);
        m_remove = addButton(form, tr("&Remove"), "removeLimit", [this] { change({}); });
        foot->addStretch();
        addButton(foot, tr("Close"), "closeButton", [this] { accept(); });

        connect(m_table, &QTableWidget::itemSelectionChanged, this, [this] { takeSelection(); });
        for (QComboBox* choice : {m_kind, m_scope})
            connect(choice, &QComboBox::currentIndexChanged, this, [this] { showChoice(); });
        m_kind->setCurrentIndex(static_cast<int>(LimitKind::Month));
        m_value->setFocus();
        resize(780, 460);
        m_loader.load();
    }

private:
    struct Loaded {
        std::vector<engine::LimitRow> limits;
        std::vector<store::WorkflowRow> workflows;
    };

    LimitKind kind() const { return static_cast<LimitKind>(m_kind->currentIndex()); }

    /// The place of an instance and workflow among the choices, to which it is added if need be.
    int scopeOf(const QString& instance, const QString& id = {}, const QString& name = {})
    {
        const QStringList scope = {instance, id};
        if (m_scope->findData(scope) < 0) {
            const QString text = instance.isEmpty() ? tr("All instances")
                                 : id.isEmpty()
                                     ? tr("All of %1").arg(instance)
                                     : instance + " / " + isolated(shortened(name.isEmpty() ? id : name, 80));
            m_scope->addItem(text, scope);
        }
        return m_scope->findData(scope);
    }

    int scopeOf(const store::Limit& limit) { return scopeOf(limit.instanceName, limit.workflowId, limit.workflowName); }

    void present(const Result<Loaded>& loaded)
    {
        if (!loaded)
            return m_notice->showMessage(Tone::Danger, loaded.error().message);
        if (m_scope->count() == 0) {
            scopeOf(QString());
            for (const store::Instance& instance : m_session.instances())
                scopeOf(instance.settings.name);
            for (const store::WorkflowRow& workflow : loaded->workflows)
                scopeOf(workflow.instance, workflow.id, workflow.name);
        }
        const QSignalBlocker blocker(m_table);
        m_limits = loaded->limits;
        m_table->setRowCount(static_cast<int>(m_limits.size()));
        for (int row = 0; row < m_table->rowCount(); ++row) {
            const auto& [limit, spent] = m_limits[row];
            const QString spentText = !spent ? QString()
                                      : spent->cost > limit.amount
                                          ? tr("%1, over").arg(domain::translated(spent->costText()))
                                          : domain::translated(spent->costText());
            const QStringList cells = {m_kind->itemText(static_cast<int>(limit.kind)),
                                       m_scope->itemText(scopeOf(limit)), domain::translated(engine::valueText(limit)),
                                       spentText};
            for (int place = 0; place < cells.size(); ++place)
                m_table->setItem(row, place, new QTableWidgetItem(cells[place]));
        }
        showChoice();
    }

    void takeSelection()
    {
        const QModelIndexList rows = m_table->selectionModel()->selectedRows();
        if (rows.isEmpty())
            return;
        const store::Limit limit = m_limits[rows.first().row()].limit;
        m_kind->setCurrentIndex(static_cast<int>(limit.kind));
        m_scope->setCurrentIndex(scopeOf(limit));
    }

    /// Fills the form with the limit that its choices name.
    void showChoice()
    {
        const auto found = std::ranges::find_if(m_limits, [this](const engine::LimitRow& row) {
            return row.limit.kind == kind() &&
                   m_scope->currentData() == QStringList{row.limit.instanceName, row.limit.workflowId};
        });
        const bool isSet = found != m_limits.end();
        const bool countsCalls = kind() == LimitKind::ToolCalls;
        const bool mayChange = m_session.role() == domain::Role::Admin && m_scope->count() > 0;
        m_value->setPlaceholderText(countsCalls ? tr("Calls, or off") : tr("US dollars"));
        m_value->setText(!isSet        ? QString()
                         : countsCalls ? engine::valueText(found->limit).section(' ', 0, 0)
                                       : found->limit.amount.exact());
        m_set->setEnabled(mayChange);
        m_remove->setEnabled(mayChange && isSet);
        const QSignalBlocker blocker(m_table);
        isSet ? m_table->selectRow(static_cast<int>(found - m_limits.begin())) : m_table->clearSelection();
    }

    void change(const std::optional<QString>& typed)
    {
        const QStringList scope = m_scope->currentData().toStringList();
        m_session.run(
            tables::Lane::Command, this,
            [kind = kind(), scope, typed](store::Store& store, const std::stop_token&) {
                return engine::changeLimit(store, kind, {scope.value(0), scope.value(1)}, typed);
            },
            [this](const Result<>& changed) {
                m_notice->showMessage(Tone::Danger, changed ? QString() : changed.error().message);
                if (changed)
                    m_loader.load();
            });
    }

    tables::Session& m_session;
    std::vector<engine::LimitRow> m_limits;
    QTableWidget* m_table;
    QComboBox* m_kind;
    QComboBox* m_scope;
    QLineEdit* m_value;
    Notice* m_notice;
    QPushButton* m_set = nullptr;
    QPushButton* m_remove = nullptr;
    tables::Reloader m_loader;
};

} // namespace

void showLimits(tables::Session& session, QWidget* parent)
{
    (new LimitsDialog(session, parent))->open();
}

} // namespace belay::views
