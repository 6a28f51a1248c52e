#include "models/domain/alerts/alerting.h"
#include "models/engine/exitdeadline.h"
#include "views/common/windowlanguage.h"
#include "views/shell/linkdoor.h"
#include "views/shell/windowkeeper.h"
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
    views::installLanguage(views::chosenLanguage().value_or(domain::systemLanguage()));
    views::installTheme();
    const views::WindowKeeper keeper(parser.value("db"));
    if (linked)
        keeper.window().openCase(linked->toString());
    const int status = QApplication::exec();
    engine::exitAtTheLatestIn(std::chrono::seconds(8));
    return status;
}
