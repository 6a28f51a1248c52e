#include "models/store/prices.h"

#include "models/domain/costs/pricelist.h"

#include <QUuid>

#include <mutex>

namespace belay::store {
namespace {

using namespace domain;

constexpr qint64 noRate = -1;
constexpr char priceColumns[] = "origin, provider, model, valid_from, start_minute, end_minute, above, input, output, "
                                "cache_read, cache_write, cache_write_hour, reasoning, requests, aliases, pattern";

PriceRow readPrice(Row& row)
{
    PriceRow price{
        row.named<PriceOrigin>(), row.text(), row.text(), row.integer(), row.count(), row.count(), row.integer()};
    for (std::optional<Money>& rate : price.rates) {
        if (const qint64 units = row.integer(); units != noRate)
            rate = Money{units};
    }
    price.aliases = row.text().split(' ', Qt::SkipEmptyParts);
    price.pattern = row.text();
    return price;
}

void insertPrice(Db& db, const PriceRow& price, size_t place)
{
    Values values = {place,      price.origin,      price.provider,  price.model,
                     price.from, price.startMinute, price.endMinute, price.above};
    values.reserve(values.size() + rateCount + 2);
    for (const std::optional<Money>& rate : price.rates)
        values.emplace_back(rate ? rate->units : noRate);
    values.emplace_back(price.aliases.join(' '));
    values.emplace_back(price.pattern);
    db.run(QString("INSERT INTO prices (place, %1) VALUES (%2)").arg(priceColumns, placeholders(values.size())),
           values);
}

} // namespace

PriceTable priceTable(Db& db)
{
    static std::mutex mutex;
    static QString builtVersion;
    static std::optional<PriceTable> built;

    const QString version = priceVersion(db);
    const std::scoped_lock lock(mutex);
    if (!built || version != builtVersion) {
        built = PriceTable(addedPrices(db));
        builtVersion = version;
    }
    return *built;
}

QString priceVersion(Db& db)
{
    return shippedPricesDigest() +
           db.first("SELECT value FROM settings WHERE name = 'prices'", {}, &Row::text).value_or(QString());
}

PriceList addedPrices(Db& db)
{
    return {
        db.list(QString("SELECT %1 FROM prices ORDER BY place").arg(priceColumns), {}, readPrice),
        db.list("SELECT name, names, address, makes, fallbacks FROM price_providers ORDER BY place", {}, [](Row& row) {
            return PriceProvider{row.text(), row.text(), row.text(), row.text(),
                                 row.text().split(' ', Qt::SkipEmptyParts)};
        })};
}

void saveAddedPrices(Db& db, const PriceList& list)
{
    db.run("DELETE FROM prices");
    for (size_t place = 0; place < list.rows.size(); ++place)
        insertPrice(db, list.rows[place], place);
    db.run("DELETE FROM price_providers");
    for (size_t place = 0; place < list.providers.size(); ++place) {
        const PriceProvider& one = list.providers[place];
        db.run("INSERT INTO price_providers (place, name, names, address, makes, fallbacks) VALUES (?, ?, ?, ?, ?, ?)",
               {place, one.id, one.names, one.address, one.makes, one.fallbacks.join(' ')});
    }
    db.run("INSERT INTO settings (name, value) VALUES ('prices', ?) ON CONFLICT (name) DO UPDATE SET value = "
           "excluded.value",
           {QUuid::createUuid().toString(QUuid::Id128)});
}

} // namespace belay::store
