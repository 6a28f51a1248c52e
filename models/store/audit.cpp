#include "models/store/audit.h"

#include "models/domain/cases/searchtext.h"
#include "models/store/auditchain.h"
#include "models/store/grants.h"
#include "models/store/sieves.h"
#include "models/store/totals.h"

#include <algorithm>
#include <limits>

namespace belay::store {
namespace {

/// What is left of the span past that entry.
AuditSpan restOf(AuditSpan span, AuditOrder order, qint64 past)
{
    if (past != 0 && order == AuditOrder::OldestFirst)
        span.after = std::max(span.after, past);
    else if (past != 0)
        span.before = std::min(span.before, past);
    return span;
}

std::vector<AuditEntry> selectEntries(Db& db, const AuditFilter& filter, AuditOrder order, AuditSpan span, int limit)
{
    const bool ascends = order == AuditOrder::OldestFirst;
    QStringList conditions = {"1 = 1"};
    Values values;
    const auto require = [&](bool applies, const char* condition, const Value& value) {
        if (applies) {
            conditions << condition;
            values.push_back(value);
        }
    };
    require(span.after > 0, "seq > ?", span.after);
    require(span.before != std::numeric_limits<qint64>::max(), "seq < ?", span.before);
    require(!filter.actor.isEmpty(), "actor = ?", filter.actor);
    require(!filter.action.isEmpty(), "action = ?", filter.action);
    require(filter.since != 0, "at >= ?", filter.since);
    require(filter.until != 0, "at < ?", filter.until);
    require(filter.onlyPeople, "actor <> ?", QString(engineActor));
    if (!filter.caseNames.isEmpty()) {
        conditions << "case_name IN (" + placeholders(static_cast<size_t>(filter.caseNames.size())) + ')';
        values.insert(values.end(), filter.caseNames.begin(), filter.caseNames.end());
    }
    values.emplace_back(limit);
    return db.list(QString("SELECT %1 FROM audit WHERE %2 ORDER BY seq %3 LIMIT ?")
                       .arg(auditColumns, conditions.join(" AND "), ascends ? "ASC" : "DESC"),
                   values, readAuditEntry);
}

bool holdsAll(const AuditEntry& entry, const QStringList& terms)
{
    const QString text = searchTextOf(entry);
    return std::ranges::all_of(terms, [&](const QString& term) {
        return text.contains(term) || (term.size() >= shortestHashSearched && entry.hash.startsWith(term));
    });
}

/// Hops along the column's index from one value to the next, however many entries share each.
QStringList distinctValues(Db& db, const QString& column)
{
    const QString next = QString("SELECT %1 FROM audit WHERE %1 > ? ORDER BY %1 LIMIT 1").arg(column);
    QStringList values;
    while (const auto value = db.first(next, {values.isEmpty() ? QString() : values.last()}, &Row::text)) {
        // Only an edit from outside leaves a value that reads back as another.
        if (values.contains(*value))
            break;
        values << *value;
    }
    values.sort();
    return values;
}

} // namespace

void appendAudit(Db& db, const NewAuditEntry& entry)
{
    const bool isByEngine = entry.isByEngine && mayRunEngine(db);
    if (!isByEngine && db.user() == engineActor)
        throw Abort{{Error::Code::Failed, QString("The name %1 is the engine's. Use another role.").arg(engineActor)}};

    AuditEntry next{.seq = 1,
                    .at = db.now(),
                    .actor = isByEngine ? engineActor : storable(db.user()),
                    .action = storable(entry.action),
                    .caseName = storable(entry.caseName),
                    .before = storable(entry.before.text()),
                    .after = storable(entry.after.text()),
                    .reason = storable(entry.reason.text()),
                    .previousHash = chainStart()};
    db.each(QStringLiteral("SELECT seq, hash FROM audit ORDER BY seq DESC LIMIT 1"), {}, [&](Row& row) {
        next.seq = row.integer() + 1;
        next.previousHash = row.text();
    });
    static const QString insert = QString("INSERT INTO audit (%1) VALUES (%2)").arg(auditColumns, placeholders(10));
    db.run(insert, {next.seq, next.at, next.actor, next.action, next.caseName, next.before, next.after, next.reason,
                    next.previousHash, hashOf(next)});
    noteCaseAction(db, entry.caseName, entry.action, entry.isByEngine);
}

qint64 revision(Db& db)
{
    return db.integer("SELECT MAX(seq) FROM audit");
}

std::vector<AuditEntry> auditEntries(Db& db, const AuditFilter& filter, AuditOrder order, qint64 past, int limit)
{
    const QStringList terms = domain::searchTerms(filter.search);
    // The two databases fold letter case differently, and neither folds accents, so the search is done here.
    const int batchSize = terms.isEmpty() ? limit : 1000;
    std::vector<AuditEntry> found;
    std::vector<AuditSpan> spans = auditSpansToRead(db, terms, filter.since, filter.until);
    if (order == AuditOrder::NewestFirst)
        std::ranges::reverse(spans);
    for (const AuditSpan& whole : spans) {
        for (AuditSpan span = restOf(whole, order, past); span.after < span.before;) {
            std::vector<AuditEntry> batch = selectEntries(db, filter, order, span, batchSize);
            for (AuditEntry& entry : batch) {
                span = restOf(span, order, entry.seq);
                if (terms.isEmpty() || holdsAll(entry, terms))
                    found.push_back(std::move(entry));
                if (std::ssize(found) == limit)
                    return found;
            }
            if (batch.empty() || std::ssize(batch) < batchSize)
                break;
        }
    }
    return found;
}

QStringList auditActors(Db& db)
{
    return distinctValues(db, "actor");
}

QStringList auditActions(Db& db)
{
    return distinctValues(db, "action");
}

} // namespace belay::store
