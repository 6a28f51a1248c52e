#pragma once

#include <optional>
#include <string>
#include <string_view>

/// What a value looks like, whatever it is called.
namespace belay::domain::redaction {

/// Letters and digits alternate as they do in a generated key, and not in words, dates or model names.
bool looksRandom(std::string_view value);

/// ASCII words with nothing but spaces, hyphens, underscores and sentence marks between them.
bool isPlainWords(std::string_view value);

bool isUuid(std::string_view value);

/// Stands where a secret would: `null`, `***`, `<your key>`, `$API_KEY`, a mask.
bool isPlaceholder(std::string_view value);

/// Source code that fetches a value: `config.password`, `getToken()`, `$json.key`.
bool isCodeReference(std::string_view value);

/// The `user:password` that `value` encodes in base64, if it does.
std::optional<std::string> decodeBasicLogin(std::string_view value);

/// Where the value starts that follows a separator ending at `from`.
size_t startOfValue(std::string_view text, size_t from);

/// Where a value without quotes that starts at `start` ends.
size_t endOfBareValue(std::string_view text, size_t start);

/// Where the line, or the escaped line, that `start` is in ends.
size_t endOfLine(std::string_view text, size_t start);

} // namespace belay::domain::redaction
