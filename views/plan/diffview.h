#pragma once

#include "models/domain/edit/diff.h"

#include <QWidget>

class QTextEdit;

namespace belay::views {

class Stepper;

/// Changes as before and after, with the words that differ marked. It asks for the height of its text, up to a limit
/// beyond which it scrolls, and lays out many changes a page at a time.
class DiffView : public QWidget {
    Q_OBJECT

public:
    DiffView();

    void setChanges(const domain::Changes& changes);
    /// Every change in full, as "Copy all" gives it.
    QString wholeText() const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void showPage();

    domain::Changes m_changes;
    /// The first change of each page, and then their number.
    std::vector<size_t> m_pageStarts{0, 0};
    QTextEdit* m_text;
    QWidget* m_footer;
    Stepper* m_pages;
};

} // namespace belay::views
