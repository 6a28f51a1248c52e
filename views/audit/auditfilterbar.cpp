#include "views/audit/auditfilterbar.h"

#include "models/domain/language.h"
#include "models/tables/auditmodel.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDateEdit>
#include <QLineEdit>

namespace belay::views {
namespace {

constexpr qint64 hour = 3'600'000;
constexpr qint64 betweenDates = -1;

void name(QWidget* widget, const QString& objectName, const QString& accessibleName)
{
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
}

/// The log only grows, so choices are only ever added.
void addChoices(QComboBox* box, const QStringList& values)
{
    const QSignalBlocker quiet(box);
    for (int i = 0; i < values.size(); ++i) {
        if (box->findData(values[i]) < 0)
            box->insertItem(i + 1, values[i], values[i]);
    }
}

} // namespace

AuditFilterBar::AuditFilterBar(tables::Session& session)
    : m_session(session), m_search(new QLineEdit), m_case(new QLineEdit), m_actor(new QComboBox),
      m_action(new QComboBox), m_period(new QComboBox), m_dates(new QWidget),
      m_from(new QDateEdit(QDate::currentDate().addDays(-7))), m_to(new QDateEdit(QDate::currentDate())),
      m_onlyPeople(new QCheckBox(tr("People only")))
{
    name(m_search, "auditSearch", tr("Search the log"));
    name(m_case, "auditCase", tr("Case"));
    name(m_actor, "auditActor", tr("Actor"));
    name(m_action, "auditAction", tr("Action"));
    name(m_period, "auditPeriod", tr("Time"));
    name(m_from, "auditFrom", tr("First day"));
    name(m_to, "auditTo", tr("Last day"));
    m_onlyPeople->setObjectName("auditPeople");
    m_search->setPlaceholderText(tr("Search reasons, names, changes…"));
    m_case->setPlaceholderText(tr("Case"));
    m_case->setFixedWidth(130);
    m_actor->addItem(tr("Any actor"));
    m_action->addItem(tr("Any action"));
    m_period->addItem(tr("Any time"), 0);
    m_period->addItem(tr("Last hour"), hour);
    m_period->addItem(tr("Last 24 hours"), 24 * hour);
    m_period->addItem(tr("Last 7 days"), 7 * 24 * hour);
    m_period->addItem(tr("Last 30 days"), 30 * (24 * hour));
    m_period->addItem(tr("Between dates"), betweenDates);
    m_actor->setFixedWidth(130);
    m_action->setFixedWidth(160);
    setFocusProxy(m_search);

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    for (QWidget* widget : QWidgetList{m_search, m_case, m_actor, m_action, m_period, m_onlyPeople})
        row->addWidget(widget, widget == m_search);
    auto* dates = new QHBoxLayout(m_dates);
    dates->setContentsMargins({});
    for (QWidget* widget :
         QWidgetList{plainLabel(tr("From"), Look::Muted), m_from, plainLabel(tr("to"), Look::Muted), m_to})
        dates->addWidget(widget);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(m_dates, 0, Qt::AlignRight);
    m_dates->hide();

    connect(m_period, &QComboBox::currentIndexChanged, this,
            [this] { m_dates->setVisible(m_period->currentData() == betweenDates); });
    for (QLineEdit* field : {m_search, m_case}) {
        field->setClearButtonEnabled(true);
        connect(field, &QLineEdit::textChanged, this, &AuditFilterBar::changed);
        connect(field, &QLineEdit::returnPressed, this, &AuditFilterBar::tableRequested);
        field->QWidget::addAction({}, Qt::Key_Down, this, &AuditFilterBar::tableRequested)
            ->setShortcutContext(Qt::WidgetShortcut);
    }
    for (QComboBox* box : {m_actor, m_action, m_period})
        connect(box, &QComboBox::currentIndexChanged, this, &AuditFilterBar::changed);
    for (QDateEdit* date : {m_from, m_to}) {
        date->setCalendarPopup(true);
        date->setDisplayFormat("yyyy-MM-dd");
        connect(date, &QDateEdit::dateChanged, this, &AuditFilterBar::changed);
    }
    connect(m_onlyPeople, &QCheckBox::toggled, this, &AuditFilterBar::changed);
    connect(&session, &tables::Session::changed, this, &AuditFilterBar::loadChoices);

    auto* find = new QAction(this);
    find->setShortcuts({Qt::Key_Slash, QKeySequence::Find});
    connect(find, &QAction::triggered, m_search, qOverload<>(&QWidget::setFocus));
    addAction(find);
}

store::AuditFilter AuditFilterBar::filter() const
{
    store::AuditFilter chosen{.actor = m_actor->currentData().toString(),
                              .action = m_action->currentData().toString(),
                              .caseNames = tables::caseNamesFor(m_case->text(), m_session.instances()),
                              .search = m_search->text().trimmed(),
                              .onlyPeople = m_onlyPeople->isChecked()};
    if (const qint64 span = m_period->currentData().toLongLong(); span == betweenDates) {
        chosen.since = m_from->date().startOfDay().toMSecsSinceEpoch();
        chosen.until = m_to->date().addDays(1).startOfDay().toMSecsSinceEpoch();
    } else if (span > 0) {
        chosen.since = currentTime() - span;
    }
    return chosen;
}

void AuditFilterBar::clear()
{
    m_search->clear();
    m_case->clear();
    for (QComboBox* box : {m_actor, m_action, m_period})
        box->setCurrentIndex(0);
    m_onlyPeople->setChecked(false);
}

void AuditFilterBar::showEvent(QShowEvent*)
{
    loadChoices();
}

void AuditFilterBar::loadChoices()
{
    if (!isVisible() || std::exchange(m_isLoading, true))
        return;
    using Choices = std::pair<QStringList, QStringList>;
    m_session.run(
        tables::Lane::Heavy, this,
        [](store::Store& store, const std::stop_token&) {
            return store.read([](store::Db& db) { return Choices(store::auditActors(db), store::auditActions(db)); });
        },
        [this](const Result<Choices>& choices) {
            m_isLoading = false;
            // The table reports a database that cannot be read.
            if (!choices)
                return;
            addChoices(m_actor, choices->first);
            addChoices(m_action, choices->second);
            for (int row = 1; row < m_action->count(); ++row)
                m_action->setItemText(row, domain::translated(m_action->itemData(row).toString()));
        });
}

} // namespace belay::views
