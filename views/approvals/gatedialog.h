#pragma once

#include "models/tables/session.h"

class QWidget;

// Each opens a dialog that shows the diff, and changes the workflow once an admin confirms it. They return at once.
namespace belay::views {

void offerToAddGate(tables::Session& session, qint64 workflowKey, const QString& node, QWidget* parent);

/// `node` is a part of the gate, or stands behind it.
void offerToRemoveGate(tables::Session& session, qint64 workflowKey, const QString& node, QWidget* parent);

} // namespace belay::views
