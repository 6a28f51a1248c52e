#pragma once

#include "models/domain/runs/outline.h"

namespace belay::tables {

/// Where a node stands on a grid of half rows. A node that handles items starts on an even one and takes two; a
/// sub-node, such as a model or a tool, takes one.
struct NodePlace {
    int column = 0;
    int halfRow = 0;
    /// How many callers stand above it: 0 for a node that handles items.
    int depth = 0;
};

struct GraphLayout {
    /// In the order of the outline's nodes.
    std::vector<NodePlace> places;
    int columns = 0;
    int halfRows = 0;

    /// The node that an arrow key leads to, or `node` itself. One of `right` and `down` is 1 or -1, the other 0.
    int neighbour(int node, int right, int down) const;
};

/// Items flow to the right, except along the edge that closes a loop. The path that ran comes first, and sub-nodes
/// stand under their caller. No two nodes overlap.
GraphLayout layOut(const domain::Outline& outline);

} // namespace belay::tables
