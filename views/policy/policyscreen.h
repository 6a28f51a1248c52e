#pragma once

#include "models/tables/session.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTimer;

namespace belay::tables {
class PolicyDraft;
}

namespace belay::views {

class LiveCard;
class LookBackCard;
class Notice;
class PauseSwitch;
class RuleEditor;

/// The policy's table and its editor. With unsaved edits, it asks before its window closes.
class PolicyScreen : public QWidget {
    Q_OBJECT

public:
    PolicyScreen(tables::Session& session, PauseSwitch& pause);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeHead(PauseSwitch& pause);
    QWidget* makeSide();
    QAction* addCommand(const QString& name, const QString& text, const QList<QKeySequence>& keys,
                        const std::function<void()>& act);
    void followDraft();
    void load();
    void loadCards();
    void refresh();
    void showProblem();
    void review();
    void openHistory();
    void chooseFile(bool isExport);
    void askBeforeClosing();
    void tell(const QString& text, bool isGood);

    tables::Session& m_session;
    tables::PolicyDraft* m_draft;
    QLabel* m_version;
    Notice* m_state;
    Notice* m_outcome;
    RuleEditor* m_editor;
    LookBackCard* m_lookBack;
    std::vector<LiveCard*> m_cards;
    QTimer* m_cardTimer;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QAction* m_import = nullptr;
    QAction* m_export = nullptr;
    QAction* m_revert = nullptr;
    QAction* m_save = nullptr;
};

} // namespace belay::views
