#pragma once

#include "models/store/db.h"

namespace belay::store {

/// Inserts many rows with one statement, which spares a server's round trips.
class Inserter {
public:
    /// `target` is what stands between INSERT INTO and VALUES, and `tail` what follows the rows.
    Inserter(Db& db, QString target, size_t columns, QString tail = {});

    void add(const Values& row);
    /// Inserts the rows that are still held.
    void flush();

private:
    QString statementFor(size_t rows) const;

    Db& m_db;
    QString m_target;
    QString m_tail;
    size_t m_columns;
    size_t m_fullBatch;
    Values m_held;
    qsizetype m_heldBytes = 0;
};

} // namespace belay::store
