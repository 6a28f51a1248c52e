#include "models/store/store.h"

#include "models/store/connections.h"
#include "models/store/dialect.h"
#include "models/store/migration.h"
#include "models/store/server.h"

#include <QDeadlineTimer>

namespace belay::store {
namespace {

Db& beginOnLiveConnection(Connections::Loan& loan, const QStringList& begin)
{
    Db& first = loan.db();
    const bool isOnServer = first.isPostgres();
    try {
        runAll(first, begin);
        return first;
    } catch (const Abort&) {
        // A server drops connections while they are idle. Nothing has run yet, so starting again is safe.
        if (!isOnServer || loan.tryToRun({"ROLLBACK"}))
            throw;
    }
    runAll(loan.db(), begin);
    return loan.db();
}

/// Gives `use` a connection, and rolls back where it throws `Abort`.
Result<> withLoan(Connections& connections, bool isWriter, const std::function<void(Connections::Loan&)>& use)
{
    std::optional<Connections::Loan> loan;
    try {
        use(loan.emplace(connections, isWriter));
        return {};
    } catch (const Abort& abort) {
        if (loan)
            loan->tryToRun({"ROLLBACK"});
        return fail(abort.error);
    }
}

} // namespace

Store::Store(QString location) : m_location(std::move(location)), m_connections(Connections::to(m_location)) {}

Store::~Store() = default;

Result<std::unique_ptr<Store>> Store::open(const QString& location, Opening opening)
{
    if (isMistypedAddress(location))
        return fail(Error::Code::Failed, "Give the path of a file, or an address that starts with postgresql://.");
    std::unique_ptr<Store> store(new Store(location));
    try {
        store->m_user = Connections::Loan(*store->m_connections, false).db().user();
        if (opening == Opening::Migrate)
            migrate(*store);
        store->m_opening = opening;
    } catch (const Abort& abort) {
        return fail(Error::Code::Failed,
                    QString("Cannot open the database %1. %2").arg(displayName(location), abort.error.message));
    }
    return store;
}

Result<> Store::inTransaction(Mode mode, const std::function<void(Db&)>& work)
{
    const Dialect& dialect = dialectAt(m_location);
    const bool isWriter = mode != Mode::Read;
    const QStringList& beginWrite = mode == Mode::Write ? dialect.beginWrite : dialect.beginLightWrite;
    QDeadlineTimer silence(QDeadlineTimer::Forever);
    Result<> done = withLoan(*m_connections, isWriter, [&](Connections::Loan& loan) {
        Db& db = beginOnLiveConnection(loan, isWriter ? beginWrite : dialect.beginRead);
        db.m_now = 0;
        silence.setRemainingTime(longestSilence);
        // Migrations, backups and the like do long work of their own.
        if (isWriter && (m_opening == Opening::AsItIs || m_wasTooSlow))
            allowPauses(db);
        if (isWriter && m_opening == Opening::Migrate)
            requireOwnFormat(db);
        work(db);
        db.runPlain("COMMIT");
        // The commit stands whatever comes of this.
        if (std::exchange(db.m_hasErased, false))
            loan.tryToRun(dialect.emptyLog);
    });
    if (isWriter)
        m_wasTooSlow = !done && silence.hasExpired();
    return done;
}

Result<> Store::outsideTransaction(const std::function<void(Db&)>& work)
{
    std::optional<Connections::Loan> loan;
    try {
        work(loan.emplace(*m_connections, false).db());
        return {};
    } catch (const Abort& abort) {
        return fail(abort.error);
    }
}

} // namespace belay::store
