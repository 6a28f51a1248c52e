#include "tests/benchmark/windowdriver.h"

#include "tests/benchmark/stopwatch.h"
#include "views/queue/filterbar.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>

using namespace std::chrono_literals;

namespace belay::benchmark {
namespace {

std::unique_ptr<views::MainWindow> openWindow(tables::Session& session)
{
    session.startEngine();
    views::installTheme();
    auto window = std::make_unique<views::MainWindow>(session);
    window->show();
    return window;
}

} // namespace

WindowDriver::WindowDriver(const QString& location)
    : m_session(location), m_window(openWindow(m_session)), m_queue(find<tables::QueueModel>()),
      m_list(find<QTableView>("queueList"))
{
    // A virtual screen's pointer rests in its middle, where it could hold the list's rows in place.
    QCursor::setPos(0, 0);
}

QAction* WindowDriver::command(const QString& text, const QString& menu) const
{
    for (QAction* action : find<views::FilterBar>()->findChildren<QAction*>()) {
        const auto* parent = qobject_cast<QMenu*>(action->parent());
        const bool isInMenu = menu.isEmpty() || (parent && parent->title() == "Filter by " + menu);
        if (isInMenu && action->text().remove(QChar(0x2068)).startsWith(text))
            return action;
    }
    qFatal("The queue has no command %s. Is the database too small?", qUtf8Printable(text));
}

void WindowDriver::choose(const QString& text, const QString& menu) const
{
    command(text, menu)->trigger();
}

void WindowDriver::awaitRows(bool needsRow) const
{
    waitForPaint(m_list->viewport(), [&] {
        if (!m_queue->isListed() || m_queue->rowCount() == 0)
            return m_queue->isListed() && !needsRow;
        const int last = m_list->rowAt(m_list->viewport()->height() - 1);
        return m_queue->caseAt(std::max(m_list->rowAt(0), 0)) && (last < 0 || m_queue->caseAt(last));
    });
    if (!m_queue->error().isEmpty())
        qFatal("%s", qUtf8Printable(m_queue->error()));
}

void WindowDriver::settle() const
{
    waitUntil("the whole list", [this] { return m_queue->isWhole(); });
    idle(60ms);
}

void press(QWidget* widget, Qt::Key key)
{
    QKeyEvent event(QEvent::KeyPress, key, {});
    QApplication::sendEvent(widget, &event);
}

} // namespace belay::benchmark
