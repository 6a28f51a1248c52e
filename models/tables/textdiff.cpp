#include "models/tables/textdiff.h"

#include "models/domain/edit/diff.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace belay::tables {
namespace {

using WordSpan = std::span<const QStringView>;
using Flags = std::span<char>;

/// The search takes time in step with this times the number of words.
constexpr qsizetype maxDistance = 300;

std::vector<QStringView> wordsOf(QStringView text)
{
    // Chinese has no spaces, so each of its characters is a word.
    const auto joins = [](QChar c) { return c.isLetterOrNumber() && c.script() != QChar::Script_Han; };
    std::vector<QStringView> words;
    for (qsizetype start = 0, end = 1; start < text.size(); ++end) {
        if (end < text.size() &&
            (text[end].isLowSurrogate() || text[end].isMark() || (joins(text[start]) && joins(text[end]))))
            continue;
        words.push_back(text.sliced(start, end - start));
        start = end;
    }
    return words;
}

/// Myers' search for the fewest words to remove and add. False if they are more than `maxDistance`.
bool flagFewest(WordSpan a, WordSpan b, Flags removed, Flags added)
{
    // For each distance and diagonal, how far into `a` it reaches.
    std::vector<std::vector<qsizetype>> reach;
    const auto reached = [&](qsizetype distance, qsizetype diagonal) {
        return reach[distance][(diagonal + distance) / 2];
    };
    const auto endsByAdding = [&](qsizetype d, qsizetype k) {
        return k == -d || (k != d && reached(d - 1, k - 1) < reached(d - 1, k + 1));
    };
    for (qsizetype d = 0; d <= maxDistance; ++d) {
        reach.emplace_back();
        for (qsizetype k = -d; k <= d; k += 2) {
            qsizetype x = d == 0 ? 0 : endsByAdding(d, k) ? reached(d - 1, k + 1) : reached(d - 1, k - 1) + 1;
            while (x < std::ssize(a) && x - k < std::ssize(b) && a[x] == b[x - k])
                ++x;
            reach.back().push_back(x);
            if (x != std::ssize(a) || x - k != std::ssize(b))
                continue;
            for (; d > 0; --d) {
                const bool isAdded = endsByAdding(d, k);
                k += isAdded ? 1 : -1;
                (isAdded ? added[reached(d - 1, k) - k] : removed[reached(d - 1, k)]) = 1;
            }
            return true;
        }
    }
    return false;
}

TextPieces piecesOf(WordSpan words, Flags flags)
{
    TextPieces pieces;
    for (size_t i = 0; i < words.size(); ++i) {
        if (pieces.empty() || pieces.back().isChanged != (flags[i] != 0))
            pieces.push_back({{}, flags[i] != 0});
        pieces.back().text += words[i];
    }
    return pieces;
}

QString spelledOut(const QString& text, const QString& lineBreak)
{
    QString visible;
    for (const QChar c : text) {
        const QChar::Category category = c.category();
        const bool isJoiner = c == QChar(0x200c) || c == QChar(0x200d);
        if (c == '\n')
            visible += lineBreak;
        else if ((category == QChar::Other_Control && c != '\t') || (category == QChar::Other_Format && !isJoiner) ||
                 category == QChar::Separator_Line || category == QChar::Separator_Paragraph)
            visible += QString("‹U+%1›").arg(QString::number(c.unicode(), 16).toUpper().rightJustified(4, '0'));
        else
            visible += c;
    }
    return visible;
}

void outline(const Json& value, const QString& lineBreak, QString& text)
{
    if (value.is_string()) {
        text += '"' + spelledOut(json::text(value), lineBreak) + '"';
        return;
    }
    if (!value.is_structured() || value.empty()) {
        text += domain::jsonText(value);
        return;
    }
    const QString indented = lineBreak + "  ";
    for (const auto& [key, member] : json::members(value)) {
        text += lineBreak + spelledOut(QString::fromStdString(key), "↵") + ": ";
        outline(member, indented, text);
    }
    for (const Json& element : json::elements(value)) {
        text += lineBreak + "• ";
        outline(element, indented, text);
    }
}

} // namespace

TextDiff diffTexts(const QString& before, const QString& after)
{
    const std::vector<QStringView> a = wordsOf(before);
    const std::vector<QStringView> b = wordsOf(after);
    const size_t head = std::ranges::mismatch(a, b).in1 - a.begin();
    size_t tail = 0;
    while (head + tail < std::min(a.size(), b.size()) && a[a.size() - 1 - tail] == b[b.size() - 1 - tail])
        ++tail;

    std::vector<char> removed(a.size());
    std::vector<char> added(b.size());
    const auto middle = [&](auto& all) { return std::span(all).subspan(head, all.size() - head - tail); };
    if (!flagFewest(middle(a), middle(b), middle(removed), middle(added))) {
        std::ranges::fill(middle(removed), 1);
        std::ranges::fill(middle(added), 1);
    }
    return {piecesOf(a, removed), piecesOf(b, added)};
}

QString readableValue(const QString& jsonText)
{
    const Result<Json> value = json::parse(jsonText.toStdString());
    if (!value || value->is_number())
        return spelledOut(jsonText, "\n");
    QString text;
    outline(*value, "\n", text);
    return text.startsWith('\n') ? text.mid(1) : text;
}

} // namespace belay::tables
