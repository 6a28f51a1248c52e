#include "views/settings/peoplelist.h"

#include "models/domain/language.h"
#include "models/engine/peoplecommands.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace belay::views {
namespace {

using domain::Role;

constexpr int maxRowsShown = 8;

QString rightsOf(Role role)
{
    return QStringList{PeopleList::tr("reads and exports"),
                       PeopleList::tr("runs the engine for a team, and decides nothing"),
                       PeopleList::tr("works on cases, reveals, and raises tiers"),
                       PeopleList::tr("approves, and does all that an operator does"),
                       PeopleList::tr("does everything, such as lowering tiers and changing settings")}
        .value(static_cast<int>(role));
}

} // namespace

PeopleList::PeopleList(tables::Session& session)
    : m_session(session), m_standing(paragraphLabel({}, Look::Muted)), m_list(new QTreeWidget), m_form(new QWidget),
      m_name(new QLineEdit), m_role(new QComboBox), m_save(namedButton(tr("Set the role"), "savePerson")),
      m_remove(namedButton(tr("Remove"), "removePerson")), m_notice(new Notice("peopleNotice")),
      m_rights(paragraphLabel({}, Look::Muted)),
      m_enforce(namedButton(tr("Have PostgreSQL enforce the roles"), "enforceRoles"))
{
    m_standing->setObjectName("ownRole");
    m_list->setObjectName("peopleList");
    m_list->setAccessibleName(tr("People and their roles"));
    m_list->setColumnCount(3);
    m_list->setColumnWidth(0, 260);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setStyleSheet("QTreeView { padding: 4px; }");
    m_name->setObjectName("personName");
    m_name->setAccessibleName(tr("Account or login role"));
    m_name->setPlaceholderText(tr("Their account, or on PostgreSQL their login role"));
    m_role->setObjectName("personRole");
    m_role->setAccessibleName(tr("Role"));
    for (const Role role : domain::allOf<Role>())
        m_role->addItem(domain::translated(domain::nameOf(role)));
    m_role->setCurrentIndex(static_cast<int>(Role::Operator));

    auto* row = new QHBoxLayout(m_form);
    row->setContentsMargins({});
    row->setSpacing(8);
    for (QWidget* widget : QWidgetList{m_name, m_role, m_save, m_remove})
        row->addWidget(widget, widget == m_name);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    for (QWidget* widget : QWidgetList{m_standing, m_list, m_form, m_rights, m_enforce, m_notice})
        column->addWidget(widget);
    column->setAlignment(m_enforce, Qt::AlignLeft);
    m_rights->setObjectName("teamRights");
    for (QWidget* widget : QWidgetList{m_list, m_rights, m_enforce})
        widget->hide();

    m_form->addAction(tr("Give a person a role"), m_name, qOverload<>(&QWidget::setFocus));
    m_enforce->addAction(m_enforce->text(), m_enforce, &QPushButton::click)->setVisible(false);
    connect(m_enforce, &QPushButton::clicked, this, &PeopleList::enforce);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const QList<QTreeWidgetItem*> items = m_list->selectedItems(); !items.isEmpty()) {
            m_name->setText(items.front()->text(0));
            m_role->setCurrentText(items.front()->text(1));
        }
    });
    connect(m_name, &QLineEdit::textChanged, this, &PeopleList::updateButtons);
    connect(m_name, &QLineEdit::returnPressed, m_save, &QPushButton::click);
    connect(m_save, &QPushButton::clicked, this, [this] { save(static_cast<Role>(m_role->currentIndex())); });
    connect(m_remove, &QPushButton::clicked, this, [this] { save(std::nullopt); });
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
    connect(&session, &tables::Session::changed, this, &PeopleList::load);
    updateButtons();
}

void PeopleList::showEvent(QShowEvent*)
{
    load();
    loadRights();
}

void PeopleList::load()
{
    if (!isVisible())
        return;
    m_session.run(
        tables::Lane::Quick, this,
        [](store::Store& store, const std::stop_token&) { return store.read(store::people); },
        [this](const Result<std::vector<store::Person>>& people) {
            people ? present(*people) : m_notice->showMessage(Tone::Danger, people.error().message, tr("Dismiss"));
        });
}

void PeopleList::loadRights()
{
    m_session.run(
        tables::Lane::Quick, this,
        [](store::Store& store, const std::stop_token&) { return store.read(store::teamStatus); },
        [this](const Result<store::TeamStatus>& team) { presentRights(team.value_or(store::TeamStatus())); });
}

void PeopleList::presentRights(const store::TeamStatus& team)
{
    const QString standing =
        team.isEnforced
            ? tr("PostgreSQL enforces these roles, and lets in nobody else. It does not bind its owner, %1.")
            : tr("These roles bind only those who go through Belay. The database's owner, %1, can have PostgreSQL "
                 "enforce them. That replaces grants made by hand, and leaves the engine's work to a watcher.");
    m_rights->setText((QStringList(standing.arg(team.owner)) + team.flaws).join('\n'));
    m_rights->setVisible(!team.owner.isEmpty());
    const bool isOffered = team.isOwn && (!team.isEnforced || !team.flaws.isEmpty());
    m_enforce->setVisible(isOffered);
    m_enforce->actions().front()->setVisible(isOffered);
}

void PeopleList::enforce()
{
    m_session.run(
        tables::Lane::Command, this,
        [](store::Store& store, const std::stop_token&) { return engine::initTeam(store); },
        [this](const Result<>& done) {
            m_notice->showMessage(Tone::Danger, done ? QString() : done.error().message, tr("Dismiss"));
            loadRights();
        });
}

void PeopleList::present(const std::vector<store::Person>& people)
{
    m_standing->setText(people.empty() ? tr("Nobody is registered, so everyone who can open the database is an admin. "
                                            "Registering the first person also registers you, as an admin.")
                                       : tr("Your role is %1. Whoever is not registered can at most read.")
                                             .arg(domain::translated(domain::nameOf(m_session.role()))));
    if (std::exchange(m_people, people) != people) {
        const int rowHeight = fontMetrics().height() + 12;
        m_list->ensurePolished();
        m_list->clear();
        for (const store::Person& person : people) {
            auto* item = new QTreeWidgetItem(
                m_list, {person.name, domain::translated(domain::nameOf(person.role)), rightsOf(person.role)});
            item->setSizeHint(0, {0, rowHeight});
        }
        m_list->setFixedHeight(std::min(m_list->topLevelItemCount(), maxRowsShown) * rowHeight +
                               2 * m_list->frameWidth());
        m_list->setVisible(!people.empty());
        loadRights();
    }
    updateButtons();
}

void PeopleList::updateButtons()
{
    const QString name = m_name->text().trimmed();
    m_form->setVisible(m_session.role() == Role::Admin);
    m_save->setEnabled(!name.isEmpty());
    m_remove->setEnabled(std::ranges::count(m_people, name, &store::Person::name) > 0);
}

void PeopleList::save(std::optional<Role> role)
{
    m_session.run(
        tables::Lane::Command, this,
        [name = m_name->text(), role](store::Store& store, const std::stop_token&) {
            return role ? engine::setRole(store, name, *role) : engine::removePerson(store, name);
        },
        [this](const Result<>& done) {
            m_notice->showMessage(Tone::Danger, done ? QString() : done.error().message, tr("Dismiss"));
            if (done)
                m_name->clear();
        });
}

} // namespace belay::views
