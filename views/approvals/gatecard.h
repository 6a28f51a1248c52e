#pragma once

#include "models/store/gates.h"
#include "models/tables/session.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace belay::views {

class JsonView;
class Notice;

/// What is about to happen at a case's gate, or how its last gate ended. Hidden unless the case has or had one.
class GateCard : public QFrame {
    Q_OBJECT

public:
    explicit GateCard(tables::Session& session);

    /// What was revealed is dropped when the case or its gate changes, and when the card is hidden.
    void setCase(const store::CaseRow& row);

    /// Of the gate that it shows; empty for none.
    QString digest() const { return m_gate ? m_gate->digest : QString(); }

signals:
    void gateShown();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void load();
    void showStatus();
    void showRequest();
    void toggleReveal();
    void dropRevealed();

    tables::Session& m_session;
    store::CaseRow m_row;
    std::optional<store::Gate> m_gate;
    std::shared_ptr<const Json> m_request;
    std::shared_ptr<const Json> m_revealed;
    tables::Job m_loading;
    tables::Job m_revealing;

    QLabel* m_caption;
    QLabel* m_countdown;
    QPushButton* m_reveal;
    QAction* m_revealAction;
    QLabel* m_action;
    QLabel* m_facts;
    Notice* m_notice;
    JsonView* m_data;
};

} // namespace belay::views
