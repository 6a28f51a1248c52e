#include "models/engine/errand.h"

namespace belay::engine {

Errands gateErrands(store::Db&, const Shift&)
{
    return {};
}

} // namespace belay::engine
