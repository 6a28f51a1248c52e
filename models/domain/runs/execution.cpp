#include "models/domain/runs/execution.h"

#include <algorithm>

namespace belay::domain {
namespace {

/// Which nodes `links` lead to from `start`, which is among them only in a loop.
std::vector<bool> reach(const std::vector<std::vector<int>>& links, int start)
{
    std::vector<bool> reached(links.size());
    for (std::vector<int> open = {start}; !open.empty();) {
        const int node = open.back();
        open.pop_back();
        for (const int next : links[node]) {
            if (!reached[next])
                open.push_back(next);
            reached[next] = true;
        }
    }
    return reached;
}

} // namespace

int Workflow::find(const QString& nodeName) const
{
    const auto node = std::ranges::find(nodes, nodeName, &Node::name);
    return node == nodes.end() ? -1 : static_cast<int>(node - nodes.begin());
}

std::vector<bool> Workflow::downstreamOf(int node) const
{
    std::vector<std::vector<int>> links(nodes.size());
    for (const Edge& edge : edges) {
        if (edge.carriesItems())
            links[edge.from].push_back(edge.to);
    }
    return reach(links, node);
}

std::vector<int> Workflow::toolsOf(int node) const
{
    std::vector<std::vector<int>> links(nodes.size());
    for (const Edge& edge : edges) {
        if (edge.kind == "ai_tool")
            links[edge.to].push_back(edge.from);
    }
    std::vector<int> tools;
    const std::vector<bool> reached = reach(links, node);
    for (int tool = 0; tool < std::ssize(reached); ++tool) {
        if (reached[tool] && tool != node)
            tools.push_back(tool);
    }
    return tools;
}

} // namespace belay::domain
