#pragma once

#include <QHash>
#include <QString>

#include <vector>

namespace belay::engine {

/// Counts sentences. Those that differ only in ids and numbers are one line.
class Tally {
public:
    struct Line {
        /// As it was said of the first.
        QString sentence;
        int count = 0;

        /// "It may have gone through. (12 such cases)"
        QString words() const;
    };

    void add(const QString& sentence);

    int total() const { return m_total; }
    /// The most frequent first, and at most `limit`: the last then stands for all the rest.
    std::vector<Line> lines(size_t limit = 5) const;

private:
    std::vector<Line> m_lines;
    QHash<QString, size_t> m_places;
    int m_total = 0;
};

/// "12,345 risky"
QString counted(qint64 count, const QString& what);

/// The sentence without its numbers.
QString gistOf(const QString& sentence);

} // namespace belay::engine
