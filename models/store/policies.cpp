#include "models/store/policies.h"

#include "models/store/cases.h"
#include "models/store/compression.h"
#include "models/store/workflows.h"

#include <QCryptographicHash>

#include <nlohmann/json.hpp>

namespace belay::store {
namespace {

using namespace domain;

constexpr char selectVersions[] = "SELECT number, saved_at, saved_by, reason, digest FROM policies ";

struct Stored {
    /// Without its policy.
    PolicyVersion version;
    QString digest;
};

Stored readStored(Row& row)
{
    return {{row.integer(), row.integer(), row.text(), row.text()}, row.text()};
}

Stored newest(Db& db)
{
    static const QString sql = QString(selectVersions) + "ORDER BY number DESC LIMIT 1";
    return db.first(sql, {}, readStored).value_or(Stored());
}

Policy policyNumbered(Db& db, qint64 number)
{
    const auto document = db.first("SELECT document FROM policies WHERE number = ?", {number}, &Row::text);
    Result<Policy> policy = document ? policyFromJson(*document) : defaultPolicy();
    // Going on by the default could retry what the saved policy forbids.
    if (!policy) {
        throw Abort{{Error::Code::Failed,
                     QString("Version %1 of the policy cannot be read. %2").arg(number).arg(policy.error().message)}};
    }
    return std::move(*policy);
}

struct Parsed {
    QString digest;
    Policy policy;
    std::shared_ptr<const ResponseTimes> times;
};

/// Good until the next call on this thread.
const Parsed& parsed(Db& db, const Stored& stored)
{
    thread_local Parsed cached;
    if (!cached.times || cached.digest != stored.digest) {
        const Policy policy = policyNumbered(db, stored.version.number);
        cached = {stored.digest, policy, std::make_shared<const ResponseTimes>(policy)};
    }
    return cached;
}

} // namespace

PolicyVersion currentPolicy(Db& db)
{
    Stored stored = newest(db);
    stored.version.policy = parsed(db, stored).policy;
    return std::move(stored.version);
}

PolicyVersion policyVersion(Db& db, qint64 number)
{
    const auto stored = db.first(QString(selectVersions) + "WHERE number = ?", {number}, readStored);
    if (!stored && number != 0) {
        throw Abort{
            {Error::Code::NotFound,
             QString("The policy has no version %1. The newest is %2.").arg(number).arg(newest(db).version.number)}};
    }
    PolicyVersion version = stored.value_or(Stored()).version;
    version.policy = policyNumbered(db, number);
    return version;
}

std::shared_ptr<const ResponseTimes> responseTimes(Db& db)
{
    return parsed(db, newest(db)).times;
}

qint64 insertPolicy(Db& db, const Policy& policy, const Redacted& reason)
{
    const auto before = responseTimes(db);
    const qint64 number = newest(db).version.number + 1;
    // Escaped, because a database does not keep every character.
    const auto document = QByteArray::fromStdString(toJson(policy).dump(-1, ' ', true, Json::error_handler_t::replace));
    const QByteArray digest = QCryptographicHash::hash(document, QCryptographicHash::Sha256).toHex();
    db.run("INSERT INTO policies (number, saved_at, saved_by, reason, digest, document) VALUES (?, ?, ?, ?, ?, ?)",
           {number, db.now(), db.user(), reason, QString::fromLatin1(digest), QString::fromLatin1(document)});

    // This also reads the document back, so one that could not be read is never committed.
    const auto after = responseTimes(db);
    if (*before == *after)
        return number;
    for (const WorkflowRow& workflow : workflows(db)) {
        for (const Tier tier : allOf<Tier>()) {
            if (before->within(tier, workflow.fullId()) != after->within(tier, workflow.fullId()))
                reorderCases(db, workflow.key, tier);
        }
    }
    return number;
}

std::vector<PolicyVersion> policyVersions(Db& db)
{
    std::vector<PolicyVersion> versions;
    for (qint64 number = newest(db).version.number; number >= 0; --number)
        versions.push_back(policyVersion(db, number));
    return versions;
}

QString pausedBy(Db& db)
{
    return db.first("SELECT value FROM settings WHERE name = 'paused_by'", {}, &Row::text).value_or(QString());
}

void savePausedBy(Db& db, const QString& person)
{
    db.run("INSERT INTO settings (name, value) VALUES ('paused_by', ?) "
           "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
           {person});
}

qint64 tierSince(Db& db, qint64 caseKey)
{
    return db.integer("SELECT MAX(tier_since) FROM workflows WHERE id IN "
                      "(SELECT workflow_id FROM executions WHERE case_id = ? AND case_id > 0)",
                      {caseKey});
}

void forEachFirstFailure(Db& db, qint64 since, const std::function<void(const FirstFailure&)>& visit)
{
    // A page at a time, because PostgreSQL's driver holds a whole result in memory.
    constexpr int pageSize = 5000;
    qint64 past = 0;
    for (int count = pageSize; count == pageSize;) {
        count = 0;
        db.each("SELECT c.id, i.name || '/' || w.n8n_id, w.tier, c.is_urgent, f.class, f.failed_node, f.message, "
                "f.outline FROM cases c CROSS JOIN failures f CROSS JOIN workflows w CROSS JOIN instances i "
                "WHERE c.id > ? AND c.failed_at >= ? AND c.is_manual = 0 AND f.instance_id = c.instance_id "
                "AND f.id = c.execution_id AND w.id = c.workflow_id AND i.id = c.instance_id ORDER BY c.id LIMIT ?",
                {past, since, pageSize}, [&](Row& row) {
                    ++count;
                    past = row.integer();
                    visit(
                        {row.text(),
                         row.named<Tier>(),
                         row.flag(),
                         {row.named<ErrorClass>(), row.text(), row.text(), {}, outlineFromJson(unpack(row.bytes()))}});
                });
    }
}

} // namespace belay::store
