#pragma once

#include "models/tables/session.h"

#include <QScrollArea>

namespace belay::views {

/// Instances, people, the user's rules, appearance, and facts about this installation.
class SettingsScreen : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsScreen(tables::Session& session, QWidget* parent = nullptr);

signals:
    void databaseRequested();
};

} // namespace belay::views
