#pragma once

#include "models/engine/doctor/doctor.h"
#include "models/store/instances.h"
#include "models/store/store.h"

// What the parts of `checkUp` share.
namespace belay::engine {

/// The diagnoses of one subject.
class Chart {
public:
    explicit Chart(QString subject) : m_subject(std::move(subject)) {}

    void add(Grade grade, const QString& check, const QString& message, const QString& advice = {})
    {
        diagnoses.push_back({grade, m_subject, check, message, advice});
    }

    /// Runs `work(Db&)`, which adds what it finds. Where the database fails it, that is the finding.
    void examine(store::Store& store, const QString& check, const std::function<void(store::Db&)>& work);

    /// Whether the secret can be read from here, and by nobody who should not.
    bool checkSecret(const QString& check, const QString& reference);

    /// `whose` is "n8n" or the like.
    void checkClock(const QString& whose, qint64 aheadMs);

    std::vector<Diagnosis> diagnoses;

private:
    QString m_subject;
};

/// In the local zone, to the minute.
QString chartTime(qint64 time);

/// Null where there is nothing more to check in it.
std::unique_ptr<store::Store> checkDatabase(Chart& chart, const QString& location, CheckupDepth depth,
                                            const std::stop_token& stop);

/// Asks n8n. `zone` is the instance's time zone, if Belay has seen it.
void checkN8n(Chart& chart, const store::InstanceSettings& settings, const QString& zone, const std::stop_token& stop);

} // namespace belay::engine
