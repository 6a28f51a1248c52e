#pragma once

#include "models/engine/bulk/batchstate.h"
#include "models/tables/session.h"

#include <QWidget>

class QLabel;

namespace belay::views {

class BatchCard;

/// The bulk replays that run, are stopped, or have ended within a day, whoever started them. Hidden without any.
class BatchStrip : public QWidget {
    Q_OBJECT

public:
    explicit BatchStrip(tables::Session& session);

signals:
    void refused(const belay::Error& error);

private:
    struct Listing {
        std::vector<engine::BatchProgress> shown;
        int more = 0;
    };

    void load();
    void showListing(const Listing& listing);
    BatchCard* addCard();

    tables::Session& m_session;
    std::vector<BatchCard*> m_cards;
    QLabel* m_more;
    QTimer* m_pause;
    bool m_isBusy = false;
    bool m_isStale = false;
};

} // namespace belay::views
