#pragma once

#include "views/theme/colors.h"

#include <QTableView>

#include <optional>

namespace belay::views {

/// Names at the left and figures at the right, all plain text. New content keeps the order and the selected row.
class FigureTable : public QTableView {
    Q_OBJECT

public:
    struct Cell {
        QString text;
        /// Sorts before the text does.
        double rank = 0;
        std::optional<Tone> tone;
        QString tip;
    };
    struct Line {
        QString key;
        std::vector<Cell> cells;
    };
    struct Content {
        QStringList nameTitles;
        QStringList figureTitles;
        /// The first columns divide the width by these shares. The others are as wide as what they hold.
        std::vector<int> shares = {1, 1};
        std::vector<Line> rows;
    };

    FigureTable(const QString& objectName, const QString& title);

    void setContent(Content content);
    /// Keeps the columns.
    void setRows(std::vector<Line> rows);
    void setEmptyText(const QString& text) { m_emptyText = text; }
    /// Makes it as high as its rows, within these numbers of them.
    void fitRows(int least, int most);
    /// Lets a click on a title sort by it. It starts with this column, highest first, or with -1 in the given order.
    void sortFrom(int column);
    /// Empty without a selected row.
    QString currentKey() const;

signals:
    /// By a click or Enter.
    void rowChosen(const QString& key);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    void fitHeight();
    void divideWidth();

    Model* m_model;
    QString m_emptyText;
    /// What each column has needed. They only grow, so that they do not twitch with each new run.
    std::vector<int> m_neededWidths;
    int m_leastRows = 0;
    int m_mostRows = 0;
};

} // namespace belay::views
