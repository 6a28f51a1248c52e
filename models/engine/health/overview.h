#pragma once

#include "models/store/health.h"
#include "models/store/instances.h"
#include "models/store/store.h"
#include "models/store/totals.h"

// What the Overview shows, in the window, on the command line and to Prometheus.
namespace belay::engine {

struct OverviewQuery {
    store::Stretch stretch;
    /// 0 does not filter.
    qint64 instance = 0;
    qint64 workflowKey = 0;
};

/// The runs are those of the stretch; the backlog is that of now.
struct OverviewFigures {
    domain::RunFigures runs;
    store::Backlogs backlogs;

    store::Backlog backlog() const;
    void add(const OverviewFigures& other);
};

struct WorkflowOverview {
    qint64 key = 0;
    qint64 instanceKey = 0;
    QString instance;
    /// n8n's id.
    QString id;
    QString name;
    OverviewFigures figures;
};

struct InstanceOverview {
    store::Instance instance;
    /// Its state is unknown where it has not been checked of late.
    store::InstanceHealth health;
    OverviewFigures figures;
};

/// An hour or, for a stretch of more than two days, a local day.
struct OverviewBar {
    qint64 start = 0;
    qint64 succeeded = 0;
    /// Successes that only /metrics tells of.
    qint64 unsaved = 0;
    qint64 broken = 0;
    qint64 failed = 0;
};

struct NamedHealthRule {
    domain::HealthRule rule;
    /// "each instance", "each workflow of prod", "prod/ID (Name)"
    QString scope;
    /// As the command line takes it: empty, "prod" or "prod/ID".
    QString target;
};

struct NamedBreach {
    QString instance;
    /// Empty for the whole instance.
    QString workflowId;
    QString workflowName;
    domain::Measure measure = domain::Measure::FailureRate;
    domain::Breach breach;
    /// Of the rule that it breaks.
    std::optional<domain::HealthScope> scope;

    /// "Failure rate 25% over 40 runs"
    QString text() const;
};

struct Overview {
    /// Of all that the query asks for.
    OverviewFigures figures;
    /// Neither list heeds the query's workflow. The workflows are those that are published, or have runs or cases.
    std::vector<InstanceOverview> instances;
    std::vector<WorkflowOverview> workflows;
    bool isByHour = true;
    std::vector<OverviewBar> bars;
    std::vector<store::CauseCount> causes;
    std::vector<NamedHealthRule> rules;
    std::vector<NamedBreach> breaches;
    /// The hours that the totals do not show yet.
    qint64 staleHours = 0;
};

Overview overviewOf(store::Db& db, const OverviewQuery& query);
Overview overviewWithoutCauses(store::Db& db, const OverviewQuery& query);
std::vector<store::CauseCount> topCausesOf(store::Db& db, const OverviewQuery& query);

/// The last 24 whole hours, or the last local days, the current one included.
store::Stretch lastDays(int days, qint64 now);

/// Brings an instance's totals up to date, in short transactions, unless `hasTime` says no before that.
Result<> updateTotals(store::Store& store, qint64 instance, const std::function<bool()>& hasTime);

NamedHealthRule namedHealthRule(store::Db& db, const domain::HealthRule& rule);

/// "97.5%", "unknown", or a dash without runs. It never rounds to 100% or 0%.
QString rateText(const domain::SuccessRate& rate);
/// What the rate rests on and leaves out.
QString rateNote(const domain::SuccessRate& rate);
/// To two digits, as fits a histogram: "840 ms", "2.1 s", "14 min"; a dash for nothing.
QString roughDuration(std::optional<qint64> length);

} // namespace belay::engine
