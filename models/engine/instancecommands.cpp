#include "models/engine/instancecommands.h"

#include "models/engine/guards.h"
#include "models/engine/instancedraft.h"
#include "models/engine/rulecommands.h"
#include "models/n8n/address.h"
#include "models/n8n/probe.h"
#include "models/secrets/secrets.h"
#include "models/store/audit.h"

namespace belay::engine {
namespace {

using store::Db;
using store::InstanceSettings;
using Saved = std::optional<InstanceSettings>;

const char* actionFor(SaveAs mode)
{
    return mode == SaveAs::New ? "instance_add" : "instance_change";
}

QString describe(const Saved& settings)
{
    if (!settings)
        return {};
    QString text =
        QString("%1 at %2; key in %3").arg(settings->name, settings->url, secrets::describe(settings->keyReference));
    if (!settings->headersReference.isEmpty())
        text += "; headers in " + secrets::describe(settings->headersReference);
    return settings->caCertificates.isEmpty() ? text : text + "; private CA";
}

void logChange(Db& db, const char* action, const Saved& before, const Saved& after)
{
    const domain::Redactor redactor = currentRules(db).redactor;
    store::appendAudit(
        db, {.action = action, .before = redactor.redact(describe(before)), .after = redactor.redact(describe(after))});
}

/// What `name` stands for now: nothing for a new instance. Only an admin gets an answer.
Result<Saved> savedUnder(Db& db, const QString& name, SaveAs mode)
{
    if (const Result<> allowed = requireRole(db, domain::Role::Admin, actionFor(mode)); !allowed)
        return fail(allowed.error());
    if (mode == SaveAs::Change)
        return store::instanceNamed(db, name).settings;
    for (const store::Instance& other : store::instances(db)) {
        if (other.settings.name.compare(name, Qt::CaseInsensitive) == 0) {
            return fail(Error::Code::Failed, QString("There is already an instance named %1. Change it, or choose "
                                                     "another name.")
                                                 .arg(other.settings.name));
        }
    }
    return std::nullopt;
}

/// Each run must belong to one case, and each case's name to one n8n.
Result<> checkAddressIsFree(Db& db, const InstanceSettings& settings)
{
    for (const store::Instance& other : store::instances(db)) {
        if (other.settings.name != settings.name && n8n::isSameRoot(other.settings.url, settings.url)) {
            return fail(Error::Code::Failed, QString("That n8n is already connected as %1. Under two names, each of "
                                                     "its failures could be replayed twice.")
                                                 .arg(other.settings.name));
        }
    }
    const std::optional<QString> formerUrl = store::urlOfRemovedInstance(db, settings.name);
    if (formerUrl && !n8n::isSameRoot(*formerUrl, settings.url)) {
        return fail(Error::Code::Failed, QString("The name %1 still holds the cases of %2, which was removed. Choose "
                                                 "another name for another address.")
                                             .arg(settings.name, *formerUrl));
    }
    return {};
}

/// One n8n can have two host names, which only the key gives away.
QStringList warningsOnIdentity(const InstanceDraft& draft, const QString& url, const std::vector<store::Instance>& all)
{
    QStringList warnings;
    if (draft.saved && draft.saved->url != url)
        warnings << "Its cases stay, which is right only if this is the same n8n at a new address.";
    const Result<n8n::Connection> own = credentialsOf(draft);
    for (const store::Instance& other : all) {
        if (own && other.settings.name != draft.name && secrets::read(other.settings.keyReference) == own->apiKey) {
            warnings << QString("The instance %1 has the same API key. If both are one n8n, remove one, or each "
                                "failure could be replayed twice.")
                            .arg(other.settings.name);
        }
    }
    return warnings;
}

/// Secrets that were put away for a save, and are forgotten again unless it goes through.
class KeptSecrets {
public:
    KeptSecrets() = default;
    ~KeptSecrets()
    {
        for (const QString& reference : std::as_const(m_references))
            secrets::forget(reference);
    }
    Q_DISABLE_COPY_MOVE(KeptSecrets)

    Result<QString> referenceTo(const QByteArray& given, const QString& otherwise)
    {
        if (given.trimmed().isEmpty())
            return otherwise;
        Result<QString> reference = secrets::keep(given.trimmed());
        if (reference)
            m_references << *reference;
        return reference;
    }

    void confirm() { m_references.clear(); }

private:
    QStringList m_references;
};

void forgetUnused(const InstanceSettings& before, const InstanceSettings& after)
{
    for (const QString& reference : {before.keyReference, before.headersReference}) {
        if (!reference.isEmpty() && reference != after.keyReference && reference != after.headersReference)
            secrets::forget(reference);
    }
}

Result<> commit(store::Store& store, const InstanceDraft& draft, const QString& url, SaveAs mode)
{
    KeptSecrets kept;
    const Result<QString> key = kept.referenceTo(draft.key, draft.keyReference);
    if (!key)
        return fail(key.error());
    const Result<QString> headers = kept.referenceTo(draft.headers, draft.headersReference);
    if (!headers)
        return fail(headers.error());
    const InstanceSettings settings{draft.name, url, *key, *headers, draft.caCertificates};

    Result<> written = store.write([&](Db& db) -> Result<> {
        const Result<Saved> saved = savedUnder(db, settings.name, mode);
        if (!saved)
            return fail(saved.error());
        if (*saved != draft.saved)
            return fail(Error::Code::Failed, "Someone else changed the instance meanwhile. Try again.");
        return checkAddressIsFree(db, settings).map([&] {
            store::saveInstance(db, settings);
            logChange(db, actionFor(mode), *saved, settings);
        });
    });
    if (written) {
        kept.confirm();
        forgetUnused(draft.saved.value_or(InstanceSettings{}), settings);
    }
    return written;
}

} // namespace

Result<ConnectionReport> testInstance(const InstanceDraft& draft, const std::stop_token& stop)
{
    const Result<QStringList> roots = rootsOf(draft);
    if (!roots)
        return fail(roots.error());
    return credentialsOf(draft)
        .and_then([&](const n8n::Connection& connection) { return n8n::probe(connection, *roots, stop); })
        .map([](const n8n::Probed& probed) {
            return ConnectionReport{probed.root, probed.warnings};
        });
}

Result<ConnectionReport> saveInstance(store::Store& store, const InstanceDraft& draft, SaveAs mode,
                                      const std::stop_token& stop)
{
    const Result<QString> name = checkedName(draft.name);
    if (!name)
        return fail(name.error());
    const Result<QString> certificates = certificatesIn(draft.caCertificates);
    if (!certificates)
        return fail(certificates.error());
    const Result<Saved> saved = store.write([&](Db& db) { return savedUnder(db, *name, mode); });
    if (!saved)
        return fail(saved.error());

    InstanceDraft checked = draft;
    checked.name = *saved ? (*saved)->name : *name;
    checked.caCertificates = *certificates;
    checked.saved = *saved;
    Result<ConnectionReport> report = testInstance(checked, stop);
    if (!report)
        return report;
    if (const auto all = store.read(store::instances))
        report->warnings << warningsOnIdentity(checked, report->url, *all);
    return commit(store, checked, report->url, mode).map([&] { return *report; });
}

Result<> removeInstance(store::Store& store, const QString& name)
{
    return store
        .write([&](Db& db) -> Result<InstanceSettings> {
            if (const Result<> allowed = requireRole(db, domain::Role::Admin, "instance_remove"); !allowed)
                return fail(allowed.error());
            const store::Instance instance = store::instanceNamed(db, name);
            store::removeInstance(db, instance.key);
            logChange(db, "instance_remove", instance.settings, std::nullopt);
            return instance.settings;
        })
        .map([](const InstanceSettings& removed) { forgetUnused(removed, {}); });
}

Result<n8n::Connection> connectionTo(const InstanceSettings& settings)
{
    Result<n8n::Connection> connection = credentialsOf(draftOf(settings));
    if (connection)
        connection->url = settings.url;
    return connection;
}

} // namespace belay::engine
