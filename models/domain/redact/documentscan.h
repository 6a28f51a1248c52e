#pragma once

#include "models/domain/json.h"
#include "models/domain/redact/textscan.h"

#include <unordered_map>

namespace belay::domain::redaction {

/// Walks JSON trees, scanning each key and value under the name that the tree gives it.
class DocumentScan {
public:
    explicit DocumentScan(Findings& findings) : m_findings(findings) {}

    void learn(const Json& document);
    void mask(Json& document);

private:
    struct Key {
        Meaning meaning;
        PairRole role = PairRole::None;
        bool hasSecret = false;
        /// How much was known when `hasSecret` was worked out.
        size_t knownThen = std::string::npos;
    };
    struct Place {
        const Json* value = nullptr;
        /// Empty for an object.
        std::string masked;
    };

    bool scan(std::string_view text, const Setting& setting);
    void walk(const Json& value, const Setting& setting);
    void visitText(const Json& value, std::string_view text, const Setting& setting);
    void walkList(const Json& list, const Setting& setting);
    void walkObject(const Json& object, const Meaning& owner);
    /// What the name in a `{name, value}` pair means; nothing if the object has none.
    std::optional<Meaning> nameOfPair(const Json& object, const Meaning& owner) const;
    Key describe(const std::string& key);
    void maskKeys(Json& object);

    Findings& m_findings;
    /// The same few keys come again in every item.
    std::unordered_map<std::string, Key> m_keys;
    /// From the last walk: the values with a secret and the objects with one in a key, children before parents.
    std::vector<Place> m_places;
};

} // namespace belay::domain::redaction
