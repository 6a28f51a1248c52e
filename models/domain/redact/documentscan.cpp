#include "models/domain/redact/documentscan.h"

#include "models/domain/redact/ruleset.h"

#include <nlohmann/json.hpp>

namespace belay::domain::redaction {
namespace {

constexpr Setting keySetting{{}, Tie::Adjacent, true};
constexpr size_t mostRememberedKeys = 4096;

const std::string& stringIn(const Json& value)
{
    return value.get_ref<const std::string&>();
}

bool mayBeSecret(const Json& number, const Meaning& name)
{
    return name.isSensitive() || number.get<double>() >= 100'000;
}

/// Spreadsheets hand over long whole numbers as floating point, which would print with an exponent.
std::string numberText(const Json& number)
{
    const qint64 whole = json::integer(number);
    return static_cast<double>(whole) == number.get<double>() ? std::to_string(whole) : json::dump(number);
}

} // namespace

void DocumentScan::learn(const Json& document)
{
    m_places.clear();
    walk(document, {});
}

void DocumentScan::mask(Json& document)
{
    const size_t knownBefore = m_findings.known().size();
    learn(document);
    // An echo may stand before the field that gave the secret away.
    if (m_findings.known().size() > knownBefore)
        learn(document);

    for (Place& place : m_places) {
        auto& value = const_cast<Json&>(*place.value); // It is part of `document`.
        if (value.is_object())
            maskKeys(value);
        else
            value = std::move(place.masked);
    }
}

bool DocumentScan::scan(std::string_view text, const Setting& setting)
{
    m_findings.clear();
    scanText(text, setting, m_findings);
    return m_findings.size() > 0;
}

void DocumentScan::walk(const Json& value, const Setting& setting)
{
    if (value.is_object())
        walkObject(value, setting.tie == Tie::Quoted ? setting.name : Meaning{});
    else if (value.is_array())
        walkList(value, setting);
    else if (value.is_string())
        visitText(value, stringIn(value), setting);
    else if (value.is_number() && mayBeSecret(value, setting.name))
        visitText(value, numberText(value), setting);
}

void DocumentScan::visitText(const Json& value, std::string_view text, const Setting& setting)
{
    if (scan(text, setting))
        m_places.push_back({&value, m_findings.applyTo(text)});
}

void DocumentScan::walkList(const Json& list, const Setting& setting)
{
    Meaning follows;
    for (const Json& element : json::elements(list)) {
        const bool isNamed = follows.isSensitive() && setting.name.holds < Holds::Harmless;
        walk(element, isNamed ? Setting{follows, Tie::Adjacent} : setting);
        follows = element.is_string() ? meaningAfter(stringIn(element), m_findings.rules().keys()) : Meaning{};
    }
}

void DocumentScan::walkObject(const Json& object, const Meaning& owner)
{
    std::optional<Meaning> pairName;
    bool isPairNameSought = false;
    bool hasSecretKey = false;
    for (const auto& [name, member] : json::members(object)) {
        const Key key = describe(name);
        hasSecretKey = hasSecretKey || key.hasSecret;
        if (key.role == PairRole::Value && !std::exchange(isPairNameSought, true))
            pairName = nameOfPair(object, owner);
        walk(member, {key.role == PairRole::Value && pairName ? *pairName : key.meaning.under(owner)});
    }
    if (hasSecretKey)
        m_places.push_back({&object, {}});
}

std::optional<Meaning> DocumentScan::nameOfPair(const Json& object, const Meaning& owner) const
{
    std::optional<Meaning> name;
    for (const auto& [key, member] : json::members(object)) {
        if (member.is_string() && pairRole(key) == PairRole::Name && !(name && name->isSensitive()))
            name = m_findings.rules().keys().meaningOf(stringIn(member)).under(owner);
    }
    return name;
}

DocumentScan::Key DocumentScan::describe(const std::string& key)
{
    if (m_keys.size() > mostRememberedKeys)
        m_keys.clear();
    const auto [entry, isNew] = m_keys.try_emplace(key);
    Key& about = entry->second;
    if (isNew)
        about = {m_findings.rules().keys().meaningOf(key), pairRole(key)};
    if (about.knownThen != m_findings.known().size()) {
        about.hasSecret = scan(key, keySetting);
        about.knownThen = m_findings.known().size();
    }
    return about;
}

void DocumentScan::maskKeys(Json& object)
{
    auto& members = object.get_ref<Json::object_t&>();
    std::unordered_map<std::string, int> uses;
    for (const auto& member : members)
        uses[member.first] = 1;
    Json::object_t renamed;
    renamed.reserve(members.size());
    for (auto& [key, member] : members) {
        std::string name = key;
        if (scan(key, keySetting)) {
            // Keys that end up alike are numbered, so that no member is lost.
            const std::string masked = name = m_findings.applyTo(key);
            while (!uses.try_emplace(name, 1).second)
                name = masked + " (" + std::to_string(++uses[masked]) + ')';
        }
        renamed.emplace_back(std::move(name), std::move(member));
    }
    members.swap(renamed);
}

} // namespace belay::domain::redaction
