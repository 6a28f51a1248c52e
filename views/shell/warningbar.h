#pragma once

#include "models/tables/session.h"
#include "views/common/parts.h"

namespace belay::views {

/// Says on every screen what a replay has left in n8n, for as long as it is there.
class WarningBar : public Notice {
    Q_OBJECT

public:
    explicit WarningBar(tables::Session& session);

private:
    void refresh();

    tables::Session& m_session;
    tables::Job m_job;
};

} // namespace belay::views
