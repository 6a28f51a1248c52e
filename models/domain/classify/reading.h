#pragma once

#include "models/domain/classify/failurefacts.h"

#include <string>
#include <vector>

namespace belay::domain {

/// No more of a message, a description or a raw answer is examined.
constexpr qsizetype maxFactLength = 4000;
constexpr qsizetype maxDetails = 6;

/// A failure's facts with n8n's wrapping taken off, in UTF-8.
struct Reading {
    /// An HTTP status or a system code: from `httpCode`, else from the raw answer, else from n8n's stock phrase.
    std::string status;
    /// The provider's own error codes, such as "insufficient_quota".
    std::vector<std::string> codes;
    /// What was said in words, the most telling first. No stock phrases, and of a JSON body only its messages.
    std::vector<std::string> sentences;
    /// Message, description and raw answers, one a line, without stock phrases.
    std::string text;
};

Reading readingOf(const FailureFacts& facts);

/// The sentences, one a line, without what may be the user's own data: quoted values, addresses, masks and queries.
std::string ownWords(const Reading& reading);

/// Whether the node runs the workflow author's code.
bool runsAuthorsCode(const FailureFacts& facts);

/// Whether the workflow's author may have worded the message: that of their code, or of Stop and Error.
bool isAuthorsMessage(const FailureFacts& facts);

} // namespace belay::domain
