#pragma once

#include "models/store/dialect.h"

#include <QDeadlineTimer>

namespace belay::engine {

/// How long a loop rests between two looks at the database: briefly while things happen, and longer on a server when
/// nothing has for a while.
class Pace {
public:
    Pace(const QString& location, std::chrono::milliseconds brisk)
        : m_brisk(brisk), m_quiet(store::dialectAt(location).quietInterval)
    {
    }

    std::chrono::milliseconds rest(bool isBusy)
    {
        if (isBusy)
            m_briskUntil.setRemainingTime(briskFor);
        return m_briskUntil.hasExpired() ? m_quiet : m_brisk;
    }

private:
    static constexpr std::chrono::seconds briskFor{2};

    std::chrono::milliseconds m_brisk;
    std::chrono::milliseconds m_quiet;
    QDeadlineTimer m_briskUntil{briskFor};
};

} // namespace belay::engine
