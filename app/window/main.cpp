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
    {
        // Help and wrong usage need no display.
        const QCoreApplication console(argc, argv);
        parser.setApplicationDescription("Operations console for n8n.");
        parser.addHelpOption();
        parser.addVersionOption();
        parser.addOption({"db", "A SQLite file or a postgresql:// address. BELAY_DB sets the default.", "LOCATION",
                          store::defaultLocation()});
        if (!parser.parse(QCoreApplication::arguments()) || !parser.positionalArguments().isEmpty() ||
            parser.value("db").isEmpty()) {
            std::fputs("Usage: belay [--db LOCATION]\n", stderr);
            return 2;
        }
        parser.process(console);
    }

    const QApplication application(argc, argv);
    tables::Session session(parser.value("db"));
    session.startEngine();
    views::installTheme();
    views::MainWindow window(session);
    window.show();
    return QApplication::exec();
}
