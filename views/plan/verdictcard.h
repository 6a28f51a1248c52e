#pragma once

#include "models/domain/verdict/verdict.h"

#include <QFrame>

class QGridLayout;
class QLabel;

namespace belay::views {

/// Makes `card` a card, and returns its layout.
QGridLayout* cardGrid(QFrame* card, const QString& objectName);

/// Whether a replay is safe, check by check.
class VerdictCard : public QFrame {
    Q_OBJECT

public:
    /// Its parts are called `name` with "Card" and "Headline". If it `isCompact`, a check that had nothing to decide is
    /// cut to one line.
    VerdictCard(const QString& name, bool isCompact);

    /// `headline` stands in place of the usual one.
    void setVerdict(const domain::Verdict& verdict, const QString& headline = {});

private:
    struct Line {
        QLabel* glyph;
        QLabel* title;
        QLabel* detail;
        QLabel* cutDetail;
    };

    bool m_isCompact;
    QGridLayout* m_grid;
    QLabel* m_headline;
    std::vector<Line> m_lines;
};

} // namespace belay::views
