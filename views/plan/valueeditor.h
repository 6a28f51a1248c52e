#pragma once

#include "models/tables/editmodel.h"

#include <QPointer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace belay::views {

class Stepper;

/// Unlike `toPlainText`, it keeps a space that does not break.
QString typedText(const QPlainTextEdit& field);

/// The type and the value of one row of an edit. What is typed counts at once.
class ValueEditor : public QWidget {
    Q_OBJECT

public:
    ValueEditor();

    void setRow(tables::EditModel* model, const QModelIndex& index);
    /// A short value is selected, so that typing replaces it.
    void beginTyping();

signals:
    /// Enter was pressed in a value of one line.
    void finished();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showValue();
    void showPage();
    void showHint();
    void takeTyping();

    QPointer<tables::EditModel> m_model;
    QPersistentModelIndex m_index;
    QLabel* m_place;
    QComboBox* m_type;
    QPlainTextEdit* m_text;
    QCheckBox* m_flag;
    QLabel* m_hint;
    Stepper* m_pages;
    QPushButton* m_clear;

    QString m_value;
    /// The part of the value that is in the field, as the field has it, and where it starts.
    QString m_page;
    qsizetype m_pageStart = 0;
};

} // namespace belay::views
