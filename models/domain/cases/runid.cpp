#include "models/domain/cases/runid.h"

#include "models/domain/cases/lostruns.h"
#include "models/domain/cases/searchtext.h"

namespace belay::domain {

Result<RunId> RunId::parse(const QString& typed)
{
    const qsizetype slash = typed.lastIndexOf('/');
    QString number = foldForSearch(typed.mid(slash + 1)).remove('#').trimmed();
    const int sign = number.startsWith('w') ? -1 : 1;
    const qint64 given = number.remove(0, sign < 0 ? 1 : 0).section('~', 0, 0).toLongLong();
    const qint64 reset = number.section('~', 1).toUShort();
    const bool isValid = given > 0 && (!number.contains('~') || (reset > 0 && sign > 0 && !isLostRun(given)));
    const RunId id{typed.left(slash).trimmed(), isValid ? sign * given + reset * lostRunsStep : 0};
    if (slash < 0 || id.instance.isEmpty() || id.execution == 0)
        return fail(Error::Code::BadInput, "A case is written INSTANCE/EXECUTION, such as prod/1234.");
    return id;
}

QString RunId::toString() const
{
    return instance + '/' + runNumber(execution);
}

QString runNumber(qint64 id)
{
    if (isLostRun(id))
        return QString("%1~%2").arg(id % lostRunsStep).arg(id / lostRunsStep);
    return (id < 0 ? "w" : "") + QString::number(qAbs(id));
}

} // namespace belay::domain
