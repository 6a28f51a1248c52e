#pragma once

#include "models/tables/session.h"

#include <QLabel>

namespace belay::views {

/// Says whether a watcher is alive, and which.
class WatcherSign : public QLabel {
    Q_OBJECT

public:
    /// The brief one has the rest in its tooltip, and is empty for one who works alone on a file.
    enum class Length { Brief, Full };

    WatcherSign(const tables::Session& session, Length length);

private:
    void refresh();
    QString details() const;

    const tables::Session& m_session;
    Length m_length;
};

} // namespace belay::views
