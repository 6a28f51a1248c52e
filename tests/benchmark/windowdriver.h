#pragma once

#include "models/tables/queuemodel.h"
#include "views/shell/mainwindow.h"

#include <QTableView>

namespace belay::benchmark {

/// The window that `belay` opens, with its engine running.
class WindowDriver {
public:
    explicit WindowDriver(const QString& location);

    template <typename Child>
    Child* find(const QString& name = {}) const
    {
        auto* child = m_window->findChild<Child*>(name);
        if (!child)
            qFatal("The window has no %s named '%s'.", Child::staticMetaObject.className(), qUtf8Printable(name));
        return child;
    }

    views::MainWindow& window() const { return *m_window; }
    const tables::Session& session() const { return m_session; }
    tables::QueueModel& queue() const { return *m_queue; }
    QTableView& list() const { return *m_list; }

    /// Triggers the command of the queue's filters whose text starts so, in the menu "Filter by `menu`" if given.
    void choose(const QString& text, const QString& menu = {}) const;
    /// As `choose`, but only finds it.
    QAction* command(const QString& text, const QString& menu = {}) const;

    /// Until the rows in view are painted with their content. An empty list counts unless `needsRow`.
    void awaitRows(bool needsRow = false) const;
    /// As a person would, lets the rest of the list and the counts come in.
    void settle() const;

private:
    tables::Session m_session;
    std::unique_ptr<views::MainWindow> m_window;
    tables::QueueModel* m_queue = nullptr;
    QTableView* m_list = nullptr;
};

void press(QWidget* widget, Qt::Key key);

} // namespace belay::benchmark
