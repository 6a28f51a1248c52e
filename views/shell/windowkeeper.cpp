#include "views/shell/windowkeeper.h"

#include "views/shell/desktopalerts.h"
#include "views/shell/linkdoor.h"

namespace belay::views {

struct WindowKeeper::Parts {
    explicit Parts(tables::Session& session) : window(session), alerts(session, &window), door(session.location()) {}

    MainWindow window;
    DesktopAlerts alerts;
    LinkDoor door;
};

WindowKeeper::WindowKeeper(const QString& location)
{
    open(location);
}

WindowKeeper::~WindowKeeper() = default;

MainWindow& WindowKeeper::window() const
{
    return m_parts->window;
}

void WindowKeeper::open(const QString& location)
{
    QByteArray geometry;
    if (m_parts) {
        geometry = window().saveGeometry();
        // To destroy the last window while it shows would end the program.
        window().hide();
        m_parts.reset();
        m_sessions.back()->close();
    }
    tables::Session& session = *m_sessions.emplace_back(std::make_unique<tables::Session>(location));
    session.startEngine();
    m_parts = std::make_unique<Parts>(session);

    MainWindow* shown = &window();
    const auto bringUp = [shown](const QString& caseName) {
        if (!caseName.isEmpty())
            shown->openCase(caseName);
        shown->setWindowState(shown->windowState() & ~Qt::WindowMinimized);
        shown->raise();
        shown->activateWindow();
    };
    connect(&m_parts->alerts, &DesktopAlerts::clicked, shown, bringUp);
    connect(&m_parts->door, &LinkDoor::caseRequested, shown, bringUp);
    // Later, since it destroys the window that asks.
    connect(shown, &MainWindow::databaseChosen, this, &WindowKeeper::open, Qt::QueuedConnection);
    if (!geometry.isEmpty())
        shown->restoreGeometry(geometry);
    shown->show();
}

} // namespace belay::views
