#pragma once

#include "models/domain/names.h"
#include "models/domain/redact/redacted.h"

#include <QVariant>

#include <functional>
#include <memory>
#include <unordered_map>

class QSqlDriver;
class QSqlQuery;

namespace belay::store {

/// Ends a transaction from within. `Store` turns it into a result; it goes no further.
struct Abort {
    Error error;
};

/// Text as both databases give it back: without NUL, a noncharacter or half a surrogate pair.
QString storable(const QString& text);

/// A bound parameter. No column is nullable: a missing text is empty and a missing number is 0.
class Value {
public:
    Value(std::integral auto number) : m_value(static_cast<qint64>(number)) {}
    Value(domain::Named auto named) : m_value(domain::nameOf(named)) {}
    Value(const QString& text) : m_value(storable(text)) {}
    Value(const domain::Redacted& text) : Value(text.text()) {}
    Value(const QByteArray& bytes) : m_value(bytes.isNull() ? QByteArray("") : bytes) {}

    const QVariant& variant() const { return m_value; }

private:
    QVariant m_value;
};
using Values = std::vector<Value>;

/// Hands out a row's columns from left to right.
class Row {
public:
    explicit Row(const QSqlQuery& query) : m_query(query) {}

    qint64 integer() { return next().toLongLong(); }
    int count() { return next().toInt(); }
    bool flag() { return integer() != 0; }
    QString text() { return next().toString(); }
    QByteArray bytes() { return next().toByteArray(); }
    template <domain::Named Enum>
    Enum named()
    {
        if (const auto value = domain::fromName<Enum>(text()))
            return *value;
        throw Abort{{Error::Code::Failed, "The database holds a value that this version of Belay does not know."}};
    }

private:
    QVariant next();

    const QSqlQuery& m_query;
    int m_column = 0;
};

/// An open transaction. SQL is written once for SQLite and PostgreSQL, with `?` for parameters. Errors throw `Abort`.
class Db {
public:
    ~Db();
    Q_DISABLE_COPY_MOVE(Db)

    /// Returns how many rows it changed.
    int run(const QString& sql, const Values& values = {});

    /// As `run`, for taking out text that must not stay behind in SQLite's write-ahead log either.
    void erase(const QString& sql, const Values& values) { m_hasErased = run(sql, values) > 0 || m_hasErased; }

    /// For statements that cannot be prepared.
    void runPlain(const QString& sql);

    /// `visit` must not use the database.
    void each(const QString& sql, const Values& values, const std::function<void(Row&)>& visit);

    template <typename Read>
    auto list(const QString& sql, const Values& values, Read read)
    {
        std::vector<std::invoke_result_t<Read, Row&>> rows;
        each(sql, values, [&](Row& row) { rows.push_back(std::invoke(read, row)); });
        return rows;
    }

    template <typename Read>
    auto first(const QString& sql, const Values& values, Read read)
    {
        auto rows = list(sql, values, read);
        return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
    }

    /// The first column of the first row; 0 without one.
    qint64 integer(const QString& sql, const Values& values = {});

    /// Milliseconds since 1970, by the one clock that all users of the database share.
    qint64 now();

    /// Who acts: the operating-system account on SQLite, the login role on PostgreSQL.
    const QString& user() const { return m_user; }
    bool isPostgres() const { return m_isPostgres; }

private:
    friend class Connections;
    friend class Store;
    Db(QString connectionName, bool isPostgres);

    QSqlQuery& execute(const QString& sql, const Values& values);

    QString m_connectionName;
    bool m_isPostgres;
    QSqlDriver* m_driver = nullptr;
    QString m_user;
    qint64 m_now = 0;
    bool m_hasErased = false;
    std::unordered_map<QString, std::unique_ptr<QSqlQuery>> m_statements;
};

/// "?, ?, ?"
QString placeholders(size_t count);

} // namespace belay::store
