#include "models/domain/redact/mask.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace belay::domain {
namespace {

constexpr std::string_view opening = "[masked: ";
constexpr size_t longestLabel = 80;

template <typename Visit>
void forEachMask(std::string_view text, Visit visit)
{
    for (size_t at = findMask(text); at != std::string_view::npos; at = findMask(text, at + 1))
        visit(at, maskLength(text.substr(at)));
}

int countInText(std::string_view text)
{
    int count = 0;
    forEachMask(text, [&count](size_t, size_t) { ++count; });
    return count;
}

} // namespace

QList<MaskSpan> findMasks(const QString& text)
{
    const std::string bytes = text.toStdString();
    const auto decode = [&bytes](size_t from, size_t to) {
        return QString::fromStdString(bytes.substr(from, to - from));
    };
    QList<MaskSpan> masks;
    size_t bytesDone = 0;
    qsizetype unitsDone = 0;
    forEachMask(bytes, [&](size_t at, size_t length) {
        const QString label = decode(at + opening.size(), at + length - 1);
        masks.append({unitsDone + decode(bytesDone, at).size(), label.size() + std::ssize(opening) + 1, label});
        bytesDone = at + length;
        unitsDone = masks.last().start + masks.last().length;
    });
    return masks;
}

int countMasks(const Json& document)
{
    int count = document.is_string() ? countInText(document.get_ref<const std::string&>()) : 0;
    for (const Json& element : json::elements(document))
        count += countMasks(element);
    for (const auto& [key, member] : json::members(document))
        count += countInText(key) + countMasks(member);
    return count;
}

std::string maskFor(std::string_view label)
{
    return std::string(opening).append(label) + ']';
}

size_t maskLength(std::string_view text)
{
    if (!text.starts_with(opening))
        return 0;
    const std::string_view rest = text.substr(opening.size(), longestLabel + 1);
    const size_t end = rest.find(']');
    return end != std::string_view::npos && isMaskLabel(rest.substr(0, end)) ? opening.size() + end + 1 : 0;
}

size_t findMask(std::string_view text, size_t from)
{
    size_t at = text.find(opening, from);
    while (at != std::string_view::npos && maskLength(text.substr(at)) == 0)
        at = text.find(opening, at + 1);
    return at;
}

bool isMaskLabel(std::string_view label)
{
    const auto isBanned = [](char c) {
        return static_cast<unsigned char>(c) < ' ' || std::string_view("[]\"'`\\<>").find(c) != std::string_view::npos;
    };
    return !label.empty() && label.size() <= longestLabel && std::ranges::none_of(label, isBanned);
}

} // namespace belay::domain
