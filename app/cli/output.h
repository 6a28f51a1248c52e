#pragma once

#include "models/domain/json.h"

#include <vector>

// Results go to standard output, notices to standard error. Text from runs reaches a terminal only through these
// functions, which take out whatever could act on it.
namespace belay::cli {

void printLine(const QString& line = {});
void printNotice(const QString& line);
/// A document is indented; with `indent` below zero it is one line.
void printJson(const Json& value, int indent = -1);
/// As they are, for a command that is a filter.
void printBytes(QByteArrayView bytes);

/// A JSON list that is printed as it grows, one element a line.
class JsonList {
public:
    void add(const Json& element);
    void end() const;

private:
    bool m_isEmpty = true;
};

/// Aligned columns. A long table is printed in parts; its columns only ever widen.
class Table {
public:
    Table() = default;
    /// The titles are printed with the first row.
    explicit Table(QStringList titles) : m_titles(std::move(titles)) {}

    void add(QStringList cells);
    /// Prints the rows added since the last call.
    void print();

private:
    QStringList m_titles;
    std::vector<QStringList> m_rows;
    std::vector<int> m_widths;
};

/// For a column that must leave room for others.
QString shortened(const QString& text);

/// In the local time zone; empty for 0.
QString localTime(qint64 millisecondsSince1970);

/// Null in place of an empty text, and of the time 0.
Json textOrNull(const QString& text);
Json timeOrNull(qint64 millisecondsSince1970);

} // namespace belay::cli
