#pragma once

#include "models/store/db.h"

namespace belay::store {

class Connections;

/// `BELAY_DB`, or else the remembered choice, or else a file in the user's data folder.
QString defaultLocation();

/// Whether opening it would find a database rather than create one.
bool exists(const QString& location);

/// A location without its password, for messages.
QString displayName(const QString& location);

/// One thread's way to a database. Each transaction may run on another connection, so keep no state in one.
class Store {
public:
    /// `AsItIs` is for backups and the like: the schema is neither made, nor migrated, nor checked.
    enum class Opening { Migrate, AsItIs };

    /// `location` is a path or a `postgresql://` address.
    static Result<std::unique_ptr<Store>> open(const QString& location, Opening opening = Opening::Migrate);
    ~Store();
    Q_DISABLE_COPY_MOVE(Store)

    /// Runs `work(Db&)` on one snapshot. It can return a value, a result or nothing.
    template <typename Work>
    auto read(Work work)
    {
        return transact(Mode::Read, work);
    }

    /// Runs `work(Db&)` as the only writer, and commits to disk. A returned error commits too, so that a refusal can
    /// be logged; `Abort` rolls back.
    template <typename Work>
    auto write(Work work)
    {
        return transact(Mode::Write, work);
    }

    /// As `write`, for what a power cut may take back, such as a heartbeat: it does not wait for the disk.
    template <typename Work>
    auto writeLightly(Work work)
    {
        return transact(Mode::WriteLightly, work);
    }

    /// For what no transaction may hold, such as VACUUM.
    Result<> outsideTransaction(const std::function<void(Db&)>& work);

    const QString& location() const { return m_location; }
    const QString& user() const { return m_user; }

private:
    enum class Mode { Read, Write, WriteLightly };

    template <typename T>
    struct AsResult : std::type_identity<Result<T>> {
    };
    template <typename T>
    struct AsResult<Result<T>> : std::type_identity<Result<T>> {
    };

    template <typename Work, typename Returned = std::invoke_result_t<Work, Db&>>
    typename AsResult<Returned>::type transact(Mode mode, Work& work)
    {
        if constexpr (std::is_void_v<Returned>) {
            return inTransaction(mode, std::ref(work));
        } else {
            std::optional<Returned> returned;
            if (const Result<> done = inTransaction(mode, [&](Db& db) { returned.emplace(work(db)); }); !done)
                return fail(done.error());
            return std::move(*returned);
        }
    }

    explicit Store(QString location);
    Result<> inTransaction(Mode mode, const std::function<void(Db&)>& work);

    QString m_location;
    QString m_user;
    Opening m_opening = Opening::AsItIs;
    /// The last write may have been cut off for its `longestSilence`, so the next gets more time.
    bool m_wasTooSlow = false;
    std::shared_ptr<Connections> m_connections;
};

} // namespace belay::store
