#pragma once

#include "models/tables/caseactions.h"

#include <QDialog>

class QLineEdit;

namespace belay::views {

/// "prod/12 · Orders", under a dialog's title.
QString subjectOf(const store::CaseRow& row);

/// Asks a person why, for the audit log. It deletes itself when closed.
class ReasonDialog : public QDialog {
    Q_OBJECT

public:
    struct Question {
        QString title;
        /// Which case it is about.
        QString subject;
        QString explanation;
        /// What the person accepts by going on.
        QStringList warnings;
        QString confirm;
        bool isReasonOptional = false;
        std::optional<domain::Plan> plan;
    };

    /// `draft` is a reason typed earlier.
    ReasonDialog(const Question& question, const QString& draft, QWidget* parent);

    static Question questionFor(const tables::Decision& decision, const store::CaseDetail& detail, const QString& user);
    static Question revealQuestion(const store::CaseRow& row);

signals:
    void answered(const QString& reason);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLineEdit* m_reason;
};

} // namespace belay::views
