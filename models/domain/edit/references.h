#pragma once

#include "models/domain/json.h"

#include <functional>
#include <set>

// What the expressions and the code in a node's parameters say of other nodes.
namespace belay::domain {

struct References {
    std::set<QString> nodes;
    /// Those among `nodes` of which more is asked than their items in order, such as the item that led to this one.
    std::set<QString> traced;
    /// A node's name is worked out during the run.
    bool isComputed = false;
};

References referencesIn(const Json& parameters);

void renameReferences(Json& parameters, const QString& from, const QString& to);

/// Whether an expression or code holds `word`.
bool mentions(const Json& parameters, const QString& word);

/// Changes each expression and each piece of code.
void rewriteScripts(Json& parameters, const std::function<void(QString&)>& rewrite);

} // namespace belay::domain
