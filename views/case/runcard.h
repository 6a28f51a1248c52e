#pragma once

#include "models/tables/opencase.h"

#include <QFrame>

class QComboBox;
class QLabel;

namespace belay::views {

class RunGraph;

/// What one attempt did: its finished writes, its graph, and a choice among the case's attempts.
class RunCard : public QFrame {
    Q_OBJECT

public:
    explicit RunCard(tables::OpenCase& openCase);

    /// A place in the outline of the attempt on show, or -1.
    int currentNode() const;

signals:
    void nodeChanged();

private:
    void refresh();
    void listAttempts(const domain::Attempts& attempts, qint64 current);
    void showAttempt(const domain::Attempt& attempt);

    tables::OpenCase& m_case;
    QLabel* m_writes;
    QComboBox* m_attempts;
    RunGraph* m_graph;
    QLabel* m_leftOut;
    /// The case, execution and status on show.
    std::tuple<qint64, qint64, bool> m_shown;
    /// The node that the person chose in this case, if any.
    QString m_chosenNode;
};

} // namespace belay::views
