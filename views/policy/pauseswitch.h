#pragma once

#include "models/tables/reloader.h"

#include <QAction>

class QPushButton;

namespace belay::views {

/// Pauses all automatic action, or resumes it, after asking why. It follows what anyone else does too.
class PauseSwitch : public QAction {
    Q_OBJECT

public:
    PauseSwitch(tables::Session& session, QWidget* window);

    /// Says what the switch would do.
    QPushButton* newButton();
    /// Shows only during a pause, and says who paused.
    QPushButton* newSign();

private:
    void take(const Result<QString>& person);
    void ask(const QString& reason, const QString& refusal);

    tables::Session& m_session;
    QWidget* m_window;
    QString m_pausedBy;
    tables::Reloader m_reader;
};

} // namespace belay::views
