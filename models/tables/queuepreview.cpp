#include "models/tables/queuepreview.h"

#include <QTimer>

using namespace std::chrono_literals;

namespace belay::tables {

QueuePreview::QueuePreview(Session& session, QObject* parent)
    : QObject(parent), m_session(session), m_pause(new QTimer(this))
{
    m_pause->setSingleShot(true);
    connect(m_pause, &QTimer::timeout, this, [this] {
        if (m_isStale)
            follow();
    });
    connect(&session, &Session::changed, this, &QueuePreview::follow);
}

void QueuePreview::setSelection(store::Selection selection)
{
    m_selection = std::move(selection);
    redo();
}

void QueuePreview::setChoice(domain::ReplayChoice choice)
{
    m_choice = std::move(choice);
    redo();
}

void QueuePreview::redo()
{
    m_preview.reset();
    m_error.clear();
    load();
    emit changed();
}

void QueuePreview::follow()
{
    m_isStale = m_choice == domain::ReplayChoice();
    if (m_isStale && !m_isBusy && !m_pause->isActive())
        load();
}

void QueuePreview::load()
{
    m_job.cancel();
    m_isStale = false;
    m_isBusy = !m_selection.causeKeys.empty() || !m_selection.caseKeys.empty();
    if (!m_isBusy)
        return;
    m_judged = std::make_shared<std::atomic<int>>(0);
    m_job = m_session.run(
        m_choice == domain::ReplayChoice() ? Lane::Heavy : Lane::Network, this,
        [selection = m_selection, choice = m_choice, judged = m_judged](store::Store& store,
                                                                        const std::stop_token& stop) {
            return engine::previewBulk(store, selection, choice, stop, [&](int cases) { *judged = cases; });
        },
        [this, began = std::chrono::steady_clock::now()](Result<engine::BulkPreview> made) {
            m_error = made ? QString() : made.error().message;
            m_preview = made ? std::make_shared<const engine::BulkPreview>(std::move(*made)) : nullptr;
            // While a bulk replay writes without a break, judging takes a quarter of a core at most.
            const auto took = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began);
            m_pause->start(std::max(3 * took, 300ms));
            m_isBusy = false;
            emit changed();
        });
}

} // namespace belay::tables
