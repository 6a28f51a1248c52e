#pragma once

#include <QWidget>

namespace belay::views {

/// The system's language, English or Chinese, for the next start.
class LanguageChoice : public QWidget {
    Q_OBJECT

public:
    LanguageChoice();
};

} // namespace belay::views
