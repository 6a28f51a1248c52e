#pragma once

#include "models/engine/gates/workflowchange.h"
#include "models/tables/session.h"

class QDialog;
class QWidget;

// Each opens a dialog that shows the diff, and changes the workflow once an admin confirms it. They return at once.
namespace belay::views {

/// The request need not name the workflow. The dialog deletes itself.
QDialog* offerChange(tables::Session& session, qint64 workflowKey, const engine::ChangeRequest& request,
                     QWidget* parent);

void offerToAddGate(tables::Session& session, qint64 workflowKey, const QString& node, QWidget* parent);

/// `node` is a part of the gate, or stands behind it.
void offerToRemoveGate(tables::Session& session, qint64 workflowKey, const QString& node, QWidget* parent);

} // namespace belay::views
