#pragma once

#include "models/engine/bulk/bulkacts.h"
#include "models/tables/session.h"

class QWidget;

// Each opens a dialog, which carries the command out and stays only to say what was refused.
namespace belay::views {

void offerToAssign(tables::Session& session, std::vector<store::CaseRow> cases, QWidget* parent);
void offerToSnooze(tables::Session& session, std::vector<store::CaseRow> cases, QWidget* parent);

/// For any event of `engine::BulkAct`; without one, it offers to assign. `subject` names the cases.
void offerToAct(tables::Session& session, std::optional<domain::Event> event, std::vector<engine::SeenCase> cases,
                const QString& subject, QWidget* parent);

} // namespace belay::views
