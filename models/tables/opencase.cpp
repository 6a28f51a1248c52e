#include "models/tables/opencase.h"

#include "models/domain/cases/summary.h"
#include "models/domain/redact/mask.h"
#include "models/domain/watch/flagged.h"
#include "models/engine/auto/casepolicy.h"
#include "models/engine/reveal.h"
#include "models/store/people.h"

#include <QThreadPool>

#include <nlohmann/json.hpp>

namespace belay::tables {
namespace {

qint64 masksIn(const Json& value)
{
    qint64 count = value.is_string() ? domain::findMasks(json::text(value)).size() : 0;
    for (const Json& element : json::elements(value))
        count += masksIn(element);
    for (const auto& member : json::members(value))
        count += masksIn(member.second);
    return count;
}

/// Taking a large document apart lasts several frames.
std::shared_ptr<const Json> freedInBackground(std::shared_ptr<const Json> document)
{
    auto* owner = new std::shared_ptr<const Json>(std::move(document));
    return {owner->get(), [owner](const Json*) { QThreadPool::globalInstance()->start([owner] { delete owner; }); }};
}

} // namespace

OpenCase::OpenCase(Session& session, QObject* parent) : QObject(parent), m_session(session)
{
    connect(&session, &Session::changed, this, &OpenCase::refresh);
}

OpenCase::~OpenCase()
{
    m_revealJob.cancel();
}

void OpenCase::open(qint64 key)
{
    if (key == m_key)
        return;
    m_key = key;
    mask();
    reload();
}

void OpenCase::reload()
{
    m_isCurrent = false;
    load();
    emit changed();
}

QString OpenCase::summary() const
{
    const domain::Attempt* latest = domain::latestFailure(m_detail->attempts);
    const store::CaseRow& row = m_detail->row;
    const QString link = latest && !latest->isPruned ? m_detail->linkTo(*latest) : QString();
    return domain::summaryOf({row.id, row.state, row.tier, m_detail->verdict, link}, m_detail->attempts);
}

const domain::Attempt* OpenCase::attempt() const
{
    if (!m_detail)
        return nullptr;
    for (const domain::Attempt& attempt : m_detail->attempts) {
        if (attempt.run.id == m_chosenExecution)
            return &attempt;
    }
    return domain::latestFailure(m_detail->attempts);
}

const domain::Attempt* OpenCase::linkedAttempt() const
{
    return attempt() || !m_detail || m_detail->attempts.empty() ? attempt() : &m_detail->attempts.front();
}

void OpenCase::chooseAttempt(qint64 execution)
{
    const domain::Attempt* latest = m_detail ? domain::latestFailure(m_detail->attempts) : nullptr;
    // Whoever goes back to the latest failure also wants the one after it.
    m_chosenExecution = latest && latest->run.id == execution ? 0 : execution;
    followAttempt();
}

void OpenCase::reveal(const QString& reason)
{
    if (!m_isCurrent || !attempt() || m_isRevealing)
        return;
    m_isRevealing = true;
    m_revealJob = m_session.run(
        Lane::Network, this,
        [id = m_evidenceOf.first, reason](store::Store& store, const std::stop_token& stop) {
            return engine::reveal(store, id, reason, stop).map(freedInBackground);
        },
        [this](const Result<std::shared_ptr<const Json>>& data) {
            m_isRevealing = false;
            m_revealed = {.data = data.value_or(nullptr)};
            emit evidenceChanged();
            if (!data)
                emit revealFailed(data.error().message);
        });
    emit evidenceChanged();
}

void OpenCase::mask()
{
    if (!m_isRevealing && !isRevealed())
        return;
    m_revealJob.cancel();
    m_isRevealing = false;
    m_revealed = {};
    emit evidenceChanged();
}

void OpenCase::refresh()
{
    // Starting afresh each time could starve a slow load.
    if (m_isLoading)
        m_wantsRefresh = true;
    else if (m_key != 0)
        load();
}

void OpenCase::load()
{
    m_detailJob.cancel();
    m_wantsRefresh = false;
    m_isLoading = m_key != 0;
    if (m_key == 0) {
        m_detail.reset();
        m_problem.clear();
        followAttempt();
        return;
    }
    m_detailJob = m_session.run(
        Lane::Quick, this,
        [key = m_key](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) {
                store::CaseDetail detail = engine::caseDetailWithDecision(db, key);
                engine::CaseCosts costs = engine::caseCosts(db, detail.row, detail.attempts);
                return std::tuple(std::move(detail), store::approverCount(db), std::move(costs));
            });
        },
        [this](Result<std::tuple<store::CaseDetail, int, engine::CaseCosts>> loaded) {
            m_approverCount = loaded ? std::get<int>(*loaded) : 0;
            m_costs = loaded ? std::get<engine::CaseCosts>(*loaded) : engine::CaseCosts();
            absorb(loaded.map([](auto& all) { return std::move(std::get<store::CaseDetail>(all)); }));
        });
}

void OpenCase::absorb(Result<store::CaseDetail> detail)
{
    if (!m_detail || m_detail->row.key != m_key)
        m_chosenExecution = 0;
    m_isLoading = false;
    m_isCurrent = detail.has_value();
    m_problem = detail ? QString() : detail.error().message;
    m_detail = detail ? std::optional(std::move(*detail)) : std::nullopt;
    followAttempt();
    if (m_wantsRefresh)
        load();
}

void OpenCase::followAttempt()
{
    const domain::Attempt* shown = attempt();
    decltype(m_evidenceOf) wanted;
    if (shown)
        wanted = {{m_detail->row.id.instance, shown->run.id}, shown->failure && !domain::isOnlyFlagged(shown)};
    if (std::exchange(m_evidenceOf, wanted) == wanted) {
        emit changed();
        return;
    }

    m_dataJob.cancel();
    m_revealJob.cancel();
    m_isRevealing = false;
    m_revealed = {};
    m_stored = {};
    if (shown && shown->failure) {
        m_dataJob = m_session.run(
            Lane::Heavy, this,
            [instance = m_detail->row.instanceKey, execution = shown->run.id](store::Store& store,
                                                                              const std::stop_token&) {
                return store.read([&](store::Db& db) { return store::runData(db, instance, execution); })
                    .map([](const std::shared_ptr<const Json>& data) {
                        if (data->is_null())
                            return Evidence{.problem = tr("The evidence of this run has been removed, since its case "
                                                          "was closed for longer than Belay keeps it.")};
                        return Evidence{freedInBackground(data), masksIn(*data)};
                    });
            },
            [this](const Result<Evidence>& evidence) {
                m_stored = evidence ? *evidence : Evidence{.problem = evidence.error().message};
                emit evidenceChanged();
            });
    } else {
        m_stored.problem = tr("Belay keeps the data of failed runs only.");
    }
    emit changed();
    emit evidenceChanged();
}

} // namespace belay::tables
