#include "models/domain/costs/pricetable.h"

#include "models/domain/costs/pricelist.h"

#include <QHash>
#include <QRegularExpression>
#include <QUrl>

#include <deque>
#include <mutex>

namespace belay::domain {
namespace {

constexpr qsizetype maxRemembered = 10'000;
constexpr qsizetype maxModelLength = 300;

/// One origin's rows for one model at one provider.
struct Entry {
    QString model;
    QRegularExpression pattern;
    std::vector<PriceRow> rows;
};
using Entries = std::vector<const Entry*>;

QRegularExpression compiled(const QString& pattern)
{
    return QRegularExpression(pattern.isEmpty() ? "(?!)" : pattern, QRegularExpression::CaseInsensitiveOption);
}

/// The prices of one origin.
class Layer {
public:
    void add(const PriceRow& row)
    {
        Entry*& entry = m_byModel[{row.provider, row.model}];
        if (!entry) {
            entry = &m_entries.emplace_back(Entry{row.model, {}, {}});
            m_providersOf[row.model] << row.provider;
        }
        entry->rows.push_back(row);
        for (const QString& alias : row.aliases)
            m_byAlias.insert({row.provider, alias}, m_byAlias.value({row.provider, alias}, entry));
        if (!row.pattern.isEmpty() && entry->pattern.pattern().isEmpty()) {
            entry->pattern = compiled(row.pattern);
            m_withPattern[row.provider].push_back(entry);
        }
    }

    const Entry* named(const QString& provider, const QString& name) const
    {
        return m_byModel.value({provider, name}, m_byAlias.value({provider, name}));
    }

    const Entry* matching(const QString& provider, const QString& name) const
    {
        const Entries entries = m_withPattern.value(provider);
        const auto found = std::ranges::find_if(entries, [&](const Entry* one) { return name.contains(one->pattern); });
        return found == entries.end() ? nullptr : *found;
    }

    QStringList providersOf(const QString& model) const { return m_providersOf.value(model); }

private:
    std::deque<Entry> m_entries;
    QHash<std::pair<QString, QString>, Entry*> m_byModel;
    QHash<std::pair<QString, QString>, Entry*> m_byAlias;
    QHash<QString, Entries> m_withPattern;
    QHash<QString, QStringList> m_providersOf;
};

struct Provider {
    QString id;
    QRegularExpression names;
    QRegularExpression address;
    QRegularExpression makes;
    bool isMaker;
    QStringList fallbacks;
};

/// The name, and what is left of it as dates and labels of a release come off its end. Nothing else comes off:
/// "-mini" or ":8b" is another model.
QStringList releasesOf(QString name)
{
    static const QRegularExpression release(
        R"((?:[-@]20\d\d-?[01]\d-?[0-3]\d|(?<=preview)-[01]\d-(?:[0-3]\d|20\d\d)|-00\d|-latest|-preview)\z)");
    QStringList names = {name};
    while (name.remove(release) != names.last())
        names << name;
    return names;
}

const PriceRow* rowFor(const Entry& entry, qint64 at, qint64 inputTokens)
{
    const qint64 minute = at / 60'000 % (qint64{24} * 60);
    const auto rank = [](const PriceRow& row) {
        return std::tuple(row.from, row.startMinute != row.endMinute, row.above);
    };
    const PriceRow* best = nullptr;
    for (const PriceRow& row : entry.rows) {
        const bool isInHours = row.startMinute < row.endMinute ? minute >= row.startMinute && minute < row.endMinute
                                                               : minute >= row.startMinute || minute < row.endMinute;
        const bool holds = row.from <= at && isInHours && (row.above == 0 || inputTokens > row.above);
        if (holds && (!best || rank(row) >= rank(*best)))
            best = &row;
    }
    return best;
}

std::optional<Money> costBy(const PriceRow& row, const Tokens& tokens)
{
    // The sum is of millionths of a unit, and is rounded once.
    __extension__ using Wide = __int128;
    constexpr qint64 million = 1'000'000;
    Wide sum = Wide{row.rate(Rate::Requests).value_or(Money()).units} * 1000;
    // Charges a part that has a price of its own, and returns how much of `whole` that was.
    const auto charge = [&](Rate rate, qint64 part, qint64 whole) {
        const std::optional<Money>& price = row.rate(rate);
        const qint64 count = price ? std::max<qint64>(std::min(part, whole), 0) : 0;
        sum += Wide{count} * price.value_or(Money()).units;
        return count;
    };
    qint64 input = std::max<qint64>(tokens.input, 0);
    qint64 output = std::max<qint64>(tokens.output, 0);
    input -= charge(Rate::CacheRead, tokens.cacheRead, input);
    const qint64 forAnHour = charge(Rate::CacheWriteHour, tokens.cacheWriteHour, input);
    input -= forAnHour;
    input -= charge(Rate::CacheWrite, std::max<qint64>(tokens.cacheWrite, 0) - forAnHour, input);
    input -= charge(Rate::Input, input, input);
    output -= charge(Rate::Reasoning, tokens.reasoning, output);
    output -= charge(Rate::Output, output, output);
    if (input > 0 || output > 0)
        return std::nullopt;
    return Money{
        static_cast<qint64>(std::min<Wide>((sum + million / 2) / million, std::numeric_limits<qint64>::max()))};
}

} // namespace

class PriceTable::Index {
public:
    explicit Index(const PriceList& added)
    {
        const std::vector<PriceProvider>& shipped = shippedPrices().providers;
        for (const PriceList* list : {&added, &shippedPrices()}) {
            for (const PriceRow& row : list->rows)
                m_layers.at(static_cast<size_t>(row.origin)).add(row);
            for (const PriceProvider& one : list->providers) {
                // What Belay knows of a provider stands; an import can add addresses and fallbacks to it.
                const auto found = std::ranges::find(shipped, one.id, &PriceProvider::id);
                const PriceProvider& known = found == shipped.end() ? one : *found;
                m_providers.push_back({one.id, compiled(found == shipped.end() ? one.names : QString()),
                                       compiled(one.address), compiled(known.makes), !known.makes.isEmpty(),
                                       known.fallbacks + one.fallbacks});
            }
        }
    }

    /// Those that can price the model, the winner first.
    Entries entriesFor(const QString& provider, const QString& address, const QString& model) const
    {
        const std::scoped_lock lock(m_mutex);
        const auto key = std::pair(model, std::pair(provider, address));
        if (const auto known = m_remembered.constFind(key); known != m_remembered.cend())
            return *known;
        if (m_remembered.size() >= maxRemembered)
            m_remembered.clear();
        return m_remembered[key] = model.size() > maxModelLength ? Entries() : find(provider, address, model);
    }

private:
    const Provider* firstProvider(const auto& fits) const
    {
        const auto found = std::ranges::find_if(m_providers, fits);
        return found == m_providers.end() ? nullptr : &*found;
    }

    const Provider* providerWith(const QString& id) const
    {
        const auto found = std::ranges::find(m_providers, id, &Provider::id);
        return found == m_providers.end() ? nullptr : &*found;
    }

    const Provider* providerNamed(const QString& name) const
    {
        const Provider* known = providerWith(providerId(name));
        return known ? known : firstProvider([&](const Provider& one) { return name.contains(one.names); });
    }

    /// Whose prices may hold for a call, and under which names, each with the most exact first.
    struct Search {
        QStringList providers;
        QStringList names;
    };

    Search searchFor(const QString& providerName, const QString& address, const QString& model) const
    {
        const QUrl url(address.contains("://") ? address : "https://" + address);
        const QString place =
            "https://" + url.host() + (url.port() > 0 ? ':' + QString::number(url.port()) : QString());
        const QString target = place + url.path().left(maxModelLength);
        const Provider* reached = firstProvider([&](const Provider& one) { return target.contains(one.address); });
        const Provider* provider = reached ? providerWith(reached->id) : providerNamed(providerName);

        // "models/gemini-2.5-pro", "openai/gpt-4o" and "openrouter/openai/gpt-4o".
        const QString whole = model.trimmed().toLower();
        QString bare = whole.contains("/models/") ? whole.section("/models/", -1) : whole;
        Search search{{}, releasesOf(whole) + releasesOf(bare)};
        QStringList vendors;
        while (bare.contains('/')) {
            const Provider* vendor = providerWith(providerId(bare.section('/', 0, 0)));
            if (!vendor && !bare.startsWith("models/"))
                break;
            if (vendor)
                vendors << vendor->id << vendor->fallbacks;
            bare = bare.section('/', 1);
            search.names << releasesOf(bare);
        }
        search.names.removeDuplicates();

        if (!url.host().isEmpty())
            search.providers << place.section('/', -1) << url.host();
        // A maker's node often calls somebody else who speaks its protocol. Any other host has prices of its own.
        const bool isCertain = reached || (provider && !provider->isMaker);
        if (!isCertain && (!provider || provider->id == "openai"))
            search.providers << vendors;
        search.providers << (provider ? QStringList{provider->id} + provider->fallbacks
                                      : QStringList{providerId(providerName)});
        if (!isCertain) {
            for (const Provider& maker : m_providers) {
                if (bare.contains(maker.makes))
                    search.providers << maker.id;
            }
        }
        search.providers << QString();
        // A provider of people's own naming matches no call, and so stands for any. A host does not.
        const auto isHost = [](const QString& name) {
            return name.contains('.') || name.contains(':') || name == "localhost";
        };
        for (const QString& name : std::as_const(search.names)) {
            if (const QStringList own = layer(PriceOrigin::Own).providersOf(name);
                !isCertain && own.size() == 1 && !providerWith(own[0]) && !isHost(own[0]))
                search.providers << own;
        }
        search.providers.removeDuplicates();
        return search;
    }

    /// What the imported and the shipped list say of a model.
    struct Listing {
        /// The names under which a price for it may stand.
        QStringList names;
        Entries entries;
        bool isExact = false;
    };

    Listing listingAt(const QString& provider, const QStringList& names) const
    {
        const Layer& imported = layer(PriceOrigin::Imported);
        const Layer& shipped = layer(PriceOrigin::Shipped);
        const auto either = [](const Entry* first, const Entry* second) { return first ? first : second; };

        // A shorter name that the lists know as another model does not count.
        Listing listing;
        const Entry* identity = nullptr;
        for (const QString& name : names) {
            const Entry* listed = either(imported.named(provider, name), shipped.named(provider, name));
            identity = either(identity, listed);
            if (!listed || listed->model == identity->model)
                listing.names << name;
        }
        listing.isExact = identity != nullptr;
        for (const QString& name : names)
            identity = either(identity, either(imported.matching(provider, name), shipped.matching(provider, name)));
        if (!identity)
            return listing;

        listing.names << identity->model;
        for (const Layer* list : {&imported, &shipped}) {
            for (const QString& name : std::as_const(listing.names)) {
                if (const Entry* entry = list->named(provider, name))
                    listing.entries.push_back(entry);
            }
        }
        return listing;
    }

    Entries find(const QString& providerName, const QString& address, const QString& model) const
    {
        const auto [providers, names] = searchFor(providerName, address, model);
        Listing listing;
        for (qsizetype place = 0; place < providers.size() && listing.entries.empty(); ++place)
            listing = listingAt(providers[place], names);

        Entries entries;
        const Layer& own = layer(PriceOrigin::Own);
        for (const QString& name : std::as_const(listing.names)) {
            for (const QString& provider : providers) {
                if (const Entry* entry = own.named(provider, name))
                    entries.push_back(entry);
            }
        }
        for (const QString& provider : providers) {
            if (const Entry* entry = own.matching(provider, names.first()); entry && !listing.isExact)
                entries.push_back(entry);
        }
        entries.insert(entries.end(), listing.entries.begin(), listing.entries.end());
        return entries;
    }

    const Layer& layer(PriceOrigin origin) const { return m_layers.at(static_cast<size_t>(origin)); }

    std::array<Layer, 3> m_layers;
    std::deque<Provider> m_providers;
    mutable std::mutex m_mutex;
    mutable QHash<std::pair<QString, std::pair<QString, QString>>, Entries> m_remembered;
};

PriceTable::PriceTable(const PriceList& added) : m_index(std::make_shared<const Index>(added)) {}

const PriceTable& PriceTable::shipped()
{
    static const PriceTable table{PriceList()};
    return table;
}

std::optional<Money> PriceTable::costOf(const QString& provider, const QString& address, const QString& model,
                                        qint64 at, const Tokens& tokens) const
{
    for (const Entry* entry : m_index->entriesFor(provider, address, model)) {
        if (const PriceRow* row = rowFor(*entry, at, tokens.input); row && row->hasPrice())
            return costBy(*row, tokens);
    }
    return std::nullopt;
}

} // namespace belay::domain
