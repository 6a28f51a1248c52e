#pragma once

#include <QIcon>
#include <QWidget>

class QLabel;
class QPushButton;

namespace belay::views {

/// Stands where there is nothing to show, and says why and what to do next.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    explicit EmptyState(QWidget* parent = nullptr);

    /// All is plain text. Without `action` there is no button.
    void setContent(const QIcon& icon, const QString& title, const QString& advice, const QString& action = {});

signals:
    void actionTriggered();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
    QLabel* m_title;
    QLabel* m_advice;
    QPushButton* m_action;
};

} // namespace belay::views
