#pragma once

#include "models/domain/policy/policy.h"
#include "models/domain/runs/outline.h"

namespace belay::engine {

/// Works out the edit for one automatic replay from a case's evidence. An error says why something does not fit.
class PolicyEdit {
public:
    /// Of the attempt that the replay follows. `outline` must outlive it.
    PolicyEdit(const domain::Outline& outline, std::shared_ptr<const Json> data);

    /// n8n keeps an edit in the snapshot of the run that it made. This takes the parameters back to those of an
    /// attempt from before any edit, so call it first.
    void restore(const Json& firstData);
    Result<> useFallback(const domain::Fallback& fallback);
    Result<> addInstruction(const QString& instruction);

    domain::Edit steps() const;

private:
    Json& parametersOf(int node);
    Result<> useModel(const QString& model);

    const domain::Outline& m_outline;
    std::shared_ptr<const Json> m_data;
    std::vector<bool> m_mayRun;
    /// The parameters to run with, by the node's place.
    std::map<int, std::shared_ptr<Json>> m_wanted;
    domain::Edit m_storedSteps;
};

} // namespace belay::engine
