#pragma once

#include "models/tables/reloader.h"

#include <QFrame>

class QVBoxLayout;

namespace belay::views {

class Notice;

/// A few things that call for a decision, each with its buttons. They act at once, and are no part of the draft.
class LiveCard : public QFrame {
    Q_OBJECT

public:
    struct Offer {
        QString objectName;
        QString text;
        /// What the question for a reason explains.
        QString explanation;
        std::function<Result<>(store::Store&, const QString& reason)> act;

        bool operator==(const Offer& other) const { return text == other.text; }
    };

    struct Item {
        /// Tells it from another that reads the same.
        QString id;
        QString title;
        QString detail;
        std::vector<Offer> offers;

        bool operator==(const Item&) const = default;
    };
    using Items = std::vector<Item>;

    /// `read` runs on another thread.
    LiveCard(tables::Session& session, const QString& caption, QString whenEmpty, Items (*read)(store::Db&));

    void load() { m_reader.load(); }

private:
    void take(Result<Items> items);
    void showItems();
    void ask(const Item& item, const Offer& offer);

    tables::Session& m_session;
    QString m_whenEmpty;
    std::optional<Items> m_items;
    QString m_whyNot;
    size_t m_shown = 4;
    Notice* m_notice;
    QVBoxLayout* m_rows;
    tables::Reloader m_reader;
};

/// The breakers that are open or forced.
LiveCard* breakersCard(tables::Session& session);
/// The workflows that do more than their tier is meant for.
LiveCard* lowTiersCard(tables::Session& session);

} // namespace belay::views
