#include "app/cli/commandline.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    // Qt would take some arguments for its own.
    int onlyTheProgram = 1;
    const QCoreApplication application(onlyTheProgram, argv);
    return static_cast<int>(belay::cli::runCommandLine(argc, argv));
}
