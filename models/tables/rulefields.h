#pragma once

#include "models/domain/policy/policy.h"

namespace belay::tables {

struct FieldChoice {
    QString name;
    QString words;
};

/// One field of a rule, as a person reads and types it.
struct RuleField {
    /// As in the JSON form: "retries.first_wait".
    QString key;
    QString title;
    std::function<QString(const domain::TierRule&)> text;
    /// Refuses only what cannot be read: `domain::problemsOf` judges the value.
    std::function<Result<>(domain::TierRule&, const QString&)> read;
    /// Where it is picked, not typed.
    std::vector<FieldChoice> choices;

    QString words(const domain::TierRule& rule) const;
};

/// All but the fallbacks.
const std::vector<RuleField>& ruleFields();
const RuleField& ruleField(const QString& key);
QString budgetKey(domain::ErrorClass errorClass);

Result<int> countFrom(const QString& typed);

/// "Retries 5", "First wait 10 s": what `rule` has apart from `base`.
QStringList differences(const domain::TierRule& base, const domain::TierRule& rule);

} // namespace belay::tables
