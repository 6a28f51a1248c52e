#pragma once

#include "models/domain/json.h"

#include <vector>

namespace belay::domain {

struct Execution;

/// The field that tells which piece of work a run is for, such as the order number.
struct BusinessKey {
    QString node;
    /// A JSON Pointer into an item that the node puts out.
    QString pointer;

    bool isSet() const { return !node.isEmpty(); }
    /// "/body/order in Webhook"; empty where it is not set.
    QString toString() const;
    bool operator==(const BusinessKey&) const = default;
};

bool isFieldPointer(const QString& pointer);

/// Salted hashes of the key's distinct values in all the items of its node. A value is a number or a text that is not
/// blank, and 1042 equals "1042".
QStringList keyHashesOf(const Execution& execution, const BusinessKey& key, const QString& salt);

/// A field that could be a business key.
struct KeyField {
    QString pointer;
    const Json* value = nullptr;
};

/// The first item that a node put out, and its fields.
struct KeySource {
    QString node;
    const Json* item = nullptr;
    std::vector<KeyField> fields;
};

constexpr size_t maxKeyFieldsPerNode = 5000;

/// For a run in the shape of `rundata`, into which the result points. In the order in which the nodes ran.
std::vector<KeySource> keySourcesIn(const Json& data);

} // namespace belay::domain
