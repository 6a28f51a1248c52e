#pragma once

#include "models/engine/workflows/inspection.h"
#include "models/tables/session.h"

#include <QDialog>

class QLabel;

namespace belay::views {

class JsonView;
class Notice;

/// Shows a real run of a workflow, for a click on the field that is its business key. It deletes itself when closed.
class KeyDialog : public QDialog {
    Q_OBJECT

public:
    /// `subject` says which workflows the key is for.
    KeyDialog(tables::Session& session, const engine::WorkflowId& workflow, const QString& subject, bool hasKey,
              QWidget* parent);
    ~KeyDialog() override;

signals:
    /// With a key that is not set, to take the key away.
    void chosen(const belay::domain::BusinessKey& key);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void present(const Result<engine::SampleRun>& sample);
    void pick(const QModelIndex& index);
    void finish(const domain::BusinessKey& key);

    JsonView* m_fields;
    QLabel* m_caption;
    QLabel* m_choice;
    Notice* m_notice;
    QPushButton* m_confirm;
    engine::SampleRun m_sample;
    domain::BusinessKey m_key;
    tables::Job m_job;
};

} // namespace belay::views
