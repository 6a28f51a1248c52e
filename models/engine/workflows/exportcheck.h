#pragma once

#include "models/domain/readiness/readiness.h"
#include "models/domain/rules.h"

#include <stop_token>

// The readiness of exported workflows. It needs no database and no n8n, and all that it returns is redacted.
namespace belay::engine {

constexpr qint64 maxExportMebibytes = 64;

struct CheckedWorkflow {
    /// Both are empty where the export has none.
    QString name;
    QString id;
    bool isFragment = false;
    /// What a tag or a gate says.
    domain::Tier tier = domain::Tier::Unassigned;
    domain::Readiness readiness;

    QString title() const { return !name.isEmpty() ? name : isFragment ? "copied nodes" : "unnamed workflow"; }
};

struct CheckedExport {
    QString path;
    /// An error does not name the file.
    Result<std::vector<CheckedWorkflow>> workflows;
};

/// "-" is standard input, and a folder stands for the .json files in it and below it. An error workflow is looked for
/// in its user's file, and then in the others.
std::vector<CheckedExport> checkFiles(const QStringList& paths, const domain::Rules& rules,
                                      const std::stop_token& stop = {});

/// `name` stands in for the path.
CheckedExport checkText(const QString& name, const QString& text, const domain::Rules& rules);

} // namespace belay::engine
