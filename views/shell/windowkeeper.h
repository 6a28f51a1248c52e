#pragma once

#include "views/shell/mainwindow.h"

namespace belay::views {

/// The window on one database, with its engine, notifications and links. When the person chooses another database,
/// all of it is made anew.
class WindowKeeper : public QObject {
    Q_OBJECT

public:
    /// Shows the window.
    explicit WindowKeeper(const QString& location);
    ~WindowKeeper() override;

    MainWindow& window() const;

private:
    struct Parts;

    void open(const QString& location);

    /// The last is in use. The others are closed, but to destroy one could wait for a database that hangs.
    std::vector<std::unique_ptr<tables::Session>> m_sessions;
    std::unique_ptr<Parts> m_parts;
};

} // namespace belay::views
