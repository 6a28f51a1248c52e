#pragma once

#include "models/tables/session.h"
#include "views/theme/colors.h"

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QProgressBar;

namespace belay::views {

class ElidedLabel;

/// How fresh each instance's data is, or why it is not, whether automatic action is paused, and who is acting.
class StatusBar : public QFrame {
    Q_OBJECT

public:
    StatusBar(const tables::Session& session, QAction* palette, QWidget* pauseSign);

private:
    struct Status {
        Tone tone = Tone::Good;
        QString text;
        QString details;
        /// Per mille, while history fills in.
        std::optional<int> progress;
    };

    struct Slot {
        QWidget* whole;
        QLabel* mark;
        ElidedLabel* text;
        QProgressBar* progress;
    };

    static Status statusOf(const store::Instance& instance);
    Slot addSlot();
    void refresh();

    const tables::Session& m_session;
    QHBoxLayout* m_instances;
    std::vector<Slot> m_slots;
    QLabel* m_user;
};

} // namespace belay::views
