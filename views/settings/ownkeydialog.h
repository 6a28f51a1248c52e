#pragma once

#include "models/tables/session.h"

#include <QDialog>

class QLineEdit;
class QPlainTextEdit;

namespace belay::views {

class Notice;

/// Asks for the read-only key with which this person reveals and plans in a team.
class OwnKeyDialog : public QDialog {
    Q_OBJECT

public:
    OwnKeyDialog(tables::Session& session, store::InstanceSettings settings, QWidget* parent);
    ~OwnKeyDialog() override;

private:
    void submit(bool saves);

    tables::Session& m_session;
    store::InstanceSettings m_settings;
    QLineEdit* m_key;
    QPlainTextEdit* m_headers;
    Notice* m_notice;
    tables::Job m_job;
};

} // namespace belay::views
