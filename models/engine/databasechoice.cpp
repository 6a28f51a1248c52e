#include "models/engine/databasechoice.h"

#include "models/secrets/secrets.h"
#include "models/store/checkup.h"
#include "models/store/location.h"
#include "models/store/migration.h"
#include "models/store/server.h"

#include <QFileInfo>
#include <QUrl>

namespace belay::engine {
namespace {

/// A draft with its parts put in their places.
struct ChosenDatabase {
    QString location;
    QByteArray password;

    QString withPassword() const
    {
        if (password.isEmpty())
            return location;
        QUrl url(location);
        url.setPassword(QString::fromUtf8(password), QUrl::DecodedMode);
        return url.toString(QUrl::FullyEncoded);
    }
};

QString keptPasswordFor(const QString& address)
{
    const auto login = [](const QString& each) {
        return QStringList{QUrl(each).authority(), store::parameterOf(each, "host"),
                           store::parameterOf(each, "hostaddr"), store::parameterOf(each, "port")};
    };
    const QString remembered = store::rememberedLocation();
    return login(remembered) == login(address) ? store::parameterOf(remembered, store::secretParameter) : QString();
}

Result<ChosenDatabase> chosenIn(const DatabaseDraft& draft)
{
    const QString typed = draft.location.trimmed();
    if (!typed.contains("://")) {
        if (!draft.password.isEmpty() || !draft.passwordReference.isEmpty() || !draft.caFile.isEmpty())
            return fail(Error::Code::BadInput,
                        "A password or a CA goes with an address that starts with postgresql://.");
        return ChosenDatabase{typed.isEmpty() ? store::privateLocation() : QFileInfo(typed).absoluteFilePath()};
    }
    QUrl url(typed);
    if (!store::isServer(typed) || !url.isValid())
        return fail(Error::Code::BadInput, "The address is not of the form postgresql://role@host:port/database.");

    const QString inAddress = url.password().isEmpty() ? store::parameterOf(typed, "password") : url.password();
    const QByteArray password = draft.password.isEmpty() ? inAddress.toUtf8() : draft.password;
    if (password != password.trimmed())
        return fail(Error::Code::BadInput, "The password starts or ends with a space. Give such a one in ~/.pgpass.");
    url.setPassword(QString());
    QString address = store::withParameter(url.toString(QUrl::FullyEncoded), "password", {});
    if (!draft.caFile.isEmpty())
        address = store::withParameter(address, "sslrootcert", QFileInfo(draft.caFile).absoluteFilePath());
    QString reference = draft.passwordReference;
    if (reference.isEmpty())
        reference = store::parameterOf(address, store::secretParameter);
    if (reference.isEmpty())
        reference = keptPasswordFor(address);
    return ChosenDatabase{
        store::withParameter(address, store::secretParameter, password.isEmpty() ? reference : QString()), password};
}

Result<DatabaseReport> reportOn(const ChosenDatabase& chosen)
{
    using enum DatabaseReport::Transport;
    DatabaseReport report{.location = chosen.location, .isEmpty = true};
    if (!store::exists(chosen.location))
        return report;
    return store::Store::open(chosen.withPassword(), store::Store::Opening::AsItIs).and_then([&](const auto& store) {
        return store->read([&](store::Db& db) {
            report.user = db.user();
            report.isEmpty = store::schemaVersion(db) == 0;
            if (store::isServer(chosen.location))
                report.transport = !store::usesTls(db)                      ? Plain
                                   : store::verifiesServer(chosen.location) ? Verified
                                                                            : Encrypted;
            return report;
        });
    });
}

} // namespace

QString DatabaseReport::words() const
{
    // In the order of `Transport`.
    static const QStringList transports = {"It is a file on this machine.", "The connection is not encrypted.",
                                           "The connection is encrypted, but the server's name is not checked.",
                                           "The connection is encrypted, and the server's certificate is checked."};
    QStringList sentences = {transports.at(static_cast<int>(transport))};
    if (!user.isEmpty())
        sentences << QString("You act as %1.").arg(user);
    if (isEmpty)
        sentences << "It is empty: using it sets Belay up there.";
    return sentences.join(' ');
}

Result<DatabaseReport> testDatabase(const DatabaseDraft& draft)
{
    return chosenIn(draft).and_then(reportOn);
}

Result<DatabaseReport> useDatabase(const DatabaseDraft& draft)
{
    const Result<ChosenDatabase> chosen = chosenIn(draft);
    if (!chosen)
        return fail(chosen.error());
    Result<DatabaseReport> report =
        store::Store::open(chosen->withPassword()).and_then([&](const auto&) { return reportOn(*chosen); });
    if (!report)
        return report;
    QString kept;
    if (!chosen->password.isEmpty()) {
        const Result<QString> reference = secrets::keep(chosen->password);
        if (!reference)
            return fail(reference.error());
        kept = *reference;
        report->location = store::withParameter(chosen->location, store::secretParameter, kept);
    }
    const QString earlier = store::parameterOf(store::rememberedLocation(), store::secretParameter);
    const bool isOwnFile = report->location == store::privateLocation();
    if (const Result<> saved = store::rememberLocation(isOwnFile ? QString() : report->location); !saved) {
        secrets::forget(kept);
        return fail(saved.error());
    }
    if (earlier != store::parameterOf(report->location, store::secretParameter))
        secrets::forget(earlier);
    return report;
}

} // namespace belay::engine
