#include "models/store/db.h"

#include "models/store/dialect.h"
#include "models/store/trouble.h"

#include <QScopeGuard>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>

namespace belay::store {
namespace {

[[noreturn]] void abortWith(const QSqlError& error)
{
    if (const QString trouble = troubleWithCode(error.nativeErrorCode()); !trouble.isEmpty())
        throw Abort{{Error::Code::Failed, trouble}};
    // PostgreSQL's later lines quote the statement and its values.
    throw Abort{{Error::Code::Failed, "Database error: " + error.text().section('\n', 0, 0)}};
}

bool isLargeBlob(const Value& value)
{
    return value.variant().typeId() == QMetaType::QByteArray && value.variant().toByteArray().size() > 256'000;
}

} // namespace

QString storable(const QString& text)
{
    if (text.isNull())
        return "";
    QString whole = text.isValidUtf16() ? text : QString::fromUtf8(text.toUtf8());
    // The SQLite driver binds UTF-16, where this would be taken for a byte order mark.
    if (whole.startsWith(QChar::ByteOrderMark))
        whole[0] = QChar::ReplacementCharacter;
    for (const char16_t unfit : {u'\0', u'\xfffe', u'\xffff'})
        whole.replace(QChar(unfit), QChar::ReplacementCharacter);
    return whole;
}

QString placeholders(size_t count)
{
    return QStringList(static_cast<qsizetype>(count), "?").join(", ");
}

QVariant Row::next()
{
    return m_query.value(m_column++);
}

Db::Db(QString connectionName, bool isPostgres) : m_connectionName(std::move(connectionName)), m_isPostgres(isPostgres)
{
}

Db::~Db()
{
    // Closing frees a server's statements. Freeing them first would ask it once for each, even when it has gone.
    if (!m_isPostgres)
        m_statements.clear();
    QSqlDatabase::removeDatabase(m_connectionName);
}

int Db::run(const QString& sql, const Values& values)
{
    QSqlQuery& query = execute(sql, values);
    const int changed = query.numRowsAffected();
    query.finish();
    return changed;
}

void Db::each(const QString& sql, const Values& values, const std::function<void(Row&)>& visit)
{
    QSqlQuery& query = execute(sql, values);
    const auto finish = qScopeGuard([&] { query.finish(); });
    while (query.next()) {
        Row row(query);
        visit(row);
    }
    if (query.lastError().isValid())
        abortWith(query.lastError());
}

qint64 Db::integer(const QString& sql, const Values& values)
{
    return first(sql, values, &Row::integer).value_or(0);
}

qint64 Db::now()
{
    if (m_now == 0)
        m_now = dialectOf(*this).clock(*this);
    return m_now;
}

void Db::runPlain(const QString& sql)
{
    QSqlQuery query(QSqlDatabase::database(m_connectionName, false));
    if (!query.exec(sql))
        abortWith(query.lastError());
}

QSqlQuery& Db::execute(const QString& sql, const Values& values)
{
    auto statement = m_statements.find(sql);
    if (statement == m_statements.end()) {
        // Filters make new statements without end.
        if (m_statements.size() >= 256)
            m_statements.clear();
        auto query = std::make_unique<QSqlQuery>(QSqlDatabase::database(m_connectionName, false));
        query->setForwardOnly(true);
        if (!query->prepare(sql))
            abortWith(query->lastError());
        statement = m_statements.emplace(sql, std::move(query)).first;
    }
    QSqlQuery& query = *statement->second;
    // The server takes the time that it is on its way for silence.
    if (std::ranges::any_of(values, isLargeBlob))
        allowPauses(*this);
    for (size_t i = 0; i < values.size(); ++i)
        query.bindValue(static_cast<int>(i), values[i].variant());
    if (!query.exec())
        abortWith(query.lastError());
    return query;
}

} // namespace belay::store
