#pragma once

#include "models/engine/instancecommands.h"
#include "models/tables/session.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QScrollArea;

namespace belay::views {

class Notice;

/// Asks for an instance, tests it and saves it.
class ConnectForm : public QWidget {
    Q_OBJECT

public:
    explicit ConnectForm(tables::Session& session, QWidget* parent = nullptr);
    ~ConnectForm() override;

    /// Changes that instance rather than adding one.
    void edit(const store::InstanceSettings& saved);
    /// Adds a button that emits `dismissed`.
    void allowDismissal();
    /// Adds a button that emits `teamRequested`.
    void offerTeam();

signals:
    /// It is saved, and the person has seen any warnings.
    void connected();
    void dismissed();
    void teamRequested();

private:
    enum KeySource { Typed, Variable, File };
    enum class Stage { Editing, Testing, Warned };

    QWidget* buildAdvanced();
    void showKeySource();
    void browseInto(QLineEdit* field, const QString& title);
    engine::InstanceDraft draft() const;
    void submit();
    void finish(const Result<engine::ConnectionReport>& report);
    void conclude();
    void setStage(Stage stage);

    tables::Session& m_session;
    std::optional<store::InstanceSettings> m_saved;
    Stage m_stage = Stage::Editing;
    tables::Job m_job;

    QScrollArea* m_scroll;
    QLabel* m_title;
    QWidget* m_fields;
    QLineEdit* m_address;
    QComboBox* m_keySource;
    QLineEdit* m_key;
    QPushButton* m_browseKey;
    QLabel* m_keyHint;
    QLineEdit* m_name;
    QPushButton* m_showAdvanced;
    QLineEdit* m_caFile;
    QCheckBox* m_keepCa;
    QPlainTextEdit* m_headers;
    QCheckBox* m_keepHeaders;
    Notice* m_notice;
    QPushButton* m_dismiss;
    QPushButton* m_submit;
    QPushButton* m_joinTeam;
};

} // namespace belay::views
