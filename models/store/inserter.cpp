#include "models/store/inserter.h"

#include <bit>

namespace belay::store {
namespace {

constexpr size_t valuesPerInsert = 1000;
constexpr qsizetype bytesPerInsert = 2 << 20;

qsizetype sizeOf(const QVariant& value)
{
    if (value.typeId() == QMetaType::QString)
        return value.toString().size();
    return value.typeId() == QMetaType::QByteArray ? value.toByteArray().size() : 0;
}

} // namespace

Inserter::Inserter(Db& db, QString target, size_t columns, QString tail)
    : m_db(db), m_target(std::move(target)), m_tail(std::move(tail)), m_columns(columns),
      m_fullBatch(std::bit_floor(valuesPerInsert / columns))
{
}

void Inserter::add(const Values& row)
{
    m_held.insert(m_held.end(), row.begin(), row.end());
    for (const Value& value : row)
        m_heldBytes += sizeOf(value.variant());
    if (m_held.size() == m_fullBatch * m_columns || m_heldBytes > bytesPerInsert)
        flush();
}

void Inserter::flush()
{
    // In powers of two, so that a few prepared statements serve any number of rows.
    for (auto next = m_held.begin(); next != m_held.end();) {
        const size_t rows = std::bit_floor(static_cast<size_t>(m_held.end() - next) / m_columns);
        const auto first = std::exchange(next, next + static_cast<ptrdiff_t>(rows * m_columns));
        m_db.run(statementFor(rows), Values(first, next));
    }
    m_held.clear();
    m_heldBytes = 0;
}

QString Inserter::statementFor(size_t rows) const
{
    const QString row = '(' + placeholders(m_columns) + ')';
    return "INSERT INTO " + m_target + " VALUES " + QStringList(static_cast<qsizetype>(rows), row).join(", ") + ' ' +
           m_tail;
}

} // namespace belay::store
