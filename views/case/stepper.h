#pragma once

#include <QWidget>

class QLabel;
class QSpinBox;

namespace belay::views {

/// "Run ‹ 2 › of 5": steps through any number of things, or takes a typed number. Hidden while there is one or none.
class Stepper : public QWidget {
    Q_OBJECT

public:
    Stepper(const QString& noun, const QString& objectName);

    /// Without `stepped`. `current` counts from 0.
    void setSteps(int count, int current);
    int current() const;
    bool isAtEnd() const;

signals:
    void stepped();

private:
    QSpinBox* m_number;
    QLabel* m_count;
};

} // namespace belay::views
