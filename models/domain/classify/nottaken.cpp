#include "models/domain/classify/failurefacts.h"
#include "models/domain/classify/reading.h"
#include "models/domain/classify/rulepattern.h"

#include <re2/re2.h>

namespace belay::domain {
namespace {

bool neverConnected(const FailureFacts& facts)
{
    static const RE2 beforeAnyByte(
        "ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ERR_INVALID_URL"
        "|CERT_(?:HAS_EXPIRED|NOT_YET_VALID|REVOKED|UNTRUSTED)|DEPTH_ZERO_SELF_SIGNED_CERT|SELF_SIGNED_CERT_IN_CHAIN"
        "|UNABLE_TO_VERIFY_LEAF_SIGNATURE|UNABLE_TO_GET_ISSUER_CERT(?:_LOCALLY)?|ERR_TLS_CERT_ALTNAME_INVALID"
        "|ERR_SSL_WRONG_VERSION_NUMBER|ERR_SSL_\\w*HANDSHAKE_FAILURE");
    if (RE2::FullMatch(facts.httpCode.toStdString(), beforeAnyByte))
        return true;
    // These can also end a connection that was in use, so the failed call must be named.
    const QString details = facts.details.join('\n');
    if (facts.httpCode == u"EHOSTUNREACH" || facts.httpCode == u"ENETUNREACH")
        return details.startsWith("connect " + facts.httpCode);
    return facts.httpCode == u"EPROTO" &&
           (details.contains(u"wrong version number") || details.contains(u"handshake failure"));
}

bool wasRejected(const FailureFacts& facts)
{
    static const RE2 rejection("40[0-7]|41[0-5]|422|42[689]|431");
    static const RE2 doubt(R"((?i)partial|timed?[ _-]?out|in progress|being processed|(?:may|might) have)");
    return RE2::FullMatch(facts.httpCode.toStdString(), rejection) &&
           !RE2::PartialMatch(ownWords(readingOf(facts)), doubt);
}

/// n8n could not build the request. Its own sentences are matched whole, and only where no service has answered.
bool neverBuilt(const FailureFacts& facts)
{
    static const RE2 noCredential(R"re(Credential with ID "[^"]*" does not exist for type "[^"]*"\.?)re"
                                  R"re(|Credentials not found|Found credential with no ID\.?)re"
                                  R"re(|Node does not have any credentials set(?: for "[^"]*")?)re"
                                  R"re(|OAuth credentials not connected|Credentials could not be decrypted\..*)re");
    static const RE2 badParameter(R"re(The value in the "[^"]*" field is not valid JSON)re"
                                  R"re(|JSON parameter needs? to be (?:an )?valid JSON)re"
                                  R"re(|URL parameter (?:cannot be empty|must be a string, got \w+))re"
                                  R"re(|Invalid URL: .* URL must start with "http" or "https"\.)re"
                                  R"re(|The item has no binary field '.*)re"
                                  R"re(|This operation expects the node's input data to contain a binary file .*)re");
    if (!facts.httpCode.isEmpty())
        return false;
    if (facts.name == u"ExpressionError" || facts.name == u"WorkflowHasIssuesError")
        return true;
    const std::string message = facts.message.toStdString();
    const bool isHttpNode = shortNodeType(facts.nodeType).startsWith(u"httpRequest");
    return RE2::FullMatch(message, noCredential) ||
           (isHttpNode && facts.name != u"NodeApiError" && RE2::FullMatch(message, badParameter));
}

} // namespace

bool wasNotTaken(const FailureFacts& facts)
{
    // Code can have made any number of requests before the one that failed.
    return !runsAuthorsCode(facts) && (neverConnected(facts) || wasRejected(facts) || neverBuilt(facts));
}

} // namespace belay::domain
