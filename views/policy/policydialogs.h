#pragma once

#include "models/tables/policydraft.h"

#include <QDialog>

class QPushButton;
class QVBoxLayout;

namespace belay::views {

class Notice;

/// An area that owns `content`, and scrolls it up and down.
QWidget* scrolling(QWidget* content);

/// A title, a body, a notice and two buttons. It deletes itself when closed.
class PolicyDialog : public QDialog {
    Q_OBJECT

public:
    PolicyDialog(const QString& objectName, const QString& title, const QString& confirm, QWidget* parent);

    QVBoxLayout* body() const { return m_body; }
    Notice* notice() const { return m_notice; }
    QPushButton* confirmButton() const { return m_confirm; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QVBoxLayout* m_body;
    Notice* m_notice;
    QPushButton* m_confirm;
};

/// "approver saved version 8 at 14:02:11: reason"
QString whoSaved(const store::PolicyVersion& version);

/// Shows the diff, and saves it with a reason. Where someone else has saved meanwhile, it shows their changes first,
/// and offers to carry the edits over.
void offerToSave(tables::PolicyDraft& draft, QWidget* parent, const QString& reason = {});

/// Compares any two versions. `restore` gets the selected one.
void showHistory(tables::Session& session, bool mayRestore, QWidget* parent,
                 const std::function<void(const store::PolicyVersion&)>& restore);

/// Selects the workflow that is picked.
void offerOverride(tables::PolicyDraft& draft, QWidget* parent);

} // namespace belay::views
