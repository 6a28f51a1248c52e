#pragma once

#include "models/engine/sync/fetcher.h"
#include "models/engine/sync/lister.h"

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

namespace belay::engine {

/// Reads the next pages of a long walk on threads of its own, so that n8n, the redactor and the database work at once.
/// It only saves time: wherever it meets trouble it gives nothing, and the sync takes that step by itself.
class ReadAhead {
public:
    ReadAhead(QString location, n8n::Connection connection, qint64 instance, std::stop_token stop);
    ~ReadAhead();
    Q_DISABLE_COPY_MOVE(ReadAhead)

    struct Page {
        Lister::Step step;
        std::vector<Arrival> arrivals;
    };

    /// As `Lister::step` and `Fetcher::news`. Without a page, the walk stays where it was.
    std::optional<Page> next(Lister& lister, Walk& walk);

    /// Drops what was read, and ends the threads.
    void rest();

private:
    using Clock = std::chrono::steady_clock;
    using Arrivals = n8n::ApiResult<std::vector<Arrival>>;
    using Job = std::packaged_task<Arrivals(Fetcher*)>;

    struct Pending {
        Walk before;
        Walk after;
        Lister::Step step;
        Clock::time_point listedAt;
        std::future<Arrivals> arrivals;
    };

    void listAhead(Lister& lister, const Walk& walk);
    void serve(const std::stop_token& stop);

    const QString m_location;
    const n8n::Connection m_connection;
    const qint64 m_instance;
    const std::stop_token m_stop;
    std::deque<Pending> m_pending;
    Clock::time_point m_restUntil;

    std::mutex m_mutex;
    std::condition_variable_any m_hasJob;
    std::deque<Job> m_jobs;
    std::vector<std::jthread> m_readers;
};

} // namespace belay::engine
