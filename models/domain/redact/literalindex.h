#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace belay::domain::redaction {

/// Finds many short strings at once, and takes new ones at any time without a rebuild. A filter on the first
/// `Shortest` bytes rules out nearly every position; the others cost a search of the sorted strings.
template <typename Value, size_t Shortest>
class LiteralIndex {
public:
    static constexpr size_t shortest = Shortest;
    /// Bounds the work at one position, which keeps a search linear in the text.
    static constexpr size_t longest = 64;

    size_t size() const { return m_literals.size(); }

    /// `literal` has between `shortest` and `longest` bytes. One that is present keeps its value.
    Value& add(std::string_view literal, const Value& value = {})
    {
        Value& stored = m_literals.try_emplace(std::string(literal), value).first->second;
        if (size() > m_filter.size() / 4) {
            m_filter.assign(std::max<size_t>(128, m_filter.size() * 4), 0);
            for (const auto& entry : m_literals)
                admit(entry.first);
        }
        admit(literal);
        return stored;
    }

    /// Calls `visit(start, length, value)` for each occurrence, in order of start.
    template <typename Visit>
    void search(std::string_view text, Visit visit) const
    {
        if (text.size() < Shortest || m_literals.empty())
            return;
        const uint64_t* filter = m_filter.data();
        const size_t lastBit = m_filter.size() * 64 - 1;
        uint64_t window = windowOf(text.substr(0, Shortest - 1));
        for (size_t at = 0; at + Shortest <= text.size(); ++at) {
            window = window << 8 | static_cast<unsigned char>(text[at + Shortest - 1]);
            const size_t bit = hash(window) & lastBit;
            if (filter[bit / 64] >> bit % 64 & 1)
                visitPrefixes(text.substr(at, longest), at, visit);
        }
    }

private:
    static uint64_t windowOf(std::string_view bytes)
    {
        uint64_t window = 0;
        for (const char byte : bytes)
            window = window << 8 | static_cast<unsigned char>(byte);
        return window;
    }

    static size_t hash(uint64_t window) { return (window & ~(~0ULL << 8 * Shortest)) * 0x9E3779B97F4A7C15ULL >> 34; }

    void admit(std::string_view literal)
    {
        const size_t bit = hash(windowOf(literal.substr(0, Shortest))) & (m_filter.size() * 64 - 1);
        m_filter[bit / 64] |= 1ULL << bit % 64;
    }

    template <typename Visit>
    void visitPrefixes(std::string_view probe, size_t at, Visit& visit) const
    {
        while (probe.size() >= Shortest) {
            const auto after = m_literals.upper_bound(probe);
            if (after == m_literals.begin())
                return;
            const auto& [literal, value] = *std::prev(after);
            auto shared = static_cast<size_t>(std::ranges::mismatch(literal, probe).in1 - literal.begin());
            if (shared == literal.size())
                visit(at, shared--, value);
            probe = probe.substr(0, shared);
        }
    }

    std::map<std::string, Value, std::less<>> m_literals;
    std::vector<uint64_t> m_filter;
};

} // namespace belay::domain::redaction
