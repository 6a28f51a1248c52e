#pragma once

#include <QListWidget>

namespace belay::views {

/// Things that wait, two lines each, with a countdown that runs.
class WaitList : public QListWidget {
    Q_OBJECT

public:
    struct Entry {
        /// The case or the run, as in "prod/12".
        QString id;
        QString title;
        QString detail;
        qint64 deadline = 0;
    };

    WaitList(const QString& title, const QString& objectName);

    /// The current entry stays current wherever it moves; if it is gone, the one in its place is. Emits no signal.
    void setEntries(const std::vector<Entry>& entries);
};

} // namespace belay::views
