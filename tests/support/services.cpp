#include "tests/support/services.h"

#include <QDeadlineTimer>
#include <QRandomGenerator>

namespace belay::testing {

QString uniqueName()
{
    return "t" + QString::number(QRandomGenerator::system()->generate64(), 36);
}

void failTest(const QString& message)
{
    QTest::qFail(qUtf8Printable(message), __FILE__, __LINE__);
}

bool waitUntil(const std::function<bool()>& condition, const QString& what)
{
    const QDeadlineTimer deadline(patienceMs);
    while (!condition()) {
        if (QTest::currentTestFailed())
            return false;
        if (deadline.hasExpired()) {
            failTest("Gave up waiting for " + what);
            return false;
        }
        QTest::qWait(50);
    }
    return true;
}

void skipOrFail(const QString& whatIsMissing)
{
    const QString message = "NOT TESTED: " + whatIsMissing;
    if (qgetenv("CI") == "true")
        failTest(message);
    else
        QTest::qSkip(qUtf8Printable(message), __FILE__, __LINE__);
}

bool hasService(const char* variable)
{
    if (!qEnvironmentVariableIsEmpty(variable))
        return true;
    skipOrFail(QString("%1 is not set. tests/run.sh starts the services.").arg(variable));
    return false;
}

} // namespace belay::testing
