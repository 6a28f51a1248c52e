#pragma once

#include "models/tables/session.h"

#include <QWidget>

class QActionGroup;
class QStackedLayout;

namespace belay::views {

class ConnectForm;
class EmptyState;
class PauseSwitch;
class QueueScreen;
class Rail;

/// The rail, the screen that it leads to, and the status bar.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    /// `session` must outlive it.
    explicit MainWindow(tables::Session& session);

    /// Such as "prod/1234".
    void openCase(const QString& name);

signals:
    /// It has been tested and remembered. This window stays with its session.
    void databaseChosen(const QString& location);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    struct Screen {
        QAction* action;
        /// Called when the screen is first shown.
        std::function<QWidget*()> create;
        QWidget* widget = nullptr;
    };

    void addScreens();
    void addScreen(const QString& name, const QString& title, std::function<QWidget*()> create);
    QAction* addCommands();
    void chooseDatabase();
    void countApprovals();
    void showPage();
    QWidget* pageToShow();
    void offerToConnect();
    void closeConnectForm();

    tables::Session& m_session;
    QueueScreen* m_queue;
    Rail* m_rail;
    QStackedLayout* m_pages;
    QActionGroup* m_screenActions;
    PauseSwitch* m_pause;
    std::vector<Screen> m_screens;
    tables::Job m_counting;
    EmptyState* m_problem = nullptr;
    /// Stands in for the queue while there is no instance.
    ConnectForm* m_connectForm = nullptr;
    bool m_hasOfferedToConnect = false;
};

} // namespace belay::views
