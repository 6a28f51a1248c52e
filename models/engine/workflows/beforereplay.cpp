#include "models/engine/workflows/beforereplay.h"

namespace belay::engine {

n8n::ApiResult<void> refreshWorkflowFacts(store::Store&, n8n::Client&, const store::CaseRow&,
                                          const domain::CurrentWorkflow*)
{
    return {};
}

} // namespace belay::engine
