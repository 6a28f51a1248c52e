#pragma once

#include <QWidget>

class QPlainTextEdit;
class QTextDocument;

namespace belay::views {

class Stepper;

/// Shades each mask in it, from now on.
void markMasks(QTextDocument* document);

/// Read-only text of any length, with its masks marked. It is laid out a page at a time.
class TextPager : public QWidget {
    Q_OBJECT

public:
    static constexpr qsizetype pageLength = 12'000;
    static int pageCount(const QString& text);
    static qsizetype pageStart(const QString& text, int page);

    TextPager(const QString& title, const QString& objectName);
    void setText(const QString& text);

private:
    void showPage();

    QString m_text;
    Stepper* m_pages;
    QPlainTextEdit* m_view;
};

} // namespace belay::views
