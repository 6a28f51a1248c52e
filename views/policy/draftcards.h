#pragma once

#include "models/tables/policydraft.h"

#include <QFrame>

class QLabel;
class QListWidget;
class QPushButton;

namespace belay::engine {
class RecentFailures;
}

namespace belay::views {

/// What the selected rule would have done to the last 7 days, as saved and as edited.
class LookBackCard : public QFrame {
    Q_OBJECT

public:
    LookBackCard(tables::Session& session, const tables::PolicyDraft& draft);

    void load() { m_reader.load(); }

private:
    void refresh();

    const tables::PolicyDraft& m_draft;
    std::shared_ptr<const engine::RecentFailures> m_failures;
    QLabel* m_caption;
    QLabel* m_note;
    /// Saved and edited, for each figure.
    std::vector<std::pair<QLabel*, QLabel*>> m_cells;
    tables::Reloader m_reader;
};

/// The workflows that have a rule of their own, each with what differs from its tier.
class OverridesCard : public QFrame {
    Q_OBJECT

public:
    explicit OverridesCard(tables::PolicyDraft& draft);

private:
    void refresh();
    QString textFor(const QString& workflow) const;

    tables::PolicyDraft& m_draft;
    QStringList m_workflows;
    QListWidget* m_list;
    QLabel* m_none;
    QPushButton* m_add;
    QPushButton* m_remove;
};

} // namespace belay::views
