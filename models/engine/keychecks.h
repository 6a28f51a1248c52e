#pragma once

#include "models/engine/task.h"
#include "models/store/instances.h"

#include <QDeadlineTimer>

#include <map>

namespace belay::engine {

/// Finds out whose secrets this process can read, on other threads, since a keychain can keep one waiting.
class KeyChecks {
public:
    explicit KeyChecks(Alarm& whenDone) : m_whenDone(whenDone) {}

    /// Empty until the first answer. It asks again when the settings have changed, and a while after an error.
    std::optional<Result<>> outcomeFor(const store::Instance& instance);
    void forget(qint64 instance) { m_checks.erase(instance); }

private:
    struct Check {
        store::InstanceSettings settings;
        std::optional<Result<>> outcome;
        QDeadlineTimer nextTry;
        /// The task's own, until it is done.
        Result<> found;
        std::optional<Task> task;
    };

    Alarm& m_whenDone;
    std::map<qint64, Check> m_checks;
};

} // namespace belay::engine
