#pragma once

#include "models/engine/workflows/exportcheck.h"
#include "models/tables/session.h"

#include <QDialog>

class QLabel;
class QTreeWidget;

namespace belay::views {

class FindingList;

/// Checks exported workflows, and lists them with the gravest first. Closing it stops the check and deletes it.
class CheckDialog : public QDialog {
    Q_OBJECT

public:
    using Exports = std::vector<engine::CheckedExport>;
    /// Runs on another thread.
    using Check = std::function<Exports(const domain::Rules&, const std::stop_token&)>;

    CheckDialog(tables::Session& session, const Check& check, QWidget* parent);
    ~CheckDialog() override;

private:
    struct Row {
        QString path;
        Result<engine::CheckedWorkflow> workflow;
        int weight = 0;
    };

    static std::vector<Row> rowsOf(Exports exports);
    void present();
    void showCurrent();

    QLabel* m_summary;
    QTreeWidget* m_list;
    FindingList* m_findings;
    std::vector<Row> m_rows;
    tables::Job m_job;
};

/// The Workflows screen's dealings with files and the clipboard.
class ExportTools : public QWidget {
    Q_OBJECT

public:
    explicit ExportTools(tables::Session& session);

signals:
    void reported(bool wentWell, const QString& message);

private:
    void askForFiles();
    void checkClipboard();
    void askWhereToSave();

    tables::Session& m_session;
};

} // namespace belay::views
