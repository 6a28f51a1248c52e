#include "models/domain/edit/masks.h"

#include "models/domain/edit/diff.h"
#include "models/domain/redact/mask.h"

#include <nlohmann/json.hpp>

#include <map>

namespace belay::domain {
namespace {

struct Span {
    qsizetype start = 0;
    qsizetype length = 0;
};

/// A number that is masked inside JSON text gains quotes, so those can count as part of a mask.
QList<MaskSpan> masksIn(const QString& text, bool withQuotes)
{
    QList<MaskSpan> masks = findMasks(text);
    qsizetype previousEnd = 0;
    for (MaskSpan& mask : masks) {
        if (withQuotes && mask.start > previousEnd && text[mask.start - 1] == '"' &&
            text.mid(mask.start + mask.length, 1) == "\"")
            mask = {mask.start - 1, mask.length + 2, '"' + mask.label};
        previousEnd = mask.start + mask.length;
    }
    return masks;
}

/// What each mask hid. The text between masks is looked for from both ends, and must be found in the same place.
std::optional<std::vector<Span>> hiddenSpans(const QString& shown, const QList<MaskSpan>& masks,
                                             const QString& original)
{
    const auto between = [&](qsizetype index) {
        const qsizetype from = index == 0 ? 0 : masks[index - 1].start + masks[index - 1].length;
        return shown.mid(from, index < masks.size() ? masks[index].start - from : -1);
    };
    const QString last = between(masks.size());
    if (masks.isEmpty() || !original.startsWith(between(0)) || !original.endsWith(last))
        return std::nullopt;

    std::vector<Span> spans;
    qsizetype start = between(0).size();
    for (qsizetype index = 1; index <= masks.size(); ++index) {
        const qsizetype end =
            index < masks.size() ? original.indexOf(between(index), start + 1) : original.size() - last.size();
        if (end <= start)
            return std::nullopt;
        spans.push_back({start, end - start});
        start = end + between(index).size();
    }
    for (qsizetype index = masks.size() - 1; index > 0; --index) {
        const qsizetype latest = spans[index].start + spans[index].length - 1 - between(index).size();
        if (original.lastIndexOf(between(index), latest) != spans[index - 1].start + spans[index - 1].length)
            return std::nullopt;
    }
    return spans;
}

std::optional<Json> splitAtMasks(const QString& typed, const QString& shown, const QString& original, bool withQuotes)
{
    const QList<MaskSpan> shownMasks = masksIn(shown, withQuotes);
    const auto spans = hiddenSpans(shown, shownMasks, original);
    if (!spans)
        return std::nullopt;
    std::map<QString, std::vector<Span>> hidden;
    for (qsizetype index = 0; index < shownMasks.size(); ++index)
        hidden[shownMasks[index].label].push_back((*spans)[index]);
    const auto textOf = [&](const Span& span) { return QStringView(original).mid(span.start, span.length); };

    const QList<MaskSpan> masks = masksIn(typed, withQuotes);
    std::map<QString, qsizetype> counts;
    for (const MaskSpan& mask : masks)
        ++counts[mask.label];
    std::map<QString, size_t> used;
    Json pieces = Json::array();
    qsizetype copied = 0;
    for (const MaskSpan& mask : masks) {
        const std::vector<Span>& candidates = hidden[mask.label];
        const bool areAllKept = counts[mask.label] == std::ssize(candidates);
        const auto isAsFirst = [&](const Span& span) { return textOf(span) == textOf(candidates.front()); };
        if (candidates.empty() || !(areAllKept || std::ranges::all_of(candidates, isAsFirst)))
            return std::nullopt;
        const Span span = candidates[areAllKept ? used[mask.label]++ : 0];
        pieces.push_back(json::from(typed.mid(copied, mask.start - copied)));
        pieces.push_back(Json::array({span.start, span.length}));
        copied = mask.start + mask.length;
    }
    pieces.push_back(json::from(typed.mid(copied)));
    return pieces;
}

} // namespace

std::optional<Json> piecesOf(const QString& typed, const QString& shown, const QString& original)
{
    if (findMasks(typed).isEmpty())
        return Json::array({json::from(typed)});
    std::optional<Json> pieces = splitAtMasks(typed, shown, original, false);
    return pieces ? pieces : splitAtMasks(typed, shown, original, true);
}

QString credentialIn(const Json& typed, const Json& redacted)
{
    static const QStringList personal = {"e-mail", "phone", "card", "IBAN", "account", "national id"};
    std::map<QString, int> added;
    for (const MaskSpan& mask : findMasks(jsonText(redacted)))
        ++added[mask.label];
    for (const MaskSpan& mask : findMasks(jsonText(typed)))
        --added[mask.label];
    for (const auto& [label, count] : added) {
        if (count > 0 && !personal.contains(label.section(" …", 0, 0)))
            return label.section(" …", 0, 0);
    }
    return {};
}

} // namespace belay::domain
