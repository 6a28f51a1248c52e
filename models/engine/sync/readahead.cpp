#include "models/engine/sync/readahead.h"

namespace belay::engine {
namespace {

using namespace std::chrono_literals;

/// While one waits for n8n, the other computes.
constexpr size_t readerCount = 2;

/// n8n counts its rows anew for each request, so a few lists are joined until their failures fill a page of data.
n8n::ApiResult<Lister::Step> longStep(Lister& lister, Walk& walk)
{
    constexpr int mostLists = 3;
    constexpr int enoughFailures = 160;
    n8n::ApiResult<Lister::Step> step = lister.step(walk);
    for (int lists = 1; step && lists < mostLists && !step->isLast && !step->isStuck; ++lists) {
        if (std::ranges::count_if(step->rows, &domain::RunSummary::mayHaveFailed) >= enoughFailures)
            break;
        n8n::ApiResult<Lister::Step> next = lister.step(walk);
        if (next) {
            // A server that ignores the cursor lists the same runs again.
            std::erase_if(next->rows, [&](const domain::RunSummary& row) { return row.id >= step->lowest; });
            next->rows.insert(next->rows.begin(), step->rows.begin(), step->rows.end());
            next->above = step->above;
        }
        step = std::move(next);
    }
    return step;
}

} // namespace

ReadAhead::ReadAhead(QString location, n8n::Connection connection, qint64 instance, std::stop_token stop)
    : m_location(std::move(location)), m_connection(std::move(connection)), m_instance(instance),
      m_stop(std::move(stop))
{
}

ReadAhead::~ReadAhead() = default;

std::optional<ReadAhead::Page> ReadAhead::next(Lister& lister, Walk& walk)
{
    const Clock::time_point start = Clock::now();
    if (!m_pending.empty() && (m_pending.front().before != walk || start - m_pending.front().listedAt > 15s))
        rest();
    if (start >= m_restUntil)
        listAhead(lister, walk);
    if (m_pending.empty())
        return std::nullopt;

    Pending page = std::move(m_pending.front());
    m_pending.pop_front();
    Arrivals arrivals = page.arrivals.get();
    // A server that fails or is slow gets one request at a time.
    if (!arrivals || Clock::now() - start > 2s)
        m_restUntil = Clock::now() + 10s;
    if (!arrivals) {
        rest();
        return std::nullopt;
    }
    walk = page.after;
    return Page{std::move(page.step), std::move(*arrivals)};
}

void ReadAhead::listAhead(Lister& lister, const Walk& walk)
{
    while (m_pending.size() <= readerCount) {
        if (!m_pending.empty() && (m_pending.back().step.isLast || m_pending.back().step.isStuck))
            return;
        Pending page{.before = m_pending.empty() ? walk : m_pending.back().after, .listedAt = Clock::now()};
        page.after = page.before;
        auto step = longStep(lister, page.after);
        if (!step) {
            m_restUntil = Clock::now() + 10s;
            return;
        }
        page.step = std::move(*step);

        Job job([rows = page.step.rows](Fetcher* fetcher) {
            return fetcher ? fetcher->news(rows) : Arrivals(tl::unexpected(n8n::ApiError()));
        });
        page.arrivals = job.get_future();
        m_pending.push_back(std::move(page));
        if (m_readers.size() < readerCount)
            m_readers.emplace_back([this](const std::stop_token& stop) { serve(stop); });
        const std::scoped_lock lock(m_mutex);
        m_jobs.push_back(std::move(job));
        m_hasJob.notify_one();
    }
}

void ReadAhead::serve(const std::stop_token& stop)
{
    // The sync's stop only cuts the requests short: the jobs that it waits for must still end.
    std::stop_source requests;
    const auto cut = [&] { requests.request_stop(); };
    const std::stop_callback onRest(stop, cut);
    const std::stop_callback onStop(m_stop, cut);
    n8n::Client client(m_connection, requests.get_token());
    const auto store = store::Store::open(m_location);
    std::optional<Fetcher> fetcher;
    if (store)
        fetcher.emplace(**store, client, m_instance);

    for (std::unique_lock lock(m_mutex); m_hasJob.wait(lock, stop, [&] { return !m_jobs.empty(); }); lock.lock()) {
        Job job = std::move(m_jobs.front());
        m_jobs.pop_front();
        lock.unlock();
        job(fetcher ? &*fetcher : nullptr);
    }
}

void ReadAhead::rest()
{
    for (std::jthread& reader : m_readers)
        reader.request_stop();
    m_readers.clear();
    m_jobs.clear();
    m_pending.clear();
}

} // namespace belay::engine
