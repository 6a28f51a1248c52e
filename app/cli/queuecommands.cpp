#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "app/cli/queuelist.h"

namespace belay::cli {
namespace {

using store::Db;

Status queue(Call& call)
{
    const int limit = call.count("--limit");
    const store::QueueFilter filter = filterIn(call, "--workflow");
    const bool byCause = call.has("--by-cause");
    std::vector<qint64> keys;
    std::map<qint64, int> groupSizes;
    if (byCause) {
        for (const auto& group : call.read([&](Db& db) { return store::causeGroups(db, filter, limit); })) {
            keys.push_back(group.caseKey);
            groupSizes[group.caseKey] = group.count;
        }
    } else {
        keys = call.read([&](Db& db) { return store::caseKeys(db, filter, limit); });
    }

    listCases(call, keys, byCause ? &groupSizes : nullptr);
    if (keys.empty() && call.read(store::instances).empty())
        printNotice(noInstanceYet);
    else if (keys.empty() && !call.wantsJson())
        printNotice("No case matches, as of the last sync.");
    return Status::Done;
}

} // namespace

Commands queueCommands()
{
    std::vector<Parameter> options = filterOptions("--workflow");
    options.push_back({"--by-cause", "", "One line for each cause, with its most urgent case"});
    options.push_back({"--limit", "N", "At most so many lines; by default, all"});
    return {{"queue", "List cases, the most urgent first", options, queue}};
}

} // namespace belay::cli
