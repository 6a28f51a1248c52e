#include "models/secrets/keychain.h"

#include <QFileInfo>
#include <QThread>

#include <qt6keychain/keychain.h>

#include <chrono>
#include <functional>
#include <future>
#include <memory>

namespace belay::secrets::keychain {
namespace {

constexpr const char* service = "Belay";
/// Long enough for a person to unlock the keychain.
constexpr std::chrono::seconds answerLimit{60};

/// QtKeychain queues all jobs on one object, which stays with the thread that started the first. That thread must
/// outlive every caller and run an event loop, which neither a worker nor a blocked main thread does.
class JobThread {
public:
    JobThread()
    {
        m_context.moveToThread(&m_thread);
        m_thread.setObjectName("keychain");
        m_thread.start();
    }

    ~JobThread()
    {
        m_thread.quit();
        m_thread.wait();
    }

    Q_DISABLE_COPY_MOVE(JobThread)

    void post(std::function<void()> task) { QMetaObject::invokeMethod(&m_context, std::move(task)); }

private:
    QThread m_thread;
    QObject m_context;
};

/// Without this check, D-Bus would try to launch a bus of its own.
bool hasSessionBus()
{
    const QString runtimeFolder = qEnvironmentVariable("XDG_RUNTIME_DIR");
    return !qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS") ||
           (!runtimeFolder.isEmpty() && QFileInfo::exists(runtimeFolder + "/bus"));
}

Result<QByteArray> outcomeOf(QKeychain::Job* job)
{
    if (job->error() == QKeychain::EntryNotFound)
        return fail(Error::Code::NotFound, QString("The system keychain is locked, or no longer holds the secret."));
    if (job->error() != QKeychain::NoError)
        return fail(Error::Code::Failed, QString("The system keychain cannot be used: %1").arg(job->errorString()));
    const auto* reading = qobject_cast<QKeychain::ReadPasswordJob*>(job);
    return reading ? reading->binaryData() : QByteArray();
}

Result<QByteArray> run(const QString& name, const std::function<QKeychain::Job*()>& makeJob)
{
    if (!hasSessionBus())
        return fail(Error::Code::Failed, QString("The system keychain cannot be reached outside a desktop session."));

    static JobThread thread;
    // Shared, because a job cannot be cancelled: it may finish, and then deletes itself, after the wait has ended.
    const auto promise = std::make_shared<std::promise<Result<QByteArray>>>();
    auto future = promise->get_future();
    thread.post([name, makeJob, promise] {
        QKeychain::Job* job = makeJob();
        job->setKey(name);
        QObject::connect(
            job, &QKeychain::Job::finished, job, [job, promise] { promise->set_value(outcomeOf(job)); },
            Qt::SingleShotConnection);
        job->start();
    });
    if (future.wait_for(answerLimit) != std::future_status::ready) {
        return fail(Error::Code::Failed,
                    QString("The system keychain did not answer within %1 seconds.").arg(answerLimit.count()));
    }
    return future.get();
}

} // namespace

Result<> write(const QString& name, const QByteArray& secret)
{
    const auto makeJob = [secret] {
        auto* job = new QKeychain::WritePasswordJob(service);
        job->setBinaryData(secret);
        return job;
    };
    return run(name, makeJob).map([](const QByteArray&) {});
}

Result<QByteArray> read(const QString& name)
{
    return run(name, [] { return new QKeychain::ReadPasswordJob(service); });
}

Result<> remove(const QString& name)
{
    return run(name, [] { return new QKeychain::DeletePasswordJob(service); }).map([](const QByteArray&) {});
}

} // namespace belay::secrets::keychain
