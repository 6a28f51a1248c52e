#pragma once

#include "models/tables/queuepreview.h"

#include <QPointer>
#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace belay::views {

class EditAllDialog;
class Notice;
class PreviewView;

/// Stands in the case pane's place while several cases are selected, and has the same keys.
class BulkPanel : public QWidget {
    Q_OBJECT

public:
    explicit BulkPanel(tables::Session& session);

    /// An empty one also forgets the edit and the other choices.
    void setSelection(store::Selection selection);
    QList<QAction*> commands() const { return actions(); }

signals:
    void replayStarted();

private:
    QAction* addCommand(const QString& text, const QString& name, const QKeySequence& key,
                        const std::function<void()>& run);
    QPushButton* buttonFor(QAction* action);
    QCheckBox* addOption(const QString& text, const QString& name, const QKeySequence& key);
    QBoxLayout* buildReplayRow();
    QBoxLayout* buildOptionRow();
    QBoxLayout* buildActRow();
    void refresh();
    void refreshCommands();
    void choose(domain::Edit edit);
    void replay();
    void editAll();
    void offer(std::optional<domain::Event> event);

    tables::Session& m_session;
    tables::QueuePreview* m_preview;
    QLabel* m_title;
    QLabel* m_counts;
    QComboBox* m_pace;
    QLineEdit* m_reason;
    Notice* m_editNotice;
    Notice* m_notice;
    PreviewView* m_causes;
    QTimer* m_clock;
    QAction* m_replay = nullptr;
    QAction* m_editAll = nullptr;
    QAction* m_dropEdit = nullptr;
    QAction* m_wake = nullptr;
    QList<QAction*> m_acts;
    QCheckBox* m_current = nullptr;
    QCheckBox* m_fromStart = nullptr;
    QPointer<EditAllDialog> m_editDialog;
    /// The case that the edit is typed on.
    store::CaseRow m_sample;
    bool m_isStarting = false;
};

} // namespace belay::views
