#pragma once

#include "models/store/db.h"

#include <QDeadlineTimer>

#include <condition_variable>
#include <list>
#include <mutex>

namespace belay::store {

class OpenedFile;

/// The connections behind a `Store`. A server allows few, so all threads of a process share one for writing and three
/// for reading. With a file, each `Store` has its own.
class Connections {
    /// Those who have a connection, and then those who wait for one.
    using Line = std::list<bool>;

public:
    static std::shared_ptr<Connections> to(const QString& location);
    explicit Connections(QString location) : m_location(std::move(location)) {}

    /// One connection, for one transaction on one thread.
    class Loan {
    public:
        /// Waits its turn. Throws `Abort`.
        Loan(Connections& owner, bool isWriter);
        ~Loan();
        Q_DISABLE_COPY_MOVE(Loan)

        /// Connects if need be. Throws `Abort`.
        Db& db();
        /// False where the connection is lost or in doubt; `db` then opens another.
        bool tryToRun(const QStringList& statements);

    private:
        Connections& m_owner;
        Line& m_line;
        Line::iterator m_place;
        std::unique_ptr<Db> m_db;
        int m_exceptions = std::uncaught_exceptions();
    };

private:
    struct Idle {
        std::unique_ptr<Db> db;
        QDeadlineTimer keptUntil;
    };

    void requireFileInPlace();
    std::unique_ptr<Db> takeIdle();
    std::unique_ptr<Db> connect();

    const QString m_location;
    std::shared_ptr<const OpenedFile> m_file;
    std::mutex m_mutex;
    std::condition_variable m_lineMoved;
    Line m_readers;
    Line m_writers;
    /// The one that was used last comes first.
    std::list<Idle> m_idle;
    /// After a server has not answered, the next few who ask are told so at once.
    Error m_silence;
    QDeadlineTimer m_silentUntil;
};

} // namespace belay::store
