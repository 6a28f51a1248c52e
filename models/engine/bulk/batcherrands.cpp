#include "models/engine/errand.h"

namespace belay::engine {

Errands batchErrands(store::Db&, const Shift&)
{
    return {};
}

} // namespace belay::engine
