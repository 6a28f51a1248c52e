#pragma once

#include "views/theme/theme.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace belay::views {

/// Plain text that wraps and can be selected, and never widens its layout.
QLabel* paragraphLabel(const QString& text = {}, Look look = Look::Plain);

/// `text` up to `length`, with an ellipsis where it was cut.
QString shortened(const QString& text, qsizetype length);

/// For Belay's own sentences, which a right-to-left name at the start of a line would otherwise turn around.
QString leftToRight(const QString& sentences);

QPushButton* namedButton(const QString& text, const QString& objectName, Look look = Look::Plain);

/// Asks before something is lost for good. Enter cancels.
void confirmLoss(QWidget* parent, const QString& title, const QString& question, const QString& verb,
                 std::function<void()> goOn);

/// A tinted message with at most one button. It is hidden while it has no text.
class Notice : public QFrame {
    Q_OBJECT

public:
    explicit Notice(const QString& objectName);

    void showMessage(Tone tone, const QString& text, const QString& action = {});
    void clear() { showMessage(Tone::Neutral, {}); }
    QString text() const;

signals:
    void actionTriggered();

private:
    QLabel* m_glyph;
    QLabel* m_text;
    QPushButton* m_action;
};

/// Stands beside a tone's colour, so that colour is never the only signal.
QString glyphFor(Tone tone);

} // namespace belay::views
