#include "models/store/sieves.h"

#include "models/store/auditchain.h"
#include "models/store/dialect.h"

#include <QDeadlineTimer>

#include <bit>
#include <limits>

namespace belay::store {
namespace {

constexpr int longestGram = 4;
constexpr int largestSieve = 32 * 1024;
constexpr int smallestSieve = 16;
/// SQLite can read a byte of a blob only as a character, so the highest bit stays clear.
constexpr int bitsPerSieveByte = 7;
constexpr size_t mostProbes = 32;

/// Sieves are stored, so this must never change. One that is smaller than the largest takes `byte` modulo its size.
struct SieveBit {
    explicit SieveBit(QByteArrayView gram)
    {
        quint64 hash = 1;
        for (const char part : gram)
            hash = hash << 8 | static_cast<uchar>(part);
        hash *= 0x9e3779b97f4a7c15;
        hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
        byte = static_cast<int>(hash >> 49);
        mask = 1 << (hash >> 24 & 0xffff) % bitsPerSieveByte;
    }

    int byte = 0;
    int mask = 0;
};

class Sieve {
public:
    void add(const QString& foldedText)
    {
        const QByteArray text = foldedText.toUtf8();
        for (int length = 1; length <= longestGram; ++length) {
            for (qsizetype start = 0; start + length <= text.size(); ++start) {
                const SieveBit bit(QByteArrayView(text).sliced(start, length));
                m_bytes[bit.byte] |= bit.mask;
            }
        }
    }

    /// Halved for as long as that leaves at most half its bits set.
    QByteArray shrunk() const
    {
        std::vector<uchar> bytes = m_bytes;
        while (bytes.size() > smallestSieve) {
            std::vector<uchar> half(bytes.size() / 2);
            size_t setBits = 0;
            for (size_t i = 0; i < half.size(); ++i) {
                half[i] = bytes[i] | bytes[i + half.size()];
                setBits += half[i] == 0 ? 0 : std::popcount(half[i]);
            }
            if (setBits * 2 > half.size() * bitsPerSieveByte)
                break;
            bytes = std::move(half);
        }
        return {reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)};
    }

private:
    std::vector<uchar> m_bytes = std::vector<uchar>(largestSieve);
};

std::optional<qint64> unsievedCaseBlock(Db& db)
{
    return db.first("SELECT block FROM case_sieves WHERE length(bits) = 0 ORDER BY block DESC LIMIT 1", {},
                    &Row::integer);
}

/// They are made in order, and only for blocks that are full.
qint64 auditSieveCount(Db& db)
{
    return db.integer("SELECT MAX(block) + 1 FROM audit_sieves");
}

std::optional<qint64> unsievedAuditBlock(Db& db)
{
    const qint64 block = auditSieveCount(db);
    return revision(db) >= (block + 1) * auditEntriesPerSieve ? std::optional(block) : std::nullopt;
}

void sieveCases(Db& db, qint64 block)
{
    Sieve sieve;
    db.each("SELECT text FROM case_text WHERE case_id >= ? AND case_id < ?",
            {block * casesPerSieve, (block + 1) * casesPerSieve}, [&](Row& row) { sieve.add(row.text()); });
    db.run("UPDATE case_sieves SET bits = ? WHERE block = ?", {sieve.shrunk(), block});
}

void sieveAudit(Db& db, qint64 block)
{
    Sieve sieve;
    qint64 earliest = std::numeric_limits<qint64>::max();
    qint64 latest = 0;
    db.each(QString("SELECT %1 FROM audit WHERE seq >= ? AND seq < ?").arg(auditColumns),
            {block * auditEntriesPerSieve, (block + 1) * auditEntriesPerSieve}, [&](Row& row) {
                const AuditEntry entry = readAuditEntry(row);
                sieve.add(searchTextOf(entry));
                sieve.add(entry.hash.left(shortestHashSearched));
                earliest = std::min(earliest, entry.at);
                latest = std::max(latest, entry.at);
            });
    db.run("INSERT INTO audit_sieves VALUES (?, ?, ?, ?)", {block, earliest, latest, sieve.shrunk()});
}

/// The rarest first, as far as one can guess: the longest, and of those the last, where a reference has its number.
std::vector<SieveBit> probesFor(const QStringList& terms)
{
    std::vector<SieveBit> probes;
    probes.reserve(mostProbes);
    for (int length = longestGram; length > 0; --length) {
        for (const QString& term : terms) {
            const QByteArray text = storable(term).toUtf8();
            for (qsizetype start = text.size() - length; start >= 0 && probes.size() < mostProbes; --start)
                probes.emplace_back(QByteArrayView(text).sliced(start, length));
        }
    }
    return probes;
}

} // namespace

void dropCaseSieve(Db& db, qint64 caseKey)
{
    db.run(QStringLiteral("INSERT INTO case_sieves VALUES (?, ?) ON CONFLICT (block) "
                          "DO UPDATE SET bits = excluded.bits WHERE length(case_sieves.bits) > 0"),
           {caseKey / casesPerSieve, QByteArray()});
}

bool areSievesMissing(Db& db)
{
    return unsievedCaseBlock(db) || unsievedAuditBlock(db);
}

bool makeSieves(Db& db)
{
    for (const QDeadlineTimer turn(200); !turn.hasExpired();) {
        if (const auto cases = unsievedCaseBlock(db))
            sieveCases(db, *cases);
        else if (const auto entries = unsievedAuditBlock(db))
            sieveAudit(db, *entries);
        else
            return false;
    }
    return true;
}

SieveTest::SieveTest(const Db& db, const QStringList& foldedTerms)
    : sql("CASE WHEN length(bits) = 0 THEN TRUE ELSE TRUE")
{
    const QString isSet =
        " AND (" + QString(dialectOf(db).byteAt).arg("bits", "(? & (length(bits) - 1))") + " & ?) > 0";
    for (const SieveBit& probe : probesFor(foldedTerms)) {
        sql += isSet;
        values.insert(values.end(), {probe.byte, probe.mask});
    }
    sql += " END";
}

std::vector<AuditSpan> auditSpansToRead(Db& db, QStringList foldedTerms, qint64 since, qint64 until)
{
    constexpr qint64 endless = std::numeric_limits<qint64>::max();
    if (foldedTerms.isEmpty() && since == 0 && until == 0)
        return {{0, endless}};
    for (QString& term : foldedTerms) {
        // Of a hash, a sieve has only the start.
        if (std::ranges::all_of(term, [](QChar digit) { return QStringView(u"0123456789abcdef").contains(digit); }))
            term.truncate(shortestHashSearched);
    }
    std::vector<AuditSpan> spans;
    const auto add = [&](qint64 first, qint64 end) {
        if (!spans.empty() && spans.back().before == first)
            spans.back().before = end;
        else
            spans.push_back({first - 1, end});
    };
    SieveTest test(db, foldedTerms);
    test.values.insert(test.values.begin(), {since, until == 0 ? endless : until});
    db.each("SELECT block FROM audit_sieves WHERE latest_at >= ? AND earliest_at < ? AND " + test.sql +
                " ORDER BY block",
            test.values, [&](Row& row) {
                const qint64 first = row.integer() * auditEntriesPerSieve;
                add(first, first + auditEntriesPerSieve);
            });
    add(auditSieveCount(db) * auditEntriesPerSieve, endless);
    return spans;
}

} // namespace belay::store
