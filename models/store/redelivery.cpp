#include "models/store/redelivery.h"

namespace belay::store {

domain::Check redeliveryCheck(Db&, const CaseRow&)
{
    return {domain::redeliveryTitle, domain::Safety::Safe,
            "The workflow has no business key, so Belay cannot tell whether the caller has sent this again."};
}

} // namespace belay::store
