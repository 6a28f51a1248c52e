#pragma once

#include "models/store/audit.h"
#include "models/tables/session.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDateEdit;
class QLineEdit;

namespace belay::views {

class AuditFilterBar : public QWidget {
    Q_OBJECT

public:
    explicit AuditFilterBar(tables::Session& session);

    store::AuditFilter filter() const;
    void clear();

signals:
    void changed();
    void tableRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void loadChoices();

    tables::Session& m_session;
    QLineEdit* m_search;
    QLineEdit* m_case;
    QComboBox* m_actor;
    QComboBox* m_action;
    QComboBox* m_period;
    QWidget* m_dates;
    QDateEdit* m_from;
    QDateEdit* m_to;
    QCheckBox* m_onlyPeople;
    bool m_isLoading = false;
};

} // namespace belay::views
