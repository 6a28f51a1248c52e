#pragma once

#include "models/engine/databasechoice.h"

#include <QDialog>
#include <QFutureWatcher>

class QLineEdit;
class QPushButton;

namespace belay::views {

class Notice;

/// Asks for another database, tests it and remembers it. It needs no session, whose database may be out of reach.
class DatabaseDialog : public QDialog {
    Q_OBJECT

public:
    DatabaseDialog(const QString& current, QWidget* parent);

    /// Not while the choice is being made, which cannot be taken back.
    void reject() override;

signals:
    void chosen(const QString& location);

private:
    using Outcome = Result<engine::DatabaseReport>;

    void showFields();
    void start(bool uses);
    void conclude();

    QLineEdit* m_location;
    QLineEdit* m_password;
    QLineEdit* m_caFile;
    QPushButton* m_browse;
    Notice* m_notice;
    QPushButton* m_test;
    QPushButton* m_use;
    bool m_isBusy = false;
    bool m_isUsing = false;
    QFutureWatcher<Outcome> m_work;
};

} // namespace belay::views
