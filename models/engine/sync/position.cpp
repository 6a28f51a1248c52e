#include "models/engine/sync/position.h"

#include "models/domain/json.h"

#include <nlohmann/json.hpp>

namespace belay::engine {

SyncPosition SyncPosition::parse(const QString& saved)
{
    const Json document = json::parse(saved.toStdString()).value_or(Json());
    const auto number = [](const Json& object, std::string_view key) { return json::integer(json::at(object, key)); };
    SyncPosition position{.top = number(document, "top"),
                          .sweptAt = number(document, "swept_at"),
                          .sweepPages = static_cast<int>(number(document, "sweep_pages")),
                          .askedUpTo = number(document, "asked_up_to"),
                          .highestSeen = number(document, "highest_seen")};
    for (const Json& walk : json::elements(json::at(document, "walks"))) {
        position.walks.push_back({.top = number(walk, "top"),
                                  .floor = number(walk, "floor"),
                                  .below = number(walk, "below"),
                                  .cursor = json::text(json::at(walk, "cursor")),
                                  .isSweep = json::isTrue(json::at(walk, "is_sweep")),
                                  .status = domain::fromName<domain::RunStatus>(json::text(json::at(walk, "status"))),
                                  .singleTries = static_cast<int>(number(walk, "single_tries"))});
    }
    return position;
}

QString SyncPosition::toString() const
{
    Json document = {{"top", top},
                     {"swept_at", sweptAt},
                     {"sweep_pages", sweepPages},
                     {"asked_up_to", askedUpTo},
                     {"highest_seen", highestSeen}};
    for (const Walk& walk : walks) {
        document["walks"].push_back({{"top", walk.top},
                                     {"floor", walk.floor},
                                     {"below", walk.below},
                                     {"cursor", json::from(walk.cursor)},
                                     {"is_sweep", walk.isSweep},
                                     {"status", json::from(walk.status ? nameOf(*walk.status) : QString())},
                                     {"single_tries", walk.singleTries}});
    }
    return QString::fromStdString(json::dump(document));
}

void SyncPosition::walkFrom(qint64 newest)
{
    constexpr qint64 mostIdsJoined = 100;
    const auto firstApart = std::ranges::find_if(walks, [&](const Walk& walk) {
        return walk.isSweep || walk.singleTries > 0 || newest - walk.floor > mostIdsJoined;
    });
    const qint64 floor = firstApart == walks.begin() ? top : std::prev(firstApart)->floor;
    walks.insert(walks.erase(walks.begin(), firstApart), {.top = newest, .floor = floor, .below = newest + 1});
    top = newest;
}

qint64 SyncPosition::listedUpTo(qint64 id) const
{
    qint64 listed = top;
    for (const Walk& walk : walks) {
        if (!walk.isSweep && walk.below > id + 1)
            listed = std::min(listed, walk.floor);
    }
    return std::max(listed, id);
}

} // namespace belay::engine
