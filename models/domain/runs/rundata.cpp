#include "models/domain/runs/rundata.h"

#include <nlohmann/json.hpp>

namespace belay::domain::rundata {
namespace {

const Json& nodeAt(const Json& data, qint64 node)
{
    return json::element(json::at(data, "nodes"), static_cast<size_t>(node));
}

} // namespace

const Json& error(const Json& data)
{
    return json::at(data, "error");
}

const Json& parameters(const Json& data, int node)
{
    return json::at(nodeAt(data, node), "parameters");
}

std::span<const Json> runs(const Json& data, int node)
{
    return json::elements(json::at(nodeAt(data, node), "runs"));
}

std::vector<const Json*> inputs(const Json& data, const Json& run)
{
    if (const Json& own = json::at(run, "input"); own.is_array())
        return {&own};
    std::vector<const Json*> lists;
    for (const Json& source : json::elements(json::at(run, "input_from"))) {
        const auto place = [&](std::string_view key) { return json::integer(json::at(source, key)); };
        const Json& earlier = json::element(json::at(nodeAt(data, place("node")), "runs"), place("run"));
        if (const Json& items = json::element(json::at(earlier, "output"), place("output")); items.is_array())
            lists.push_back(&items);
    }
    return lists;
}

std::vector<const Json*> outputs(const Json& run)
{
    std::vector<const Json*> lists;
    for (const Json& items : json::elements(json::at(run, "output")))
        lists.push_back(&items);
    return lists;
}

std::span<const Json> modelCalls(const Json& data)
{
    return json::elements(json::at(data, "model_calls"));
}

} // namespace belay::domain::rundata
