#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace belay::views {

class Stepper;

/// Read-only text of any length, with its masks marked. It is laid out a page at a time.
class TextPager : public QWidget {
    Q_OBJECT

public:
    static constexpr qsizetype pageLength = 12'000;

    TextPager(const QString& title, const QString& objectName);
    void setText(const QString& text);

private:
    void showPage();

    QString m_text;
    Stepper* m_pages;
    QPlainTextEdit* m_view;
};

} // namespace belay::views
