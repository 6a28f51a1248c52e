#include "models/domain/classify/reading.h"

#include "models/domain/classify/rulepattern.h"

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include <algorithm>

namespace belay::domain {
namespace {

struct StockPhrase {
    std::string_view start;
    std::string_view status;
};

/// What n8n writes in place of the service's words, and the status that each stands for.
constexpr StockPhrase stockPhrases[] = {
    {"Bad request - please check your parameters", "400"},
    {"Authorization failed - please check your credentials", "401"},
    {"Payment required - perhaps check your payment details", "402"},
    {"Forbidden - perhaps check your credentials", "403"},
    {"The resource you are requesting could not be found", "404"},
    {"Method not allowed - please check", "405"},
    {"Your request is invalid or could not be processed by the service", "4xx"},
    {"The service is receiving too many requests from you", "429"},
    {"Try spacing your requests out using the batching settings", "429"},
    {"The service was not able to process your request", "500"},
    {"Bad gateway - the service failed to handle your request", "502"},
    {"Service unavailable - try again later or consider", "503"},
    {"Gateway timed out - perhaps try again later", "504"},
    {"The service failed to process your request", "5xx"},
    {"The service refused the connection - perhaps", "ECONNREFUSED"},
    {"The connection to the server was closed unexpectedly, perhaps", "ECONNRESET"},
    {"The connection cannot be established, this usually occurs", "ENOTFOUND"},
    {"The connection timed out, consider setting", "ETIMEDOUT"},
    {"The address is not available, ensure", "EADDRNOTAVAIL"},
    {"The connection was aborted, perhaps", "ECONNABORTED"},
    {"The host is unreachable, perhaps", "EHOSTUNREACH"},
    {"The DNS server returned an error, perhaps", "EAI_AGAIN"},
    {"The file or directory does not exist", "ENOENT"},
    {"Forbidden by access permissions, make sure", "EACCES"},
    {"Operation not permitted, make sure", "EPERM"},
    {"Error in sub-node ", ""},
    {"There was an unknown issue while executing the node", ""},
    {"Double-check the node configuration and the service it connects to", ""},
};

const StockPhrase* findStockPhrase(std::string_view text)
{
    const auto* found =
        std::ranges::find_if(stockPhrases, [&](const StockPhrase& phrase) { return text.starts_with(phrase.start); });
    return found == std::end(stockPhrases) ? nullptr : found;
}

std::string unescaped(std::string_view literal)
{
    std::string text(literal);
    if (text.find('\\') == std::string::npos)
        return text;
    if (const auto parsed = json::parse('"' + text + '"'))
        return parsed->get<std::string>();
    // Cut short, so no longer a valid literal.
    static const RE2 escapedQuote(R"(\\(["'\\]))");
    RE2::GlobalReplace(&text, escapedQuote, R"(\1)");
    return text;
}

void addOnce(std::vector<std::string>& list, std::string text)
{
    if (!text.empty() && std::ranges::find(list, text) == list.end())
        list.push_back(std::move(text));
}

void addProse(Reading& reading, std::string_view prose)
{
    static const RE2 bareCode(R"([A-Za-z][\w.:/-]*)");
    static const RE2 hasWords(R"([[:alpha:]]|[^[:ascii:]])");
    // As in `Slack error response: "x"`, `errcode: 45009` and `ThrottlingException: ...`.
    static const RE2 namedCode(R"re((?i:error response|\b(?:err(?:or)?[ _]?)?code)[:=] ?"?([\w.-]+))re"
                               R"re(|\b([A-Z]\w+Exception|[A-Z]{2,}(?:_[A-Z]+)+)\b)re");
    if (!RE2::PartialMatch(prose, hasWords))
        return;
    addOnce(reading.sentences, std::string(prose));
    if (RE2::FullMatch(prose, bareCode))
        addOnce(reading.codes, std::string(prose));
    re2::StringPiece rest(prose);
    for (std::string named, shaped; RE2::FindAndConsume(&rest, namedCode, &named, &shaped);)
        addOnce(reading.codes, named + shaped);
}

/// Reads by pattern and not with a parser, because bodies come cut short, inside prose, and in Python's notation.
void addAnswer(Reading& reading, std::string_view answer)
{
    static const RE2 bodyStart(R"((?s)(.*?)(?:\[\s*)?\{\s*(?:["'][^"']+["']\s*:|\}\W*$))");
    static const RE2 member(R"re(["']([\w@]+)["']\s*:\s*\[?\s*(?:"((?:[^"\\]|\\.)*)|'([^']*)|(-?\d+)))re");
    static const RE2 codeKey(R"((?i)(?:err(?:or)?_?)?(?:code|type|name)|__type|reason|status|category|policyName)");
    static const RE2 wordsKey(R"((?i)(?:err(?:or)?_?)?(?:messages?|msg|description|summary)|errors?|details?|title)"
                              R"(|raw|reason|status_msg|body)");
    re2::StringPiece before;
    if (answer.find('{') == std::string_view::npos || !RE2::PartialMatch(answer, bodyStart, &before)) {
        addProse(reading, answer);
        return;
    }
    addProse(reading, answer.substr(0, before.size()));
    re2::StringPiece rest(answer.substr(before.size()));
    for (std::string key, quoted, singleQuoted, number;
         RE2::FindAndConsume(&rest, member, &key, &quoted, &singleQuoted, &number);) {
        const std::string value = unescaped(quoted).append(singleQuoted).append(number);
        if (RE2::FullMatch(key, codeKey) && value.find(' ') == std::string::npos)
            addOnce(reading.codes, value);
        else if (RE2::FullMatch(key, wordsKey))
            addAnswer(reading, value);
    }
}

/// Takes the status off the front of a raw answer, as HTTP clients and model libraries write it.
std::string takeLeadingStatus(std::string& answer)
{
    static const RE2 quotedBody(R"re((?s)([1-5]\d\d) - "(.*?)"?)re");
    static const RE2 leading(R"((?:\w*Error: )?(?:Error code: |HTTP )?([45]\d\d)(?: - |:? |$))");
    static const RE2 google(R"(\[\w+ Error\]: [^\[]*\[([45]\d\d)[^\]]*\] ?)");
    std::string status;
    std::string body;
    if (RE2::FullMatch(answer, quotedBody, &status, &body)) {
        answer = unescaped(body);
        return status;
    }
    re2::StringPiece rest(answer);
    if (RE2::Consume(&rest, leading, &status) || RE2::Consume(&rest, google, &status))
        answer = std::string(rest);
    return status;
}

/// A status or system code where a library names it as such; a bare number in a sentence is not one.
std::string namedStatus(std::string_view text)
{
    static const RE2 named(R"((?i:\b(?:status(?:[ _]?code)?|response code|HTTP(?: error)?)[:= ]+\(?)([45]\d\d)\b)"
                           R"(|\b(E(?:CONN(?:REFUSED|RESET|ABORTED)|NOTFOUND|AI_AGAIN|(?:SOCKET)?TIMEDOUT|PIPE|PROTO)"
                           R"(|(?:HOST|NET)UNREACH|NOENT|ACCES|NOSPC))\b)");
    std::string status;
    std::string systemCode;
    RE2::PartialMatch(text, named, &status, &systemCode);
    return status + systemCode;
}

/// n8n also puts a provider's own code, or the HTTP client's, into `httpCode`.
bool isStatus(const std::string& httpCode)
{
    static const RE2 status(R"([1-5]\d\d|E[A-Z]+|EAI_[A-Z]+)");
    // The mail library's ESOCKET wraps the code that tells more.
    return httpCode != "ERROR" && httpCode != "ESOCKET" && RE2::FullMatch(httpCode, status);
}

} // namespace

bool runsAuthorsCode(const FailureFacts& facts)
{
    static const QStringList types{"code", "function", "functionItem", "aiTransform", "lc.code", "lc.toolCode"};
    return types.contains(shortNodeType(facts.nodeType)) || facts.name == u"WrappedExecutionError";
}

bool isAuthorsMessage(const FailureFacts& facts)
{
    return runsAuthorsCode(facts) || shortNodeType(facts.nodeType) == u"stopAndError";
}

Reading readingOf(const FailureFacts& facts)
{
    Reading reading;
    // An author's "404 orders are missing" has no status in it.
    const bool authorsWords = isAuthorsMessage(facts);
    std::string leadingStatus;
    std::string_view stockStatus;
    std::vector<std::string> answers;
    for (const QString& fact : QStringList{facts.message, facts.description} + facts.details.mid(0, maxDetails)) {
        std::string answer = fact.left(maxFactLength).trimmed().toStdString();
        if (const StockPhrase* phrase = findStockPhrase(answer)) {
            stockStatus = stockStatus.empty() ? phrase->status : stockStatus;
            continue;
        }
        const std::string status = authorsWords ? std::string() : takeLeadingStatus(answer);
        leadingStatus = leadingStatus.empty() ? status : leadingStatus;
        addOnce(answers, std::move(answer));
    }
    for (const std::string& answer : answers) {
        addAnswer(reading, answer);
        reading.text.append(answer).append("\n");
    }
    addOnce(reading.codes, facts.declaredCause.toStdString());

    const std::string httpCode = facts.httpCode.toStdString();
    if (isStatus(httpCode)) {
        reading.status = httpCode;
        return reading;
    }
    addOnce(reading.codes, httpCode);
    reading.status = leadingStatus.empty() ? namedStatus(ownWords(reading)) : leadingStatus;
    // n8n picks a system code's phrase by substring, so "ResourceNotFound" gets that of ENOTFOUND; and it takes any
    // provider code that starts with 5 for a server error.
    const bool stockIsSound =
        stockStatus.starts_with('E') ? facts.details.isEmpty() : httpCode.empty() || httpCode.starts_with("ERR_");
    if (reading.status.empty() && stockIsSound)
        reading.status = stockStatus;
    return reading;
}

std::string ownWords(const Reading& reading)
{
    // An apostrophe inside a word opens no quotation.
    static const RE2 data(R"re((?s)(?:Failed query|\bsql): .*|\[masked[^\]]*\]|https?://\S+|"[^"]*"|`[^`]*`|“[^”]*”)re"
                          R"re(|\B'[^']*'\B|=\([^)]*\))re");
    std::string words;
    for (std::string sentence : reading.sentences) {
        RE2::GlobalReplace(&sentence, data, "…");
        words.append(sentence).append("\n");
    }
    return words;
}

} // namespace belay::domain
