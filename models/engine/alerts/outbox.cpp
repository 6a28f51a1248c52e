#include "models/engine/alerts/outbox.h"

#include "models/domain/durations.h"
#include "models/engine/channels/channelcommands.h"
#include "models/store/cases.h"
#include "models/store/outbox.h"

#include <QUuid>

namespace belay::engine {
namespace {

using domain::ChannelPurpose;
using domain::Tier;

/// Just short of a send's 5 s, so that the next channel has the message by the time that those are up.
constexpr qint64 headStartMs = 4500;
constexpr char pageLane[] = "page";

QString laneOf(const store::Channel& channel)
{
    static constexpr const char* lanes[] = {"chat", pageLane, "ticket", desktopLane};
    return lanes[static_cast<size_t>(channel.traits().purpose)];
}

bool isFor(const store::Channel& channel, const Audience& audience)
{
    if (!channel.isEnabled || (audience.since != 0 && channel.addedAt > audience.since))
        return false;
    const bool takesTier = !audience.tier || channel.takes(*audience.tier);
    switch (channel.traits().purpose) {
    case ChannelPurpose::Page:
        if (audience.isQuiet || !audience.tier)
            return false;
        // It takes L1 by default, which stands for whatever the policy says to phone.
        return audience.isPhoned ? takesTier || channel.takes(Tier::L1) : takesTier && audience.tier != Tier::L1;
    case ChannelPurpose::Ticket:
        return audience.getsTicket && takesTier;
    case ChannelPurpose::Chat:
    case ChannelPurpose::Desktop:
        break;
    }
    return audience.reads && takesTier;
}

qint64 insert(store::Db& db, notify::Message message, store::AlertRow row)
{
    if (message.id.isEmpty())
        message.id = newMessageId();
    if (message.at == 0)
        message.at = db.now();
    for (store::Send& send : row.sends)
        send.incident = message.incident.isEmpty() ? message.id : message.incident;
    row.kind = domain::nameOf(message.kind);
    row.isDrill = message.isDrill;
    row.message = toJson(message);
    return store::insertAlert(db, row);
}

store::Send sendTo(const store::Channel& channel)
{
    return {.channelKey = channel.key, .channel = channel.name, .lane = laneOf(channel)};
}

bool isOfClosedCase(store::Db& db, const store::AlertRow& alert)
{
    const Result<domain::RunId> id = domain::RunId::parse(alert.caseName);
    return id && !isOpen(store::caseOf(db, *id).state);
}

} // namespace

std::vector<store::Channel> channelsFor(store::Db& db, const Audience& audience)
{
    std::vector<store::Channel> channels = store::channels(db);
    std::erase_if(channels, [&](const store::Channel& channel) { return !isFor(channel, audience); });
    return channels;
}

Posted postAlert(store::Db& db, notify::Message message, const Audience& audience, const store::AlertScope& scope,
                 const QString& caseName)
{
    store::AlertRow row{
        .workflowKey = scope.workflowKey, .causeKey = scope.causeKey, .caseName = caseName, .people = audience.people};
    QMap<QString, qint64> headStarts;
    const std::vector<qint64> toldOfTrouble =
        message.kind == notify::Kind::Recovered ? store::chatsReached(db, message.incident) : std::vector<qint64>();
    for (const store::Channel& channel : channelsFor(db, audience)) {
        const bool isChat = channel.traits().purpose == ChannelPurpose::Chat;
        if (isChat && !toldOfTrouble.empty() && std::ranges::count(toldOfTrouble, channel.key) == 0)
            continue;
        store::Send& send = row.sends.emplace_back(sendTo(channel));
        if (isChat && !toldOfTrouble.empty())
            send.lane += " of " + QString::number(channel.key);
        // Channels with other tiers have other readers, so one cannot stand in for the other.
        else if (isChat && !audience.tier)
            send.lane += " for " + tiersText(channel);
        send.place = static_cast<int>(row.sends.size());
        send.headStartMs = headStarts[send.lane];
        // Nobody waits for a channel that is known to fail.
        headStarts[send.lane] += channel.health.isFailing() ? 0 : headStartMs;
    }
    if (row.sends.empty())
        return {};
    return {insert(db, std::move(message), std::move(row)), headStarts.contains(pageLane)};
}

qint64 postAlertTo(store::Db& db, const store::Channel& channel, notify::Message message)
{
    return insert(db, std::move(message), {.sends = {sendTo(channel)}});
}

void resolvePages(store::Db& db, notify::Message message)
{
    store::withdrawSends(db, message.incident, pageLane);
    const std::vector<qint64> tried = store::channelsTried(db, message.incident, pageLane);
    store::AlertRow row;
    for (const store::Channel& channel : store::channels(db)) {
        // Each has a page of its own to close, so none stands in for another.
        if (channel.traits().canResolve && std::ranges::count(tried, channel.key) > 0)
            row.sends.emplace_back(sendTo(channel)).lane = "resolve " + QString::number(channel.key);
    }
    message.kind = notify::Kind::Recovered;
    if (!row.sends.empty())
        insert(db, std::move(message), std::move(row));
}

void rerouteOrphanedAlerts(store::Db& db)
{
    constexpr int maxRerouted = 200;
    std::vector<store::Channel> channels = store::channels(db);
    std::erase_if(channels, [](const store::Channel& channel) { return !channel.isEnabled; });
    const auto isServed = [&](const store::Send& send) {
        return send.status == store::SendStatus::Sent || send.status == store::SendStatus::NotNeeded ||
               std::ranges::count(channels, send.channelKey, &store::Channel::key) > 0;
    };
    std::vector<store::AlertRow> alerts = store::alerts(db, {.since = db.now() - dayMs}, maxRerouted);
    std::ranges::reverse(alerts);
    for (store::AlertRow& alert : alerts) {
        const Result<notify::Message> message = notify::messageFromJson(alert.message);
        for (store::Send& send : alert.sends) {
            const auto servesLane = [&](const store::Send& other) {
                return other.lane == send.lane && isServed(other);
            };
            const auto heir = std::ranges::find_if(channels, [&](const store::Channel& channel) {
                return message && send.lane.startsWith(laneOf(channel)) &&
                       (!message->tier || channel.takes(*message->tier));
            });
            if (alert.isDrill || heir == channels.end() || std::ranges::any_of(alert.sends, servesLane) ||
                isOfClosedCase(db, alert))
                continue;
            send.status = store::SendStatus::NotNeeded;
            store::saveSend(db, send);
            store::AlertRow again = alert;
            again.sends = {sendTo(*heir)};
            insert(db, *message, std::move(again));
        }
    }
}

void noteShown(store::Db& db, qint64 alertKey, const QString& error)
{
    for (store::Send& send : store::alertWithKey(db, alertKey).sends) {
        // Another person's window may have shown it.
        if (send.lane != desktopLane || send.status == store::SendStatus::Sent)
            continue;
        send.status = error.isEmpty() ? store::SendStatus::Sent : store::SendStatus::Failed;
        send.error = error;
        ++send.tries;
        store::saveSend(db, send);
        store::saveChannelHealth(db, send.channelKey, error);
    }
}

QString newMessageId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

} // namespace belay::engine
