#pragma once

#include "models/domain/verdict/verdict.h"
#include "models/store/cases.h"

namespace belay::store {

/// Whether another run with the case's business key has done its work or may be doing it, by what is stored.
domain::Check redeliveryCheck(Db& db, const CaseRow& row);

} // namespace belay::store
