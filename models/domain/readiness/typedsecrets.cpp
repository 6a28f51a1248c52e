#include "models/domain/readiness/wiring.h"
#include "models/domain/redact/mask.h"
#include "models/domain/redact/redactor.h"
#include "models/domain/redact/valueshape.h"

#include <nlohmann/json.hpp>
#include <re2/re2.h>

// The redactor masks personal data too, and masks in doubt. A finding needs more certainty than a mask.
namespace belay::domain::readiness {
namespace {

constexpr char16_t urlLabel[] = u"webhook secret";

/// A masked value, with the text on either side of it.
struct Suspect {
    QString label;
    QStringView before;
    std::string value;
    QStringView after;
};

bool isStandIn(const std::string& value)
{
    static const RE2 words(R"((?i)(^|[^a-z0-9])(your|my[-_ ]?(api|key|token|pass)|x{4}|(example|placeholder|replace)"
                           R"(|insert|enter|paste|here|change[-_ ]?me|dummy|todo|redacted)([^a-z0-9]|$)))");
    static const RE2 notation(R"(\{\{|\}\}|\$[{(]|\$(json|env|vars|node|input)|\.\.\.|\*\*\*|^[<\[{])");
    static const RE2 itsOwnName(R"((?i)([a-z]+[-_ ])*(api)?(key|token|secret|password)([-_ ][a-z]+)*)");
    return value.size() < 6 || RE2::PartialMatch(value, words) || RE2::PartialMatch(value, notation) ||
           RE2::FullMatch(value, itsOwnName);
}

/// A workflow's own webhooks and test endpoints are addresses more than they are secrets.
bool postsToAService(QStringView before)
{
    static const RE2 service(
        R"((slack|discord(app)?|office(365)?|zapier|make|integromat|ifttt|ftqq|larksuite)\.com/\S*$)"
        R"(|(feishu\.cn|day\.app|bitrix24\.[\w.]+)/\S*$)");
    return RE2::PartialMatch(before.right(200).toString().toStdString(), service);
}

bool isTypedSecret(const Suspect& suspect)
{
    static const RE2 secretLabel(R"((?i)[^…]*(password|passphrase|secret|key|token|credentials|cookie|JWT)[^…]*)");
    // A public address on a block chain, a link, or source code.
    static const RE2 somethingElse(R"((?s)0x[[:xdigit:]]{40}|https?://.*|[\w$.?]+[(\[].*)");
    static const RE2 identifier(R"([A-Za-z_$.?]+\d?)");
    const std::string& value = suspect.value;
    if (!RE2::FullMatch(suspect.label.toStdString(), secretLabel) || isStandIn(value) ||
        RE2::FullMatch(value, somethingElse))
        return false;
    if (suspect.label == QStringView(urlLabel))
        return postsToAService(suspect.before);

    const auto isQuote = [](QStringView mark) { return mark == u"\"" || mark == u"'" || mark == u"`"; };
    const bool standsAlone = (suspect.before.isEmpty() || suspect.before == u"=") && suspect.after.isEmpty();
    const bool isQuoted = isQuote(suspect.before.right(1)) && isQuote(suspect.after.left(1));
    const bool isInUrl = suspect.after.startsWith('@') || (suspect.before.size() > 1 && suspect.before.endsWith('='));
    // Many things are called a key, a code or a session; in a query, such a name means access.
    if (suspect.label == u"key")
        return isInUrl || (standsAlone && !redaction::isUuid(value));
    if (!standsAlone && !isQuoted && !isInUrl && RE2::FullMatch(value, identifier))
        return suspect.before.endsWith(u"Bearer ") || suspect.before.endsWith(u"Basic ");
    if (redaction::looksRandom(value) || suspect.label == u"private key")
        return true;
    const bool isChosenByAPerson = suspect.label.startsWith(u"pass") || suspect.label == u"secret";
    return suspect.label != u"cookie" && (isChosenByAPerson || !redaction::isPlainWords(value)) &&
           (standsAlone || isQuoted || isInUrl || value.find_first_of("0123456789") != std::string::npos);
}

/// What the first mask for a typed secret says; empty without one.
QString secretInText(const QString& original, const QString& masked)
{
    const QList<MaskSpan> masks = findMasks(masked);
    qsizetype start = masks.isEmpty() ? 0 : masks.front().start;
    for (qsizetype i = 0; i < masks.size() && start <= original.size(); ++i) {
        const qsizetype after = masks[i].start + masks[i].length;
        const bool isLast = i + 1 == masks.size();
        const QStringView kept = QStringView(masked).mid(after, (isLast ? masked.size() : masks[i + 1].start) - after);
        const qsizetype end = isLast ? original.size() - kept.size() : original.indexOf(kept, start + 1);
        if (end < start)
            break;
        const QStringView text(original);
        if (isTypedSecret(
                {masks[i].label, text.left(start), original.mid(start, end - start).toStdString(), text.mid(end)}))
            return masks[i].label;
        start = end + kept.size();
    }
    return {};
}

/// The two have the same shape.
QString secretIn(const Json& original, const Json& masked)
{
    if (masked.is_string())
        return original == masked ? QString() : secretInText(json::text(original), json::text(masked));
    QString label;
    if (masked.is_structured()) {
        auto part = original.begin();
        for (auto maskedPart = masked.begin(); maskedPart != masked.end() && label.isEmpty(); ++maskedPart, ++part)
            label = secretIn(*part, *maskedPart);
    }
    return label;
}

} // namespace

void addTypedSecrets(const Wiring& wiring, Redaction& redaction, Flaws& flaws)
{
    for (const Step& step : wiring.steps) {
        if (!step.runs()) {
            redaction.learn(*step.node->parameters);
            continue;
        }
        const RedactedJson masked = redaction.redact(*step.node->parameters);
        const auto parameters = json::members(*step.node->parameters);
        const auto maskedParameters = json::members(masked.value());
        for (size_t i = 0; i < parameters.size(); ++i) {
            // A memory's session key only names a conversation.
            const bool isHarmless = parameters[i].first == "sessionKey";
            const QString label = isHarmless ? QString() : secretIn(parameters[i].second, maskedParameters[i].second);
            if (!label.isEmpty()) {
                flaws.push_back({label == QStringView(urlLabel) ? FlawKind::TypedSecretUrl : FlawKind::TypedSecret,
                                 step.node->name, QString::fromStdString(maskedParameters[i].first), label});
            }
        }
    }
}

} // namespace belay::domain::readiness
