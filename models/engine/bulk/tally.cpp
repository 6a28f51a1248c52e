#include "models/engine/bulk/tally.h"

#include <QLocale>

#include <algorithm>

namespace belay::engine {

QString Tally::Line::words() const
{
    return count == 1 ? sentence : sentence + " (" + counted(count, "such cases") + ')';
}

void Tally::add(const QString& sentence)
{
    const QString gist = gistOf(sentence);
    if (!m_places.contains(gist)) {
        m_places.insert(gist, m_lines.size());
        m_lines.push_back({sentence});
    }
    ++m_lines[m_places.value(gist)].count;
    ++m_total;
}

std::vector<Tally::Line> Tally::lines(size_t limit) const
{
    std::vector<Line> lines = m_lines;
    std::ranges::stable_sort(lines, std::greater(), &Line::count);
    if (lines.size() > limit) {
        Line rest{"Other reasons."};
        for (; lines.size() >= limit; lines.pop_back())
            rest.count += lines.back().count;
        lines.push_back(rest);
    }
    return lines;
}

QString counted(qint64 count, const QString& what)
{
    return QLocale(QLocale::English).toString(count) + ' ' + what;
}

QString gistOf(const QString& sentence)
{
    return QString(sentence).removeIf([](QChar character) { return character.isDigit(); });
}

} // namespace belay::engine
