#pragma once

#include "models/tables/editmodel.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace belay::views {

/// A part of an edit as JSON text. Each valid state of the text goes to the model; an invalid one stays as typed.
class RawEditor : public QWidget {
    Q_OBJECT

public:
    RawEditor();

    /// Shows all of it, or where that is too large, what is around `row`. What was typed before is gone.
    void open(tables::EditModel* model, const QModelIndex& row);
    void release();

    /// Why the text is not in the model; else empty.
    QString problem() const;
    bool canPointAtProblem() const { return m_fault && m_fault->position >= 0; }
    void pointAtProblem();

signals:
    void problemChanged();

private:
    void takeTyping();
    void setFault(std::optional<tables::RawDraft::Fault> fault);

    tables::EditModel* m_model = nullptr;
    QPersistentModelIndex m_scope;
    std::optional<tables::RawDraft> m_raw;
    std::optional<tables::RawDraft::Fault> m_fault;
    QString m_taken;
    QPlainTextEdit* m_text;
    QLabel* m_hint;
};

} // namespace belay::views
