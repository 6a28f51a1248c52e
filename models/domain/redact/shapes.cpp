#include "models/domain/redact/shapes.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/decoded.h"
#include "models/domain/redact/ruleset.h"
#include "models/domain/redact/valueshape.h"

namespace belay::domain::redaction {
namespace {

constexpr size_t shortestKeyBody = 16;

/// Where the body of a key ends: dots join its parts, and base64 padding may follow.
size_t endOfKeyBody(std::string_view text, size_t start)
{
    size_t end = skip(text, start, isWordByte);
    while (byteAt(text, end) == '.') {
        const size_t next = skip(text, end + 1, isWordByte);
        if (next - end < 10 && byteAt(text, next) != '.')
            break;
        end = next;
    }
    end = skipBack(text, end, end - start, [](char c) { return c == '.'; });
    return skip(text, end, [](char c) { return c == '='; });
}

/// Masks the first group that took part in each match, or else the match. Notes in `ends` where each mask ends.
void findMatches(std::string_view text, const ShapeRule& rule, Findings& findings, std::vector<size_t>& ends)
{
    const RE2& regex = rule.regex();
    if (!regex.Match(text, 0, text.size(), RE2::UNANCHORED, nullptr, 0))
        return;
    std::vector<re2::StringPiece> groups(static_cast<size_t>(regex.NumberOfCapturingGroups()) + 1);
    const auto offsetOf = [text](const char* byte) { return static_cast<size_t>(byte - text.data()); };
    for (size_t at = 0; at < text.size() && regex.Match(text, at, text.size(), RE2::UNANCHORED, groups.data(),
                                                        static_cast<int>(groups.size()));) {
        const auto group = std::find_if(groups.begin() + 1, groups.end(), [](auto part) { return !part.empty(); });
        const re2::StringPiece found = group == groups.end() ? groups.front() : *group;
        const std::string_view part(found.data(), found.size());
        if (!part.empty() && (!rule.check || rule.check(part))) {
            findings.addSecret(part, rule.label);
            ends.push_back(offsetOf(found.end()));
        }
        at = std::max(at + 1, offsetOf(groups.front().end()));
    }
}

/// Two-byte characters are the accented Latin, Greek and Cyrillic letters that an address may have.
bool isInTwoByteCharacter(std::string_view text, size_t at)
{
    const auto lead = static_cast<unsigned char>(isContinuation(text[at]) ? byteAt(text, at - 1) : text[at]);
    return lead >= 0xC3 && lead <= 0xD3;
}

size_t startOfMailbox(std::string_view text, size_t at)
{
    size_t start = at;
    while (start > 0 &&
           (isWordByte(text[start - 1]) || isOneOf(text[start - 1], ".+") || isInTwoByteCharacter(text, start - 1) ||
            (text[start - 1] == '\'' && isLetter(byteAt(text, start - 2)) && isLetter(text[start]))))
        --start;
    // What an escape leaves in front of it is looked at again once decoded.
    if (isOneOf(byteAt(text, start - 1), "\\%") && Decoded::from(text.substr(start - 1, 6), Decoded::Layer::AnyEscapes))
        return at;
    return skip(text.substr(0, at), start, [](char c) { return c == '.'; });
}

/// Empty unless a host name follows that is no version, as in `pkg@1.2.3`, and no file, as in `logo@2x.png`.
std::string_view domainAt(std::string_view text, size_t start)
{
    static constexpr std::string_view fileTypes[] = {"png", "jpg", "jpeg", "gif", "svg", "webp", "js", "css", "json"};
    size_t end = start;
    while (end < text.size() && (isAlnum(text[end]) || isOneOf(text[end], ".-") || isInTwoByteCharacter(text, end)))
        ++end;
    const std::string_view domain =
        between(text, start, skipBack(text, end, end - start, [](char c) { return c == '.' || c == '-'; }));
    const size_t dot = domain.rfind('.');
    const std::string_view top = domain.substr(dot + 1);
    const bool isHost = dot != npos && dot > 0 && top.size() >= 2 && (countDigits(top) == 0 || top.starts_with("xn--"));
    return isHost && std::ranges::find(fileTypes, top) == std::end(fileTypes) ? domain : std::string_view();
}

void findAddresses(std::string_view text, const std::vector<size_t>& secretEnds, Findings& findings)
{
    for (size_t at = text.find('@'); at != npos; at = text.find('@', at + 1)) {
        const size_t start = startOfMailbox(text, at);
        const std::string_view domain = domainAt(text, at + 1);
        // In `scheme://user:password@host` and `git@host:path` the host is worth reading.
        const bool isLogin = text.substr(0, start).ends_with("://") || between(text, start, at) == "git" ||
                             std::ranges::binary_search(secretEnds, at);
        if (start < at && !domain.empty() && !isLogin)
            findings.addPersonal(between(text, start, at + 1 + domain.size()), "e-mail",
                                 text.substr(at, domain.size() + 1));
    }
}

} // namespace

void findShapes(std::string_view text, Findings& findings)
{
    std::vector<const ShapeRule*> patterns = findings.rules().untriggered();
    size_t bodyEnd = 0;
    findings.rules().triggers().search(text, [&](size_t start, size_t length, const Trigger& trigger) {
        for (const ShapeRule* rule : trigger.neededBy) {
            if (std::ranges::find(patterns, rule) == patterns.end())
                patterns.push_back(rule);
        }
        if (!trigger.prefixOf || start < bodyEnd || isAlnum(byteAt(text, start - 1)))
            return;
        bodyEnd = endOfKeyBody(text, start + length);
        const std::string_view body = between(text, start + length, bodyEnd);
        const bool hasBothCases = std::ranges::any_of(body, isUpper) && std::ranges::any_of(body, isLower);
        if (body.size() >= shortestKeyBody && (hasBothCases || looksRandom(body)))
            findings.addSecret(between(text, start, bodyEnd), trigger.prefixOf->label);
    });

    std::vector<size_t> secretEnds;
    for (const ShapeRule* rule : patterns)
        findMatches(text, *rule, findings, secretEnds);
    std::ranges::sort(secretEnds);
    findAddresses(text, secretEnds, findings);
}

} // namespace belay::domain::redaction
