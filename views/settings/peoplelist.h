#pragma once

#include "models/store/grants.h"
#include "models/store/people.h"
#include "models/tables/session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace belay::views {

class Notice;

/// The registered people with their roles, and for an admin a way to change them.
class PeopleList : public QWidget {
    Q_OBJECT

public:
    explicit PeopleList(tables::Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void load();
    void present(const std::vector<store::Person>& people);
    void loadRights();
    void presentRights(const store::TeamStatus& team);
    void enforce();
    void updateButtons();
    /// Without a role, it removes the person whose name is typed.
    void save(std::optional<domain::Role> role);

    tables::Session& m_session;
    std::vector<store::Person> m_people;
    QLabel* m_standing;
    QTreeWidget* m_list;
    QWidget* m_form;
    QLineEdit* m_name;
    QComboBox* m_role;
    QPushButton* m_save;
    QPushButton* m_remove;
    Notice* m_notice;
    QLabel* m_rights;
    QPushButton* m_enforce;
};

} // namespace belay::views
