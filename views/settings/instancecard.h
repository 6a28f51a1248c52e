#pragma once

#include "models/tables/session.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace belay::views {

class Notice;

class InstanceCard : public QFrame {
    Q_OBJECT

public:
    explicit InstanceCard(tables::Session& session);
    ~InstanceCard() override;

    void setInstance(const store::Instance& instance);

signals:
    void editRequested(const belay::store::InstanceSettings& saved);

private:
    void test();
    void confirmRemoval();
    void remove();

    tables::Session& m_session;
    store::InstanceSettings m_settings;
    QLabel* m_name;
    QLabel* m_state;
    QLabel* m_url;
    QLabel* m_secrets;
    QLabel* m_problem;
    QPushButton* m_edit;
    QPushButton* m_remove;
    Notice* m_notice;
    QAction* m_ownKeyAction = nullptr;
    tables::Job m_testJob;
};

} // namespace belay::views
