#include "models/engine/alerts/alertservice.h"

#include "models/domain/durations.h"
#include "models/engine/alerts/conditions.h"
#include "models/engine/alerts/triage.h"
#include "models/engine/channels/deliver.h"
#include "models/engine/holder.h"
#include "models/engine/pace.h"
#include "models/engine/roster.h"
#include "models/engine/task.h"
#include "models/store/alertsettings.h"
#include "models/store/alertstate.h"
#include "models/store/instances.h"
#include "models/store/outbox.h"
#include "models/store/schedules.h"
#include "models/store/store.h"

#include <QDeadlineTimer>

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using notify::Delivery;
using store::Send;
using store::SendStatus;

constexpr qint64 giveUpAfterMs = 3 * dayMs;
constexpr qint64 keepMs = 90 * dayMs;
/// After this, another engine takes a send to have died with its sender.
constexpr qint64 claimMs = 15'000;
constexpr qint64 maxAskedWaitMs = 3'600'000;
/// An instance is down once its sync has gone on failing for this long.
constexpr qint64 downAfterMs = 10'000;
constexpr char reachCondition[] = "unreachable";

/// A send under way.
struct Flight {
    store::Channel channel;
    Send send;
    notify::Message message;
    Delivery result;
    std::optional<Task> task;
};

bool isInCharge(store::Db& db)
{
    const Roster roster = rosterIn(db);
    // A window leaves them to a watcher, which has the channels' secrets.
    bool isAnothers =
        !roster.watchers.empty() && std::ranges::count(roster.watchers, ownHolderName(), &store::Watcher::holder) == 0;
    for (const auto& lease : roster.holders) {
        if (lease.second == ownHolderName())
            return true;
        isAnothers = isAnothers || store::isStandingHolder(db, lease.first, lease.second);
    }
    return !isAnothers;
}

std::optional<Send> nextSend(store::Db& db, const store::Channel& channel)
{
    if (!channel.isEnabled || channel.traits().purpose == domain::ChannelPurpose::Desktop)
        return std::nullopt;
    std::optional<Send> send = store::dueSend(db, channel.key);
    if (!send)
        return send;
    const store::ChannelTurn turn = store::channelTurn(db, channel.key);
    const bool isHeld = turn.heldUntil > db.now() && !hasHolderDied(turn.holder);
    return isHeld || turn.freeAt > db.now() ? std::nullopt : send;
}

/// Takes the channel's turn, so that no other engine sends to it meanwhile. Null where nothing is to be sent.
std::unique_ptr<Flight> claim(store::Db& db, const store::Channel& channel)
{
    std::optional<Send> send = nextSend(db, channel);
    if (!send)
        return {};
    const store::AlertRow alert = store::alertWithKey(db, send->alertKey);
    Result<notify::Message> message = notify::messageFromJson(alert.message);
    ++send->tries;
    if (!message) {
        send->status = SendStatus::Failed;
        send->error = message.error().message;
    }
    store::saveSend(db, *send);
    if (!message)
        return {};

    const std::vector<store::Handle> handles = store::handles(db);
    for (const QString& person : alert.people) {
        for (const store::Handle& handle : handles) {
            if (handle.channelKey == channel.key && handle.person.compare(person, Qt::CaseInsensitive) == 0)
                message->mentions << handle.handle;
        }
    }
    store::ChannelTurn turn = store::channelTurn(db, channel.key);
    turn.holder = ownHolderName();
    turn.heldUntil = db.now() + claimMs;
    turn.sends << db.now();
    turn.freeAt = domain::nextSendAt(channel.traits().rateLimits, turn.sends);
    store::saveChannelTurn(db, channel.key, turn);
    auto flight = std::make_unique<Flight>();
    flight->channel = channel;
    flight->send = *send;
    flight->message = std::move(*message);
    return flight;
}

void releaseTurn(store::Db& db, const Flight& flight)
{
    store::ChannelTurn turn = store::channelTurn(db, flight.channel.key);
    turn.heldUntil = 0;
    // The service counted it at some time up to now.
    if (!turn.sends.isEmpty())
        turn.sends.back() = db.now();
    const qint64 askedMs = std::min<qint64>(flight.result.retryAfter.count(), maxAskedWaitMs / 1000) * 1000;
    turn.freeAt = std::max(domain::nextSendAt(flight.channel.traits().rateLimits, turn.sends), db.now() + askedMs);
    store::saveChannelTurn(db, flight.channel.key, turn);
}

void land(store::Db& db, const Flight& flight)
{
    const Delivery& result = flight.result;
    releaseTurn(db, flight);
    store::saveChannelHealth(db, flight.channel.key, result.error);
    bool isNextCalled = false;
    for (Send& send : store::alertWithKey(db, flight.send.alertKey).sends) {
        const bool isWaiting = send.status == SendStatus::Waiting;
        if (send.channelKey == flight.channel.key && result.isDelivered()) {
            send.status = SendStatus::Sent;
            send.receipt = result.receipt;
        } else if (send.channelKey == flight.channel.key) {
            send.error = result.error;
            send.dueAt = db.now() + domain::resendWaitMs(send.tries, result.outcome == Delivery::Outcome::Refused);
        } else if (send.lane != flight.send.lane || !isWaiting) {
            continue;
        } else if (result.isDelivered()) {
            send.status = SendStatus::NotNeeded;
        } else if (send.place > flight.send.place && !std::exchange(isNextCalled, true) && send.tries == 0) {
            send.dueAt = std::min(send.dueAt, db.now());
        }
        store::saveSend(db, send);
    }
}

class AlertService {
public:
    explicit AlertService(store::Store& store) : m_store(store) {}

    void run(const std::stop_token& stop)
    {
        Pace pace(m_store.location(), 100ms);
        for (bool wasInCharge = false; !stop.stop_requested();) {
            landFlights();
            const bool isOurs =
                m_store.read([](store::Db& db) { return store::hasChannels(db) && isInCharge(db); }).value_or(false);
            if (isOurs && !wasInCharge)
                m_store.writeLightly(store::restartHeadStarts);
            wasInCharge = isOurs;
            const bool hasWorked = isOurs && m_store.read(isTriageDue).value_or(false) && m_store.write(triage);
            if (isOurs) {
                lookAround();
                startFlights();
            }
            const std::chrono::milliseconds rest = pace.rest(hasWorked || !m_flights.empty());
            m_alarm.sleep(hasWorked ? 5ms : rest, stop);
        }
        shutDown();
    }

private:
    void startFlights()
    {
        const auto ready = m_store.read([this](store::Db& db) {
            std::vector<store::Channel> channels = store::channels(db);
            std::erase_if(channels, [&](const store::Channel& channel) {
                return m_flights.contains(channel.key) || !nextSend(db, channel);
            });
            return channels;
        });
        for (const store::Channel& channel : ready.value_or(std::vector<store::Channel>())) {
            auto claimed = m_store.writeLightly([&](store::Db& db) { return claim(db, channel); });
            if (!claimed || !*claimed)
                continue;
            Flight& flight = *(m_flights[channel.key] = std::move(*claimed));
            flight.task.emplace(
                [&flight](const std::stop_token& stop) {
                    flight.result = deliver(flight.channel, flight.message, stop);
                },
                m_alarm);
        }
    }

    void landFlights()
    {
        std::erase_if(m_flights, [this](const auto& entry) {
            const Flight& flight = *entry.second;
            return flight.task->isDone() && m_store.write([&](store::Db& db) { land(db, flight); });
        });
    }

    void lookAround()
    {
        if (!m_nextLook.hasExpired())
            return;
        m_nextLook.setRemainingTime(1s);
        for (const store::Instance& instance : m_store.read(store::instances).value_or(std::vector<store::Instance>()))
            watchReach(instance);
        if (m_store.read([](store::Db& db) { return store::hasHopelessSends(db, db.now() - giveUpAfterMs); })
                .value_or(false))
            m_store.write([](store::Db& db) { store::giveUpSends(db, db.now() - giveUpAfterMs); });
        if (m_nextPruning.hasExpired()) {
            m_nextPruning.setRemainingTime(1h);
            m_store.writeLightly([](store::Db& db) { store::forgetAlertsBefore(db, db.now() - keepMs); });
        }
    }

    /// By this engine's own look, since the error may be left from long ago.
    bool isDown(const store::Instance& instance, qint64 now)
    {
        // A server that hangs takes a minute to fail again.
        constexpr qint64 hangMs = 45'000;
        const store::SyncStatus& sync = instance.sync;
        const qint64 since = m_failingSince.try_emplace(instance.key, now).first->second;
        const bool hangs = sync.failedAt > since - downAfterMs && sync.failedAt - sync.syncedAt > hangMs;
        return (hangs ? now : sync.failedAt) >= since + downAfterMs;
    }

    void watchReach(const store::Instance& instance)
    {
        const bool isFailing = !instance.sync.error.isEmpty();
        const auto isNews = m_store.read([&](store::Db& db) {
            if (!isFailing)
                m_failingSince.erase(instance.key);
            else if (!isDown(instance, db.now()))
                return false;
            return store::conditionIncident(db, {instance.key, 0, reachCondition}).has_value() != isFailing;
        });
        if (!isNews.value_or(false))
            return;
        const QString& name = instance.settings.name;
        const Condition condition{
            .instance = instance.key,
            .name = reachCondition,
            .text = isFailing ? "Belay cannot reach " + name + ", or read from it" : "Belay reads " + name + " again",
            .advice = "Check n8n and Belay's API key. Until then, no failure there is seen or retried.",
            .error = instance.sync.error};
        m_store.write([&](store::Db& db) { reportCondition(db, condition, isFailing); });
    }

    /// A send that is hung up on is made again, and may then show twice, so a quick one is waited for.
    void shutDown()
    {
        for (const QDeadlineTimer patience(1s); !m_flights.empty() && !patience.hasExpired(); landFlights())
            m_alarm.sleep(20ms, {});
        for (auto& entry : m_flights) {
            Flight& flight = *entry.second;
            flight.task.reset();
            m_store.write(
                [&](store::Db& db) { flight.result.isDelivered() ? land(db, flight) : releaseTurn(db, flight); });
        }
    }

    store::Store& m_store;
    Alarm m_alarm;
    /// By channel.
    std::map<qint64, std::unique_ptr<Flight>> m_flights;
    /// By instance.
    std::map<qint64, qint64> m_failingSince;
    QDeadlineTimer m_nextLook;
    QDeadlineTimer m_nextPruning;
};

} // namespace

void runAlertService(const QString& location, const std::stop_token& stop)
{
    while (!stop.stop_requested()) {
        if (const auto store = store::Store::open(location))
            return AlertService(**store).run(stop);
        Alarm().sleep(1s, stop);
    }
}

} // namespace belay::engine
