#include "models/engine/errand.h"

namespace belay::engine {

Errands workflowErrands(store::Db&, const Shift&)
{
    return {};
}

} // namespace belay::engine
