#pragma once

#include <QString>
#include <QStringList>

#include <optional>
#include <span>
#include <vector>

namespace belay::domain {

/// The stored and printed names of an enum, in its order. Each such enum overloads `namesOf`.
using Names = std::span<const char* const>;

template <typename Enum>
concept Named = requires(Enum value)
{
    namesOf(value);
};

template <Named Enum>
QString nameOf(Enum value)
{
    return QString::fromLatin1(namesOf(value)[static_cast<size_t>(value)]);
}

template <Named Enum>
std::vector<Enum> allOf()
{
    std::vector<Enum> values;
    for (size_t i = 0; i < namesOf(Enum{}).size(); ++i)
        values.push_back(static_cast<Enum>(i));
    return values;
}

/// For messages that list the choices.
template <Named Enum>
QString allNames()
{
    QStringList names;
    for (const char* name : namesOf(Enum{}))
        names << QString::fromLatin1(name);
    return names.join(", ");
}

/// Takes a name as people type it: any letter case, and a space or hyphen for the underscore.
template <Named Enum>
std::optional<Enum> fromName(const QString& typed)
{
    const QString name = typed.trimmed().replace(' ', '_').replace('-', '_');
    const Names names = namesOf(Enum{});
    for (size_t i = 0; i < names.size(); ++i) {
        if (name.compare(QLatin1String(names[i]), Qt::CaseInsensitive) == 0)
            return static_cast<Enum>(i);
    }
    return std::nullopt;
}

} // namespace belay::domain
