#pragma once

#include "models/domain/json.h"

#include <QSet>

// A recipe says how to make the edited document out of the original, and holds nothing of the original itself:
//
//     true                                   the original's value at this place
//     {"value": 12}                          what was typed
//     {"text": ["a", [start, length]]}       typed text, and stretches of the original's; with "quoted" it must not
//                                            be read as an expression
//     {"list" | "object": [[from, recipe]]}  `from` is a place in the original, or a new key, or null
namespace belay::domain {

/// Stands in a typed document where something was removed, so that nothing else moves.
Json removal();
bool isRemoval(const Json& value);

struct RecipeRules {
    /// The document is a node's parameters, where n8n evaluates text that starts with "=". Else it is a list of items.
    bool isParameters = false;
    /// The node evaluates {{ }} in plain text too.
    bool evaluatesBraces = false;
    /// Where a person asked for an expression.
    QSet<QString> expressions;
};

/// `shown` is `original` redacted, and `typed` is `shown` edited. An error starts with the pointer that it is about.
Result<Json> recipeFor(const Json& original, const Json& shown, const Json& typed, const RecipeRules& rules);

Json cook(const Json& recipe, const Json& original);

/// `cook` as JavaScript, for a Code node: there the original need not be written into the workflow.
extern const char* const cookInJavaScript;

/// A JavaScript string that is safe inside {{ }}, and holds nothing that looks like a reference to a node.
QString scriptString(const QString& text);

} // namespace belay::domain
