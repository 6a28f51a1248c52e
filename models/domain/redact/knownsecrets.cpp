#include "models/domain/redact/knownsecrets.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/decoded.h"
#include "models/domain/redact/findings.h"
#include "models/domain/redact/ruleset.h"
#include "models/domain/redact/valueshape.h"

namespace belay::domain::redaction {

void KnownSecrets::add(std::string_view secret, std::string_view label)
{
    if (secret.size() < Index::shortest || m_rules.isTrivial(secret))
        return;
    Match match = Match::Anywhere;
    if (isPlainWords(secret))
        match = Match::WholeWord;
    else if (secret.size() < 10 || countDigits(secret) == secret.size())
        match = Match::WholeToken;

    const size_t before = size();
    addSpelling(secret, {label, match});
    if (size() == before)
        return;

    addBase64(secret, label);
    if (const auto decoded = Decoded::from(secret, Decoded::Layer::AnyEscapes))
        addSpelling(decoded->text(), {label, match});
    if (secret.find(' ') != npos) {
        std::string formEncoded(secret);
        std::ranges::replace(formEncoded, ' ', '+');
        addSpelling(formEncoded, {label, match});
    }
    if (const auto login = decodeBasicLogin(secret)) {
        const size_t colon = login->find(':');
        // Some services take the key as the user name, with an empty or one-letter password.
        add(login->size() - colon > 2 ? login->substr(colon + 1) : login->substr(0, colon), "password");
    }
}

void KnownSecrets::addSpelling(std::string_view spelling, Entry entry)
{
    if (spelling.size() < Index::shortest)
        return;
    // A long secret is indexed in pieces, whose findings join up again.
    const size_t piece = std::min(spelling.size(), Index::longest);
    if (piece < spelling.size() && entry.match != Match::InBase64)
        entry.match = Match::Anywhere;
    for (size_t at = 0; at < spelling.size(); at += piece)
        m_index.add(spelling.substr(std::min(at, spelling.size() - piece), piece), entry);
}

void KnownSecrets::addBase64(std::string_view secret, std::string_view label)
{
    if (secret.size() < 8)
        return;
    // Base64 spells three bytes at a time, so a secret has three spellings, by where it starts. Its end is
    // enough, since a finding grows to the whole encoded run.
    const std::string_view end = secret.substr(secret.size() - std::min<size_t>(secret.size(), 20));
    for (size_t offset = 0; offset < 3; ++offset) {
        const QByteArray triples(end.data() + offset, static_cast<qsizetype>((end.size() - offset) / 3 * 3));
        addSpelling(triples.toBase64().toStdString(), {label, Match::InBase64});
    }
}

void KnownSecrets::findEchoes(std::string_view text, bool isKey, Findings& findings) const
{
    size_t covered = 0;
    m_index.search(text, [&](size_t start, size_t length, const Entry& entry) {
        size_t end = start + length;
        if (end <= covered || (isKey && entry.match == Match::WholeWord))
            return;
        if (entry.match == Match::InBase64) {
            const auto isEncoded = [](char c) { return isBase64(c) && c != '='; };
            start = skipBack(text, start, start - std::min(start, covered), isEncoded);
            end = skip(text, skip(text, end, isEncoded), [](char c) { return c == '='; });
        } else if (entry.match != Match::Anywhere && (isAlnum(byteAt(text, start - 1)) || isAlnum(byteAt(text, end)))) {
            return;
        }
        // A piece of a long secret may begin or end inside a character.
        while (start > covered && isContinuation(text[start]))
            --start;
        covered = skip(text, end, isContinuation);
        findings.addEcho(between(text, start, covered), entry.label);
    });
}

} // namespace belay::domain::redaction
