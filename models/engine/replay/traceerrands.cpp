#include "models/engine/errand.h"

namespace belay::engine {

Errands traceErrands(store::Db&, const Shift&)
{
    return {};
}

} // namespace belay::engine
