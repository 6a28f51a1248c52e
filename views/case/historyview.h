#pragma once

#include "models/tables/caseactions.h"

#include <QHash>
#include <QWidget>

class QLineEdit;
class QTextEdit;
class QPushButton;

namespace belay::views {

/// A case's entries in the audit log, newest first, and a field for a note.
class HistoryView : public QWidget {
    Q_OBJECT

public:
    HistoryView(const tables::OpenCase& openCase, tables::CaseActions& actions);

protected:
    bool event(QEvent* event) override;

private:
    void refresh();
    void showEntries();

    const tables::OpenCase& m_case;
    tables::CaseActions& m_actions;
    QTextEdit* m_entries;
    QLineEdit* m_note;
    QPushButton* m_add;
    qint64 m_key = 0;
    /// The case and the newest entry that `m_entries` holds.
    std::pair<qint64, qint64> m_shown;
    /// Half-typed notes of the cases that are not open.
    QHash<qint64, QString> m_drafts;
};

} // namespace belay::views
