#include "app/cli/commandline.h"

#include <QCoreApplication>

#include <csignal>

int main(int argc, char** argv)
{
#ifdef SIGXFSZ
    // A limit on the size of files is then an error with a message, as a full disk is.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    // Qt would take some arguments for its own.
    int onlyTheProgram = 1;
    const QCoreApplication application(onlyTheProgram, argv);
    return static_cast<int>(belay::cli::runCommandLine(argc, argv));
}
