#pragma once

#include "models/tables/workflowmodel.h"

#include <QTableView>

namespace belay::views {

class WorkflowTable : public QTableView {
    Q_OBJECT

public:
    explicit WorkflowTable(tables::WorkflowFilter* rows);

    std::vector<tables::WorkflowEntry> selectedEntries() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    tables::WorkflowFilter* m_rows;
};

} // namespace belay::views
