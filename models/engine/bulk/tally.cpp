#include "models/engine/bulk/tally.h"

#include <algorithm>

namespace belay::engine {

void Tally::add(const QString& sentence, int count)
{
    const QString gist = gistOf(sentence);
    if (!m_places.contains(gist)) {
        m_places.insert(gist, m_lines.size());
        m_lines.push_back({sentence});
    }
    m_lines[m_places.value(gist)].count += count;
    m_total += count;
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

QString gistOf(const QString& sentence)
{
    return QString(sentence).removeIf([](QChar character) { return character.isDigit(); });
}

} // namespace belay::engine
