#include "models/tables/policydraft.h"

#include "models/domain/language.h"
#include "models/engine/policy/policycommands.h"
#include "models/engine/textfile.h"
#include "models/tables/caseactions.h"

#include <QSaveFile>

#include <nlohmann/json.hpp>

namespace belay::tables {
namespace {

using domain::Policy;

/// Stands for a key that an object lacks, since null is a value.
const Json absent(Json::value_t::discarded);

const Json& member(const Json& object, const std::string& key)
{
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

bool isSame(const Json& one, const Json& other)
{
    return one.is_discarded() ? other.is_discarded() : !other.is_discarded() && one == other;
}

Json merged(const Json& base, const Json& mine, const Json& theirs, const QString& field, QStringList& clashes)
{
    if (isSame(mine, base))
        return theirs;
    if (isSame(theirs, base) || isSame(theirs, mine))
        return mine;
    if (!mine.is_object() || !theirs.is_object()) {
        clashes << field;
        return mine;
    }
    Json keys = theirs;
    keys.update(mine);
    Json result = Json::object();
    for (const auto& entry : json::members(keys)) {
        const std::string& key = entry.first;
        const QString inner = (field.isEmpty() ? field : field + '.') + QString::fromStdString(key);
        Json value = merged(member(base, key), member(mine, key), member(theirs, key), inner, clashes);
        if (!value.is_discarded())
            result[key] = std::move(value);
    }
    return result;
}

Result<Policy> readPolicyFile(const QString& path)
{
    return engine::readText(path, 8)
        .map_error([&](const Error& error) {
            return Error{error.code, path + ": " + error.message};
        })
        .and_then(domain::policyFromJson);
}

Result<> writePolicyFile(const QString& path, const Policy& policy)
{
    QSaveFile file(path);
    const QByteArray bytes = QByteArray::fromStdString(json::dump(domain::toJson(policy), 2) + '\n');
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        return fail(Error::Code::Failed, QString("Cannot write %1: %2.").arg(path, file.errorString()));
    return {};
}

} // namespace

QString RuleTarget::path() const
{
    return (workflow.isEmpty() ? "tiers." + domain::nameOf(tier) : "overrides." + workflow) + '.';
}

Result<MergedPolicy> mergePolicies(const Policy& base, const Policy& mine, const Policy& theirs)
{
    QStringList clashes;
    const Json both = merged(domain::toJson(base), domain::toJson(mine), domain::toJson(theirs), {}, clashes);
    return domain::policyFromJson(domain::jsonText(both)).map([&](Policy policy) {
        return MergedPolicy{std::move(policy), clashes};
    });
}

PolicyDraft::PolicyDraft(Session& session, QObject* parent)
    : QObject(parent), m_session(session), m_base{.policy = domain::defaultPolicy()}, m_policy(m_base.policy),
      m_reader(
          session, Lane::Quick, this,
          [](store::Store& store, const std::stop_token&) {
              return store.read([](store::Db& db) { return Read(store::currentPolicy(db), store::workflows(db)); });
          },
          [this](Result<Read> read) { take(std::move(read)); })
{
}

void PolicyDraft::take(Result<Read> read)
{
    if (!read)
        return emit failed(read.error().message);
    m_workflows = std::move(read->second);
    m_workflowPlaces.clear();
    for (size_t i = 0; i < m_workflows.size(); ++i)
        m_workflowPlaces.insert(m_workflows[i].fullId(), i);
    if (!m_target.workflow.isEmpty())
        select(targetFor(m_target.workflow));
    absorb(std::move(read->first));
    m_isLoaded = true;
    announce();
}

void PolicyDraft::absorb(store::PolicyVersion current)
{
    // What is read during a save may be that save, or older than it.
    if (m_isSaving || (m_isLoaded && current.number <= m_base.number))
        return;
    if (isChanged() && m_policy != current.policy)
        m_newer = std::move(current);
    else
        rebase(std::move(current));
}

void PolicyDraft::rebase(store::PolicyVersion version)
{
    m_base = std::move(version);
    m_policy = m_base.policy;
    m_newer.reset();
    // An older step would take the other person's changes back too.
    m_undo.clear();
    m_redo.clear();
    endGesture();
}

QString PolicyDraft::whyReadOnly() const
{
    return m_session.isOpen() ? whyNotInRole(m_session, engine::roleToSavePolicy) : QString();
}

RuleTarget PolicyDraft::targetFor(const QString& workflow) const
{
    const auto place = m_workflowPlaces.constFind(workflow);
    return {place == m_workflowPlaces.cend() ? domain::Tier::Unassigned : m_workflows[*place].tier, workflow};
}

QString PolicyDraft::nameOf(const QString& workflow) const
{
    const auto place = m_workflowPlaces.constFind(workflow);
    return place == m_workflowPlaces.cend() || m_workflows[*place].name.isEmpty() ? workflow : m_workflows[*place].name;
}

void PolicyDraft::select(const RuleTarget& target)
{
    if (target == m_target)
        return;
    m_target = target;
    endGesture();
    emit replaced();
    emit changed();
}

domain::TierRule PolicyDraft::ruleOf(const RuleTarget& target) const
{
    if (target.workflow.isEmpty() && target.tier != domain::Tier::Unassigned)
        return m_policy.tiers.at(target.tier);
    return m_policy.ruleFor(target.tier, target.workflow);
}

void PolicyDraft::setRule(const domain::TierRule& rule, const QString& gesture)
{
    Policy policy = m_policy;
    if (m_target.workflow.isEmpty())
        policy.tiers[m_target.tier] = rule;
    else
        policy.setOverride(m_target.tier, m_target.workflow, rule);
    setPolicy(std::move(policy), gesture);
}

void PolicyDraft::setPolicy(Policy policy, const QString& gesture)
{
    if (!isEditable() || policy == m_policy)
        return;
    if (gesture.isEmpty() || gesture != m_gesture)
        m_undo.push_back({m_policy, m_target});
    m_gesture = gesture;
    m_policy = std::move(policy);
    m_redo.clear();
    if (m_undo.back().policy == m_policy) {
        m_undo.pop_back();
        endGesture();
    }
    announce();
}

void PolicyDraft::replace(Policy policy)
{
    setPolicy(std::move(policy));
    emit replaced();
    emit changed();
}

void PolicyDraft::revert()
{
    if (m_newer)
        rebase(*m_newer);
    else if (isChanged())
        m_undo.push_back({std::exchange(m_policy, m_base.policy), m_target});
    m_redo.clear();
    endGesture();
    emit replaced();
    announce();
}

Result<> PolicyDraft::carryOver()
{
    if (!m_newer)
        return {};
    return mergePolicies(m_base.policy, m_policy, m_newer->policy).map([this](MergedPolicy both) {
        rebase(*m_newer);
        replace(std::move(both.policy));
    });
}

void PolicyDraft::travel(std::vector<Step>& from, std::vector<Step>& to)
{
    if (from.empty())
        return;
    Step step = std::move(from.back());
    from.pop_back();
    m_target = step.target.workflow.isEmpty() ? step.target : targetFor(step.target.workflow);
    to.push_back({std::exchange(m_policy, std::move(step.policy)), m_target});
    endGesture();
    emit replaced();
    announce();
}

void PolicyDraft::announce()
{
    if (m_newer && !isChanged())
        rebase(*m_newer);
    m_problems = domain::problemsOf(m_policy);
    emit changed();
}

void PolicyDraft::save(const QString& reason)
{
    if (std::exchange(m_isSaving, true))
        return;
    m_session.run(
        Lane::Command, this,
        [policy = m_policy, basedOn = m_base.number, reason](store::Store& store, const std::stop_token&) {
            return engine::savePolicy(store, policy, basedOn, reason);
        },
        [this, policy = m_policy, reason](const Result<qint64>& number) {
            m_isSaving = false;
            refresh();
            if (!number)
                return emit saveFailed(number.error().message);
            m_base = {.number = *number, .savedBy = m_session.user(), .reason = reason, .policy = policy};
            endGesture();
            announce();
            emit saved(*number);
        });
}

void PolicyDraft::importFile(const QString& path)
{
    m_session.run(
        Lane::Network, this, [path](store::Store&, const std::stop_token&) { return readPolicyFile(path); },
        [this](Result<Policy> policy) {
            if (!policy)
                return emit failed(tr("Nothing was imported. %1").arg(domain::translated(policy.error().message)));
            replace(std::move(*policy));
            emit imported();
        });
}

void PolicyDraft::exportFile(const QString& path)
{
    m_session.run(
        Lane::Network, this,
        [path, policy = m_policy](store::Store&, const std::stop_token&) { return writePolicyFile(path, policy); },
        [this, path](const Result<>& written) {
            if (written)
                emit exported(path);
            else
                emit failed(written.error().message);
        });
}

} // namespace belay::tables
