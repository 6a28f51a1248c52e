#pragma once

#include "models/tables/policydraft.h"

#include <QTableWidget>

namespace belay::views {

/// The four tiers. A row selects its tier, and a cell is edited in place.
class TierTable : public QTableWidget {
    Q_OBJECT

public:
    enum Column { Name, Retries, Timeout, Alert, Respond, Takeover, Workflows, ColumnCount };

    explicit TierTable(tables::PolicyDraft& draft);

signals:
    /// What was typed into a cell cannot be read.
    void refused(const QString& message);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();

    tables::PolicyDraft& m_draft;
};

} // namespace belay::views
