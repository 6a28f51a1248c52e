#pragma once

#include "models/tables/session.h"

#include <QWidget>

class QPlainTextEdit;
class QPushButton;
class QTimer;

namespace belay::views {

class Notice;

/// The user's additions to the rule tables, checked as they are typed, with a box to try them on.
class RulesEditor : public QWidget {
    Q_OBJECT

public:
    explicit RulesEditor(tables::Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void load();
    void check();
    void save();
    void updateButtons();

    tables::Session& m_session;
    QPlainTextEdit* m_rules;
    QPlainTextEdit* m_sample;
    QPlainTextEdit* m_redacted;
    Notice* m_notice;
    Notice* m_conflict;
    QPushButton* m_revert;
    QPushButton* m_save;
    QTimer* m_pause;
    /// What the database holds.
    QString m_saved;
    tables::Job m_checkJob;
};

} // namespace belay::views
