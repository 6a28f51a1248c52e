#pragma once

#include "models/engine/care/carecommands.h"
#include "models/tables/reloader.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSpinBox;

namespace belay::views {

class Notice;

/// Backups, and for how long evidence is kept.
class DataPanel : public QWidget {
    Q_OBJECT

public:
    explicit DataPanel(tables::Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void absorb(const Result<engine::DataStanding>& standing);
    void showStanding();
    void chooseBackupFile();
    void backUp(const QString& path);
    void saveRetention();

    tables::Session& m_session;
    QLabel* m_summary;
    QPushButton* m_backUp;
    QPushButton* m_backUpTo;
    QSpinBox* m_days;
    QPushButton* m_saveDays;
    Notice* m_notice;
    std::optional<engine::DataStanding> m_standing;
    bool m_isBackingUp = false;
    tables::Reloader m_reloader;
};

} // namespace belay::views
