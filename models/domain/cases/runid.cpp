#include "models/domain/cases/runid.h"

#include "models/domain/cases/searchtext.h"

namespace belay::domain {

Result<RunId> RunId::parse(const QString& typed)
{
    const qsizetype slash = typed.lastIndexOf('/');
    const RunId id{typed.left(slash).trimmed(), foldForSearch(typed.mid(slash + 1)).remove('#').toLongLong()};
    if (slash < 0 || id.instance.isEmpty() || id.execution <= 0)
        return fail(Error::Code::BadInput, "A case is written INSTANCE/EXECUTION, such as prod/1234.");
    return id;
}

} // namespace belay::domain
