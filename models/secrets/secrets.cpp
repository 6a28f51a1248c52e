#include "models/secrets/secrets.h"

#include "models/secrets/keychain.h"
#include "models/secrets/secretfile.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QUuid>

namespace belay::secrets {
namespace {

constexpr QLatin1String environmentScheme("env:");
constexpr QLatin1String fileScheme("file:");
constexpr QLatin1String keychainScheme("keychain:");
constexpr QLatin1String keptFileScheme("kept:");

struct Place {
    enum class Kind { Unknown, MisnamedVariable, Variable, UsersFile, KeptFile, Keychain };

    Kind kind = Kind::Unknown;
    /// A variable, a path or a keychain entry.
    QString name;
};

/// Not AppDataLocation, which differs between the two programs.
QString keptPath(const QString& name)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/belay/secrets/" + name;
}

Place locate(const QString& reference)
{
    static const QRegularExpression variableName(QRegularExpression::anchoredPattern("[A-Za-z_][A-Za-z0-9_]*"));
    // Only names that keep() makes, so that a reference cannot lead forget() to another file.
    static const QRegularExpression keptName(QRegularExpression::anchoredPattern("[0-9a-f]{32}"));

    const QString name = reference.section(':', 1);
    if (reference.startsWith(environmentScheme)) {
        // What is not a name may be the secret itself, given by mistake, and is never quoted.
        return variableName.match(name).hasMatch() ? Place{Place::Kind::Variable, name}
                                                   : Place{Place::Kind::MisnamedVariable};
    }
    if (reference.startsWith(fileScheme) && QFileInfo(name).isAbsolute())
        return {Place::Kind::UsersFile, name};
    if (reference.startsWith(keptFileScheme) && keptName.match(name).hasMatch())
        return {Place::Kind::KeptFile, keptPath(name)};
    if (reference.startsWith(keychainScheme) && keptName.match(name).hasMatch())
        return {Place::Kind::Keychain, name};
    return {};
}

Result<QByteArray> fetch(const Place& place)
{
    switch (place.kind) {
    case Place::Kind::Variable:
        if (!qEnvironmentVariableIsSet(qPrintable(place.name)))
            return fail(Error::Code::NotFound, QString("The environment variable %1 is not set.").arg(place.name));
        return qgetenv(qPrintable(place.name));
    case Place::Kind::UsersFile:
    case Place::Kind::KeptFile:
        return file::read(place.name, maxSize + 1);
    case Place::Kind::Keychain:
        return keychain::read(place.name);
    case Place::Kind::MisnamedVariable:
        return fail(Error::Code::BadInput,
                    QString("That is not the name of an environment variable. Give the name, not its value."));
    case Place::Kind::Unknown:
        break;
    }
    return fail(Error::Code::BadInput, QString("The reference does not say where the secret is kept."));
}

Result<QByteArray> tidy(QByteArray secret, const QString& subject)
{
    if (secret.size() > maxSize)
        return fail(Error::Code::BadInput, QString("%1 is larger than %2 KiB.").arg(subject).arg(maxSize / 1024));
    constexpr QByteArrayView byteOrderMark("\xEF\xBB\xBF");
    if (secret.startsWith(byteOrderMark))
        secret.remove(0, byteOrderMark.size());
    secret = secret.trimmed();
    if (secret.isEmpty())
        return fail(Error::Code::BadInput, QString("%1 is empty.").arg(subject));
    return secret;
}

} // namespace

QString fromEnvironment(const QString& variable)
{
    return environmentScheme + variable;
}

QString fromFile(const QString& path)
{
    return fileScheme + QFileInfo(path).absoluteFilePath();
}

Result<QString> keep(const QByteArray& secret)
{
    const auto tidied = tidy(secret, QString("The secret"));
    if (!tidied)
        return fail(tidied.error());

    const QString name = QUuid::createUuid().toString(QUuid::Id128);
    if (keychain::write(name, *tidied))
        return keychainScheme + name;
    return file::createPrivate(keptPath(name), *tidied).map([&] { return keptFileScheme + name; });
}

Result<QByteArray> read(const QString& reference)
{
    return fetch(locate(reference)).and_then([&](const QByteArray& secret) {
        return tidy(secret, QString("The secret in %1").arg(describe(reference)));
    });
}

void forget(const QString& reference)
{
    const Place place = locate(reference);
    if (place.kind == Place::Kind::KeptFile) {
        if (QFile kept(place.name); kept.exists() && !kept.remove())
            qWarning("Cannot delete %s: %s", qUtf8Printable(place.name), qUtf8Printable(kept.errorString()));
    } else if (place.kind == Place::Kind::Keychain) {
        if (const auto removed = keychain::remove(place.name); !removed)
            qWarning("Cannot delete a secret. %s", qUtf8Printable(removed.error().message));
    }
}

QString describe(const QString& reference)
{
    const Place place = locate(reference);
    switch (place.kind) {
    case Place::Kind::Variable:
        return QString("the environment variable %1").arg(place.name);
    case Place::Kind::UsersFile:
        return QString("the file %1").arg(place.name);
    case Place::Kind::KeptFile:
        return QString("the private file %1").arg(place.name);
    case Place::Kind::Keychain:
        return QString("the system keychain");
    case Place::Kind::MisnamedVariable:
    case Place::Kind::Unknown:
        break;
    }
    return QString("an unknown place");
}

} // namespace belay::secrets
