#include "models/domain/classify/failurefacts.h"
#include "models/domain/classify/reading.h"

#include <re2/re2.h>

namespace belay::domain {
namespace {

constexpr qsizetype maxHeadline = 200;

QString plainText(std::string text)
{
    static const RE2 title(R"((?is)<title[^>]*>(.+?)</title>)");
    static const RE2 markup(R"((?is)<(?:style|script)\b.*?(?:</(?:style|script)>|$)|<[!?][^>]*>)"
                            R"(|</?(?:a|b|i|p|br|hr|h\d|em|strong|code|pre|div|span|ul|li|center|html|head|body|meta))"
                            R"((?:\s[^>]*|/)?>|Troubleshooting URL: \S+|\n\s+at .*)"
                            R"(|[\x00-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}])");
    std::string pageTitle;
    if (RE2::PartialMatch(text, title, &pageTitle))
        text = pageTitle;
    RE2::GlobalReplace(&text, markup, " ");
    return QString::fromStdString(text).simplified();
}

/// The first real sentence; failing that a bare code or word; empty when the service said nothing.
QString servicesWords(const Reading& reading)
{
    static const RE2 filler(R"((?i)Request failed with status code \d+|status code \(no body\)|undefined|null)");
    static const RE2 code(R"([\w.-]*_[\w.-]*|[a-z]+)");
    QString fallback;
    for (const std::string& sentence : reading.sentences) {
        const QString words = plainText(sentence);
        if (words.isEmpty() || RE2::FullMatch(words.toStdString(), filler))
            continue;
        if (!RE2::FullMatch(sentence, code))
            return words;
        fallback = fallback.isEmpty() ? words : fallback;
    }
    return fallback;
}

/// Cuts neither a mask nor a character in two.
QString shortened(const QString& text)
{
    if (text.size() <= maxHeadline)
        return text;
    qsizetype end = maxHeadline - 1;
    const qsizetype mask = text.lastIndexOf(u"[masked", end);
    if (mask >= 0 && text.indexOf(']', mask) >= end)
        end = mask;
    else if (text[end].isLowSurrogate())
        --end;
    return text.left(end).trimmed() + "…";
}

} // namespace

QString headlineOf(const FailureFacts& facts)
{
    const Reading reading = readingOf(facts);
    const bool asWritten = isAuthorsMessage(facts) && !facts.message.isEmpty();
    QString words = asWritten ? plainText(facts.message.left(maxFactLength).toStdString()) : servicesWords(reading);
    if (words.isEmpty())
        words = plainText(facts.message.left(maxFactLength).toStdString()).section(" - ", 0, 0);
    if (words.isEmpty())
        words = facts.name.isEmpty() ? "n8n recorded no message" : plainText(facts.name.toStdString());

    const QString status = QString::fromStdString(reading.status);
    if (!asWritten && words.startsWith(status + ' '))
        words.remove(0, status.size() + 1);
    const bool needsStatus = !asWritten && !status.isEmpty() && !status.endsWith(u"xx") && words != status &&
                             !(status.startsWith('E') && words.contains(status));
    return shortened(needsStatus ? status + " · " + words : words);
}

QString causePattern(const QString& headline)
{
    static const RE2 status(R"([1-5]\d\d · )");
    static const RE2 varying(R"(\[masked[^\]]*\]|[\w.+-]+@[\w.-]+|\?[\w%]+=\S*)"
                             R"(|\b(?:[a-z]{2,6}_|rec|app|tbl)[a-z]*[A-Z][A-Za-z]{9,}\b)"
                             R"(|-?(?:\w+-)*\w*\p{Nd}[\w\p{Nd}]*(?:-\w+)*)");
    static const RE2 series(R"(#(?:[-.,:/+ ]*#)+)");
    // Where a headline was cut depends on the length of the ids in it, so its end is not compared.
    constexpr qsizetype comparedLength = 120;

    const std::string text = headline.toStdString();
    re2::StringPiece afterStatus(text);
    RE2::Consume(&afterStatus, status);
    std::string pattern(afterStatus);
    RE2::GlobalReplace(&pattern, varying, "#");
    RE2::GlobalReplace(&pattern, series, "#");
    pattern.insert(0, text, 0, text.size() - afterStatus.size());
    const QString simplified = QString::fromStdString(pattern).simplified();
    const bool splitsCharacter = simplified.size() > comparedLength && simplified[comparedLength].isLowSurrogate();
    return simplified.left(splitsCharacter ? comparedLength - 1 : comparedLength);
}

} // namespace belay::domain
