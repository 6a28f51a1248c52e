#pragma once

#include "models/tables/session.h"

#include <QWidget>

namespace belay::views {

class ApprovalsScreen : public QWidget {
    Q_OBJECT

public:
    explicit ApprovalsScreen(tables::Session&) {}

signals:
    /// To open a case, such as "prod/1234", in the queue.
    void caseRequested(const QString& name);
};

} // namespace belay::views
