#pragma once

#include "models/tables/session.h"

#include <QWidget>

namespace belay::views {

class PolicyScreen : public QWidget {
    Q_OBJECT

public:
    explicit PolicyScreen(tables::Session&) {}
};

} // namespace belay::views
