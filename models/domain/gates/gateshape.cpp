#include "models/domain/gates/gateshape.h"

namespace belay::domain {

std::vector<int> gateNodes(const Workflow&)
{
    return {};
}

} // namespace belay::domain
