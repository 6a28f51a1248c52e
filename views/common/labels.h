#pragma once

#include "views/theme/theme.h"

#include <QLabel>

// Qt takes any text that looks like HTML for rich text. Whatever came from a run goes through these.
namespace belay::views {

QLabel* plainLabel(const QString& text = {}, Look look = Look::Plain, QWidget* parent = nullptr);

/// A tooltip that shows `text` as it is, and wraps if it is long.
QString plainToolTip(const QString& text);

/// For buttons, tabs and menus, where an ampersand would mark a shortcut.
QString withoutMnemonics(QString text);

/// Without the marks that would turn the text after them around.
QString withoutBidiControls(QString text);

/// On one line, and fenced so that right-to-left text does not reorder what stands around it.
QString isolated(const QString& text);

/// One line of plain text that gives way in a layout. Where it is cut, its tooltip has the whole.
class ElidedLabel : public QLabel {
    Q_OBJECT

public:
    explicit ElidedLabel(Look look = Look::Plain, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString shownText() const;
};

} // namespace belay::views
