#pragma once

#include <QString>

#include <vector>

namespace belay::engine {

struct WorkflowId {
    QString instance;
    /// n8n's id.
    QString id;
};
using WorkflowIds = std::vector<WorkflowId>;

} // namespace belay::engine
