#pragma once

#include "models/tables/session.h"

#include <QMap>
#include <QWidget>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace belay::views {

class InstanceCard;

/// The connected instances, each with how it stands, and a way to add one.
class InstanceList : public QWidget {
    Q_OBJECT

public:
    explicit InstanceList(tables::Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void openForm(const std::optional<store::InstanceSettings>& saved);

    tables::Session& m_session;
    QVBoxLayout* m_column;
    QLabel* m_none;
    QPushButton* m_add;
    QMap<qint64, InstanceCard*> m_cards;
};

} // namespace belay::views
