#include "models/store/logsource.h"

#include "models/store/server.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>
#include <QtEndian>

namespace belay::store {
namespace {

[[noreturn]] void giveUp(const QString& why)
{
    throw Abort{{Error::Code::Failed, why}};
}

[[noreturn]] void giveUp(const QSqlError& error)
{
    giveUp(error.databaseText().section('\n', 0, 0).simplified());
}

LogKey readKey(Row& row)
{
    return {row.integer(), row.text().trimmed(), row.text().trimmed()};
}

} // namespace

qint64 LogKey::digest() const
{
    const QByteArray hash =
        QCryptographicHash::hash((executionId + '\n' + createdAt).toUtf8(), QCryptographicHash::Sha256);
    return qFromBigEndian<qint32>(hash.constData());
}

LogSource::LogSource(const QString& location, const QString& table)
    : m_connectionName(QUuid::createUuid().toString()), m_table(table), m_isServer(isServer(location))
{
    static const QRegularExpression name(R"(\A(([^\W\d]\w*|"[^"\p{C}]+")(\.(?!\z)|\z)){1,2}\z)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    if (!name.match(table).hasMatch()) {
        throw Abort{{Error::Code::BadInput,
                     "Write the table's name as SQL does, such as ai_workflow_logs or ops.\"AI logs\"."}};
    }
    auto closing = qScopeGuard([&] { QSqlDatabase::removeDatabase(m_connectionName); });
    open(location);
    closing.dismiss();
}

LogSource::~LogSource()
{
    QSqlDatabase::removeDatabase(m_connectionName);
}

void LogSource::open(const QString& location)
{
    QSqlDatabase database = QSqlDatabase::addDatabase(m_isServer ? "QPSQL" : "QSQLITE", m_connectionName);
    if (m_isServer) {
        pointAtServer(database, location);
    } else if (QFileInfo(location).isFile()) {
        database.setDatabaseName(location);
        database.setConnectOptions("QSQLITE_OPEN_READONLY");
    } else {
        giveUp("There is no such file, and the address of a server starts with postgresql://.");
    }
    if (!database.open())
        giveUp(whyNotConnected(database));
    if (m_isServer)
        each("SET default_transaction_read_only = on; SET statement_timeout = '30s'; SET DateStyle = ISO", {});

    QSqlQuery query(database);
    if (!query.exec("SELECT * FROM " + m_table + " LIMIT 0"))
        giveUp(query.lastError());
    const QSqlRecord record = query.record();
    for (int place = 0; place < record.count(); ++place)
        m_columns << record.fieldName(place).toLower();
    for (const char* needed : {"id", "execution_id", "error_message", "created_at"}) {
        if (!m_columns.contains(needed))
            giveUp(QString("The table has no column named %1.").arg(needed));
    }
    const auto isNumber = [](const QString& type) { return type.contains("int") || type == "numeric"; };
    each(QString("SELECT %1(id) FROM %2 LIMIT 1").arg(m_isServer ? "pg_typeof" : "typeof", m_table), [&](Row& row) {
        if (!isNumber(row.text()))
            giveUp("Its column id must hold whole numbers that grow. On SQLite, that takes INTEGER PRIMARY KEY.");
    });
}

void LogSource::each(const QString& sql, const std::function<void(Row&)>& visit)
{
    QSqlQuery query(QSqlDatabase::database(m_connectionName, false));
    query.setForwardOnly(static_cast<bool>(visit));
    if (!query.exec(sql))
        giveUp(query.lastError());
    while (visit && query.next()) {
        Row row(query);
        visit(row);
    }
    if (query.lastError().isValid())
        giveUp(query.lastError());
}

/// As text, so that no driver reads a time in this machine's zone or an amount as floating point.
QString LogSource::select(const QStringList& columns) const
{
    QString sql = "SELECT id";
    for (const QString& column : QStringList{"execution_id", "created_at"} + columns) {
        sql += m_columns.contains(column)
                   ? QString(", substr(CAST(%1 AS TEXT), 1, %2)").arg(column).arg(maxTextLength + 1)
                   : ", NULL";
    }
    return sql + " FROM " + m_table;
}

QString LogSource::ownZone()
{
    QString zone = "UTC";
    if (m_isServer)
        each("SHOW TimeZone", [&](Row& row) { zone = row.text(); });
    return zone;
}

qint64 LogSource::highestId()
{
    qint64 highest = 0;
    each("SELECT MAX(id) FROM " + m_table, [&](Row& row) { highest = row.integer(); });
    return highest;
}

std::vector<LogKey> LogSource::keys(qint64 after, qint64 last, int limit)
{
    std::vector<LogKey> keys;
    each(select({}) + QString(" WHERE id > %1 AND id <= %2 ORDER BY id LIMIT %3").arg(after).arg(last).arg(limit),
         [&](Row& row) { keys.push_back(readKey(row)); });
    return keys;
}

std::vector<LogRow> LogSource::rows(qint64 first, qint64 last)
{
    std::vector<LogRow> rows;
    each(select({"workflow_id", "workflow_name", "failed_node", "error_message", "payload", "prompt_tokens",
                 "completion_tokens", "total_tokens", "cost_usd", "retry_count", "status"}) +
             QString(" WHERE id BETWEEN %1 AND %2 ORDER BY id").arg(first).arg(last),
         [&](Row& row) {
             rows.push_back({readKey(row), row.text().trimmed(), row.text(), row.text(), row.text(), row.text(),
                             row.text(), row.text(), row.text(), row.text(), row.text(), row.text()});
         });
    return rows;
}

} // namespace belay::store
