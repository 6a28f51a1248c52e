#include "models/domain/redact/findings.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/decoded.h"
#include "models/domain/redact/mask.h"
#include "models/domain/redact/ruleset.h"

namespace belay::domain::redaction {
namespace {

/// Whether the span is the number in `"key": 123,`, whose mask needs quotes for the JSON to stay valid.
bool isJsonNumber(std::string_view text, size_t start, size_t end)
{
    const size_t colon = skipBack(text, start, 4, isBlank) - 1;
    const char keyEnd = byteAt(text, colon - 2);
    return skip(text, start, isDigit) == end && byteAt(text, colon) == ':' && byteAt(text, colon - 1) == '"' &&
           (isAlnum(keyEnd) || isNonAscii(keyEnd)) && isOneOf(byteAt(text, end), ",} \r\n");
}

} // namespace

bool Findings::add(Finding finding)
{
    if (finding.part.empty() || m_rules.isExempt(finding.part))
        return false;
    m_found.push_back(std::move(finding));
    return true;
}

void Findings::addSecret(std::string_view part, std::string_view label)
{
    if (add({part, label, Rank::Secret, {}}))
        m_known.add(part, label);
}

void Findings::addPersonal(std::string_view part, std::string_view label, std::string_view hint)
{
    add({part, label, Rank::Personal, std::string(hint)});
}

void Findings::addNamedPersonal(std::string_view part, std::string_view label, std::string_view hint)
{
    if (add({part, label, Rank::Personal, std::string(hint)}))
        m_known.add(part, label);
}

void Findings::addEcho(std::string_view part, std::string_view label)
{
    add({part, label, Rank::Echo, {}});
}

void Findings::moveToSource(size_t first, const Decoded& decoded)
{
    for (size_t i = first; i < m_found.size(); ++i)
        m_found[i].part = decoded.sourceOf(m_found[i].part);
}

std::string Findings::applyTo(std::string_view text)
{
    const auto startOf = [text](const Finding& finding) {
        return static_cast<size_t>(finding.part.data() - text.data());
    };
    std::ranges::stable_sort(m_found, {}, startOf);

    std::string masked;
    size_t copied = 0;
    for (auto next = m_found.begin(); next != m_found.end();) {
        const Finding* naming = &*next;
        const size_t start = startOf(*next);
        size_t end = start;
        bool mayHint = true;
        for (; next != m_found.end() && startOf(*next) <= end; ++next) {
            end = std::max(end, startOf(*next) + next->part.size());
            if (next->rank > naming->rank)
                naming = &*next;
            mayHint = mayHint && (next->rank != Rank::Echo || next->label == naming->label);
        }
        const std::string hinted = std::string(naming->label) + " …" + naming->hint;
        const bool hasHint = mayHint && !naming->hint.empty() && isMaskLabel(hinted);
        const std::string_view quote = isJsonNumber(text, start, end) ? "\"" : "";
        masked.append(between(text, copied, start)).append(quote);
        masked.append(maskFor(hasHint ? hinted : naming->label)).append(quote);
        copied = end;
    }
    return masked.append(text.substr(copied));
}

} // namespace belay::domain::redaction
