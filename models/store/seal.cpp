#include "models/store/seal.h"

#include "models/store/settings.h"

namespace belay::store {

domain::Names namesOf(Seal::Kind)
{
    static constexpr const char* names[] = {"none", "backup", "moving", "moved"};
    return names;
}

QString Seal::explanation() const
{
    switch (kind) {
    case Kind::None:
        break;
    case Kind::Backup:
        return QString("This is a backup of %1, which cannot be changed. To work with it, run `belay-cli restore` with "
                       "its path.")
            .arg(detail);
    case Kind::Moving:
        return QString("This database is being moved to %1. If that was interrupted, run `belay-cli move` again.")
            .arg(detail);
    case Kind::Moved:
        return QString("This database has moved to %1, and can only be read here.").arg(detail);
    }
    return {};
}

Seal seal(Db& db)
{
    const QString text = setting(db, QStringLiteral("seal"));
    return {domain::fromName<Seal::Kind>(text.section(' ', 0, 0)).value_or(Seal::Kind::None), text.section(' ', 1)};
}

void saveSeal(Db& db, const Seal& mark)
{
    saveSetting(db, "seal", mark.kind == Seal::Kind::None ? QString() : domain::nameOf(mark.kind) + ' ' + mark.detail);
}

void requireUnsealed(Db& db)
{
    if (const Seal found = seal(db); found.kind != Seal::Kind::None)
        throw Abort{{Error::Code::Failed, found.explanation()}};
}

} // namespace belay::store
