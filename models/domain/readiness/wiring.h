#pragma once

#include "models/domain/readiness/design.h"
#include "models/domain/readiness/survey.h"

#include <functional>

// What the readiness rules share. Nothing here is redacted yet.
namespace belay::domain::readiness {

struct Step {
    const Node* node = nullptr;
    const NodeDesign* design = nullptr;
    /// As `shortNodeType` writes it.
    std::string type;
    NodeEffect effect;
    /// Empty for a node that changes nothing outside n8n.
    std::optional<Reach> reach;
    bool isTrigger = false;
    /// Items can get to it, or to the node that calls it.
    bool isReached = false;
    /// Along the connections that carry items. A disabled node passes them to its first output.
    std::vector<int> next;
    std::vector<int> previous;
    /// The connections from its enabled models, tools and the like.
    std::vector<const Edge*> subNodes;
    /// For a sub-node, a node that calls it; else -1.
    int caller = -1;

    bool runs() const { return isReached && !node->isDisabled; }
    template <typename... Keys>
    const Json& at(Keys... keys) const
    {
        return json::at(*node->parameters, keys...);
    }
    /// The texts among its parameters, one a line.
    std::string text() const;
    bool branches() const;
    bool isCode() const;
    bool waitsForPerson() const;
};

using StepTest = std::function<bool(const Step&)>;

/// A design with its connections indexed.
struct Wiring {
    Wiring(const Design& drawn, const EffectTable& effects);

    /// For each step, the nearest one after it that `isGoal`, on a way whose steps between all `pass`; or -1.
    std::vector<int> nearestAfter(const StepTest& isGoal, const StepTest& passes) const;
    /// Which steps items get to from the starts, where those of `closed` give none to their first output.
    std::vector<bool> reached(const std::vector<bool>& closed) const;
    int placeOf(const Step& step) const { return static_cast<int>(&step - steps.data()); }

    const Design& design;
    std::vector<Step> steps;
    /// More nodes may stand before and after these.
    bool isPartial = false;

private:
    std::vector<int> starts() const;
};

using Flaws = std::vector<Flaw>;

/// The rules that follow connections: unchecked errors, loops, model output, slow webhooks.
void addFlowFlaws(const Wiring& wiring, Flaws& flaws);

/// Also lets `redaction` learn the secrets of every node.
void addTypedSecrets(const Wiring& wiring, Redaction& redaction, Flaws& flaws);

} // namespace belay::domain::readiness
