#pragma once

#include "models/tables/session.h"

#include <QWidget>

namespace belay::views {

class WorkflowsScreen : public QWidget {
    Q_OBJECT

public:
    explicit WorkflowsScreen(tables::Session&) {}

signals:
    /// To open a case, such as "prod/1234", in the queue.
    void caseRequested(const QString& name);
};

} // namespace belay::views
