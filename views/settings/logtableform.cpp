#include "views/settings/logtableform.h"

#include "models/domain/language.h"
#include "models/engine/logs/logcommands.h"
#include "views/common/instancechoice.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/words.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace belay::views {
namespace {

QLineEdit* logField(const char* objectName, const QString& title)
{
    auto* field = new QLineEdit;
    field->setObjectName(objectName);
    field->setAccessibleName(title);
    field->setToolTip(title);
    return field;
}

} // namespace

LogTableForm::LogTableForm(tables::Session& session)
    : m_session(session), m_instance(new QComboBox), m_location(logField("logLocation", tr("Where the table is"))),
      m_table(logField("logTable", tr("The table's name"))),
      m_zone(logField("logZone", tr("The time zone of created_at"))),
      m_connect(namedButton(tr("Connect"), "connectLogTable")),
      m_disconnect(namedButton(tr("Disconnect"), "disconnectLogTable")), m_standing(paragraphLabel({}, Look::Muted)),
      m_notice(new Notice("logTableNotice")),
      m_reloader(
          session, tables::Lane::Quick, this,
          [](store::Store& store, const std::stop_token&) { return store.read(store::logTables); },
          [this](const Result<std::vector<store::LogTable>>& tables) {
              m_tables = tables.value_or(m_tables);
              showStanding();
          })
{
    m_instance->setAccessibleName(tr("Instance"));
    m_instance->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_standing->setObjectName("logTableStanding");
    auto* where = new QHBoxLayout;
    where->addWidget(m_instance);
    where->addWidget(m_location, 1);
    auto* how = new QHBoxLayout;
    for (QWidget* widget : QWidgetList{plainLabel(tr("Table"), Look::Muted), m_table,
                                       plainLabel(tr("Time zone"), Look::Muted), m_zone, m_connect, m_disconnect})
        how->addWidget(widget);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addLayout(where);
    column->addLayout(how);
    column->addWidget(m_standing);
    column->addWidget(m_notice);

    addAction(tr("Connect a log table"), m_location, qOverload<>(&QWidget::setFocus));
    for (QLineEdit* field : {m_location, m_table, m_zone})
        connect(field, &QLineEdit::returnPressed, m_connect, &QPushButton::click);
    connect(m_instance, &QComboBox::currentIndexChanged, this, &LogTableForm::showStanding);
    connect(m_connect, &QPushButton::clicked, this, [this] { submit(true); });
    connect(m_disconnect, &QPushButton::clicked, this, [this] { submit(false); });
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
    connect(&session, &tables::Session::instancesChanged, this, &LogTableForm::listInstances);
    connect(&session, &tables::Session::changed, this, &LogTableForm::listInstances);
}

void LogTableForm::showEvent(QShowEvent*)
{
    listInstances();
}

void LogTableForm::listInstances()
{
    if (!isVisible())
        return;
    followInstances(m_instance, m_session.instances());
    m_instance->setVisible(m_instance->count() > 0);
    m_reloader.load();
}

const store::LogTable* LogTableForm::chosenTable() const
{
    const auto found = std::ranges::find(m_tables, m_instance->currentData().toLongLong(), &store::LogTable::instance);
    return found == m_tables.end() ? nullptr : &*found;
}

void LogTableForm::showStanding()
{
    const store::LogTable* table = chosenTable();
    m_location->setPlaceholderText(table ? table->location : tr("postgresql://role@host/database, or a SQLite file"));
    m_table->setPlaceholderText(table ? table->table : engine::usualLogTable);
    m_zone->setPlaceholderText(table ? table->zone : tr("By default the database's"));
    m_connect->setText(table ? tr("Change") : tr("Connect"));
    m_disconnect->setVisible(table != nullptr);
    const bool mayChange = m_session.role() == domain::Role::Admin && m_instance->count() > 0;
    for (QWidget* widget : QWidgetList{m_location, m_table, m_zone, m_connect, m_disconnect})
        widget->setEnabled(mayChange);

    m_standing->setVisible(table != nullptr);
    if (!table)
        return;
    const QString rows = countText(table->rowsRead, tr("row"), tr("rows"));
    m_standing->setText(!table->error.isEmpty()
                            ? tr("%1 taken. It cannot be read now. %2").arg(rows, domain::translated(table->error))
                        : table->readAt == 0 ? tr("Reading: %1 so far.").arg(rows)
                                             : tr("%1 taken, last read %2.").arg(rows, agoText(table->readAt)));
}

void LogTableForm::submit(bool connects)
{
    const engine::LogTableDraft draft{.instance = m_instance->currentData().toLongLong(),
                                      .location = m_location->text(),
                                      .table = m_table->text(),
                                      .zone = m_zone->text()};
    m_notice->showMessage(Tone::Neutral, connects ? tr("Trying the table…") : QString());
    m_session.run(
        tables::Lane::Network, this,
        [draft, connects](store::Store& store, const std::stop_token&) {
            return connects ? engine::connectLogTable(store, draft).map([](const store::LogTable&) {})
                            : engine::disconnectLogTable(store, draft.instance);
        },
        [this](const Result<>& done) {
            m_notice->showMessage(Tone::Danger, done ? QString() : done.error().message, tr("Dismiss"));
            for (QLineEdit* field : done ? QList{m_location, m_table, m_zone} : QList<QLineEdit*>())
                field->clear();
            m_reloader.load();
        });
}

} // namespace belay::views
