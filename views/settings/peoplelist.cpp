#include "views/settings/peoplelist.h"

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
      m_remove(namedButton(tr("Remove"), "removePerson")), m_notice(new Notice("peopleNotice"))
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
        m_role->addItem(domain::nameOf(role));
    m_role->setCurrentIndex(static_cast<int>(Role::Operator));

    auto* row = new QHBoxLayout(m_form);
    row->setContentsMargins({});
    row->setSpacing(8);
    for (QWidget* widget : QWidgetList{m_name, m_role, m_save, m_remove})
        row->addWidget(widget, widget == m_name);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    for (QWidget* widget : QWidgetList{m_standing, m_list, m_form, m_notice})
        column->addWidget(widget);
    m_list->hide();

    m_form->addAction(tr("Give a person a role"), m_name, qOverload<>(&QWidget::setFocus));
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

void PeopleList::present(const std::vector<store::Person>& people)
{
    m_standing->setText(
        people.empty()
            ? tr("Nobody is registered, so everyone who can open the database is an admin. "
                 "Registering the first person also registers you, as an admin.")
            : tr("Your role is %1. Whoever is not registered is a viewer.").arg(domain::nameOf(m_session.role())));
    if (std::exchange(m_people, people) != people) {
        const int rowHeight = fontMetrics().height() + 12;
        m_list->ensurePolished();
        m_list->clear();
        for (const store::Person& person : people) {
            auto* item = new QTreeWidgetItem(m_list, {person.name, domain::nameOf(person.role), rightsOf(person.role)});
            item->setSizeHint(0, {0, rowHeight});
        }
        m_list->setFixedHeight(std::min(m_list->topLevelItemCount(), maxRowsShown) * rowHeight +
                               2 * m_list->frameWidth());
        m_list->setVisible(!people.empty());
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
