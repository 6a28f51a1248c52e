#include "models/engine/rulecommands.h"

#include "models/engine/guards.h"
#include "models/store/audit.h"
#include "models/store/settings.h"

#include <QCryptographicHash>

#include <mutex>

namespace belay::engine {

using namespace domain;

Rules currentRules(store::Db& db)
{
    static std::mutex mutex;
    static QString compiledText;
    static std::optional<Rules> compiled;

    const QString text = store::userRules(db);
    const std::scoped_lock lock(mutex);
    if (!compiled || text != compiledText) {
        // Going on without the user's redaction rules would store what they hide.
        const Result<Rules> rules = Rules::create(text);
        if (!rules)
            throw store::Abort{{Error::Code::Failed, "The saved rules are not valid. " + rules.error().message}};
        compiled = *rules;
        compiledText = text;
    }
    return *compiled;
}

Result<> setUserRules(store::Store& store, const QString& document)
{
    const Result<Rules> rules = Rules::create(document);
    if (!rules)
        return fail(rules.error());
    return store.write([&](store::Db& db) -> Result<> {
        if (Result<> allowed = requireRole(db, Role::Admin, "rules_set"); !allowed)
            return allowed;
        // A rule can quote the very secret that it masks, so the log holds only fingerprints.
        const auto fingerprint = [&](const QString& text) {
            const QByteArray hash = QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex();
            return rules->redactor.redact(text.isEmpty() ? "none" : "version " + QString::fromLatin1(hash.left(8)));
        };
        const QString before = store::userRules(db);
        if (before == document)
            return {};
        store::saveUserRules(db, document);
        store::appendAudit(db, {.action = "rules_set", .before = fingerprint(before), .after = fingerprint(document)});
        return {};
    });
}

} // namespace belay::engine
