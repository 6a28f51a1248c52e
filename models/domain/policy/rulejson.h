#pragma once

#include "models/domain/policy/policy.h"

// A rule's JSON form, for this folder alone.
namespace belay::domain {

using PolicyProblems = std::vector<PolicyProblem>;

/// Reads the fields that `object` names into `rule`, and returns their names. The fields of problems begin with `path`.
QStringList readRule(TierRule& rule, const Json& object, const QString& path, PolicyProblems& problems);

/// As `readRule`, for one of `Policy::overrides`.
QStringList readOverride(TierRule& rule, const QString& text, const QString& path, PolicyProblems& problems);

/// Only the fields in `names`.
Json ruleJson(const TierRule& rule, const QStringList& names);

/// The names of the fields that `typed` stands for: one, those of a group such as "retries", or none.
QStringList fieldsNamed(const QString& typed);

/// The members of `object` by their names in `known`. Any other, and any that stands twice, is a problem.
std::map<QString, const Json*> knownMembers(const Json& object, const QStringList& known, const QString& path,
                                            PolicyProblems& problems);

void readValue(int& number, const Json& value, const QString& path, PolicyProblems& problems);

} // namespace belay::domain
