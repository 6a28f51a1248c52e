#include "models/tables/graphlayout.h"

#include <algorithm>
#include <numeric>

namespace belay::tables {
namespace {

class Placer {
public:
    explicit Placer(const domain::Outline& outline)
        : m_outline(outline), m_links(outline.nodes.size()), m_layout{.places = std::vector<NodePlace>(m_links.size())}
    {
        for (const domain::Edge& edge : outline.edges) {
            if (edge.carriesItems()) {
                m_links[edge.from].next.push_back(edge.to);
                m_links[edge.to].getsItems = true;
            } else {
                m_links[edge.to].subNodes.push_back(edge.from);
                m_links[edge.from].isCalled = true;
            }
        }
        for (Links& links : m_links)
            putReachedFirst(links.next);
    }

    GraphLayout run()
    {
        std::vector<int> nodes(m_links.size());
        std::iota(nodes.begin(), nodes.end(), 0);
        putReachedFirst(nodes);

        // Triggers first, then loops that nothing leads into.
        for (const bool isTriggerPass : {true, false}) {
            for (const int node : nodes) {
                if (!m_links[node].next.empty() && !(isTriggerPass && m_links[node].getsItems))
                    visit(node, -1);
            }
        }
        assignColumns();
        for (const int node : m_entered) {
            const int from = m_links[node].enteredFrom;
            place(node, from < 0 ? 0 : m_layout.places[from].halfRow);
        }

        // What no item passes goes to the end, where it makes the graph no taller.
        for (const bool takesCalled : {false, true}) {
            for (const int node : nodes) {
                if (m_links[node].isSeen || (m_links[node].isCalled && !takesCalled))
                    continue;
                m_links[node].isSeen = true;
                m_layout.places[node].column = m_layout.columns;
                place(node, 0);
            }
        }
        return std::move(m_layout);
    }

private:
    struct Links {
        std::vector<int> next;
        std::vector<int> subNodes;
        bool getsItems = false;
        bool isCalled = false;
        bool isSeen = false;
        int enteredFrom = -1;
    };

    void putReachedFirst(std::vector<int>& nodes) const
    {
        std::stable_partition(nodes.begin(), nodes.end(), [this](int node) {
            return m_outline.nodes[node].state != domain::NodeState::NotReached;
        });
    }

    void visit(int node, int from)
    {
        if (std::exchange(m_links[node].isSeen, true))
            return;
        m_links[node].enteredFrom = from;
        m_entered.push_back(node);
        for (const int next : m_links[node].next)
            visit(next, node);
        m_left.push_back(node);
    }

    /// The longest path. Against the order of leaving, only an edge that closes a loop leads to a settled node.
    void assignColumns()
    {
        std::vector<bool> isSettled(m_links.size());
        std::ranges::reverse(m_left);
        for (const int node : m_left) {
            isSettled[node] = true;
            for (const int next : m_links[node].next) {
                int& column = m_layout.places[next].column;
                if (!isSettled[next])
                    column = std::max(column, m_layout.places[node].column + 1);
            }
        }
    }

    void place(int node, int wantedHalfRow)
    {
        NodePlace& spot = m_layout.places[node];
        m_layout.columns = std::max(m_layout.columns, spot.column + 1);
        m_firstFree.resize(m_layout.columns);
        int& free = m_firstFree[spot.column];
        spot.halfRow = std::max(wantedHalfRow, free + free % 2);
        free = spot.halfRow + 2;
        placeSubNodes(node, free);
        m_layout.halfRows = std::max(m_layout.halfRows, free);
    }

    void placeSubNodes(int caller, int& free)
    {
        for (const int node : m_links[caller].subNodes) {
            if (std::exchange(m_links[node].isSeen, true))
                continue;
            m_layout.places[node] = {m_layout.places[caller].column, free++, m_layout.places[caller].depth + 1};
            placeSubNodes(node, free);
        }
    }

    const domain::Outline& m_outline;
    std::vector<Links> m_links;
    GraphLayout m_layout;
    std::vector<int> m_entered;
    std::vector<int> m_left;
    std::vector<int> m_firstFree;
};

} // namespace

int GraphLayout::neighbour(int node, int right, int down) const
{
    int nearest = node;
    std::pair<int, int> least;
    for (int other = 0; other < std::ssize(places); ++other) {
        const int across = places[other].column - places[node].column;
        const int below = places[other].halfRow - places[node].halfRow;
        const bool liesThatWay = right != 0 ? across * right > 0 : across == 0 && below * down > 0;
        const std::pair distance(std::abs(across), std::abs(below));
        if (liesThatWay && (nearest == node || distance < least)) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

GraphLayout layOut(const domain::Outline& outline)
{
    return Placer(outline).run();
}

} // namespace belay::tables
