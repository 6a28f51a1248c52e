#include "models/domain/alerts/alerting.h"
#include "views/shell/desktopalerts.h"
#include "views/shell/linkdoor.h"
#include "views/shell/mainwindow.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QCommandLineParser>

#include <cstdio>

int main(int argc, char* argv[])
{
    using namespace belay;

    QCoreApplication::setOrganizationName("belay");
    QCoreApplication::setApplicationName("belay");
    QCoreApplication::setApplicationVersion(BELAY_VERSION);
    QCommandLineParser parser;
    std::optional<domain::RunId> linked;
    {
        // Help, wrong usage and handing a link on need no display.
        const QCoreApplication console(argc, argv);
        parser.setApplicationDescription("Operations console for n8n.");
        parser.addHelpOption();
        parser.addVersionOption();
        parser.addOption({"db", "A SQLite file or a postgresql:// address. BELAY_DB sets the default.", "LOCATION",
                          store::defaultLocation()});
        parser.addPositionalArgument("link", "A case to open, such as belay://case/prod/1234.", "[LINK]");
        // So that a link which some launcher has split at its spaces brings no option with it.
        parser.setOptionsAfterPositionalArgumentsMode(QCommandLineParser::ParseAsPositionalArguments);
        const bool isParsed = parser.parse(QCoreApplication::arguments());
        const QStringList links = parser.positionalArguments();
        linked = domain::caseInLink(links.value(0));
        if (!isParsed || links.size() != (linked ? 1 : 0) || parser.value("db").isEmpty()) {
            std::fputs("Usage: belay [--db LOCATION] [belay://case/INSTANCE/EXECUTION]\n", stderr);
            return 2;
        }
        parser.process(console);
        if (linked && views::LinkDoor::handOver(*linked, parser.value("db"), !parser.isSet("db")))
            return 0;
    }

    const QApplication application(argc, argv);
    QGuiApplication::setDesktopFileName("belay");
    tables::Session session(parser.value("db"));
    session.startEngine();
    views::installTheme();
    views::MainWindow window(session);
    const auto bringUp = [&window](const QString& caseName) {
        if (!caseName.isEmpty())
            window.openCase(caseName);
        window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
        window.raise();
        window.activateWindow();
    };
    const views::DesktopAlerts alerts(session, &window);
    const views::LinkDoor door(session.location());
    QObject::connect(&alerts, &views::DesktopAlerts::clicked, &window, bringUp);
    QObject::connect(&door, &views::LinkDoor::caseRequested, &window, bringUp);
    window.show();
    if (linked)
        window.openCase(linked->toString());
    return QApplication::exec();
}
