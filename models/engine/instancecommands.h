#pragma once

#include "models/n8n/connection.h"
#include "models/store/instances.h"
#include "models/store/store.h"

#include <stop_token>

namespace belay::engine {

/// An instance as a person gives it.
struct InstanceDraft {
    QString name;
    /// As pasted: with a closing slash, `/api/v1`, or any page of the editor.
    QString address;
    /// A reference from `secrets::fromEnvironment` or `secrets::fromFile`, or the saved one when editing.
    QString keyReference;
    /// The key itself, which goes to the keychain. It outranks `keyReference`.
    QByteArray key;
    /// Likewise for extra headers, one `Name: value` a line.
    QString headersReference;
    QByteArray headers;
    /// PEM text of a private CA.
    QString caCertificates;

    /// When editing: what is saved now. Its references are used for its own address only, so that a typing mistake
    /// cannot send the saved secrets elsewhere. `saveInstance` fills it in itself.
    std::optional<store::InstanceSettings> saved;
    /// The person has named the saved variable or file again, which allows it for a new address.
    bool isKeyGivenAgain = false;
    bool areHeadersGivenAgain = false;
};

/// A draft that changes nothing: the start of an edit.
InstanceDraft draftOf(const store::InstanceSettings& settings);

struct ConnectionReport {
    /// The root that answered.
    QString url;
    /// What will not work, such as replay with a key that can only read.
    QStringList warnings;
};

/// Tries the address and the key, and names the cause where they fail. Stores nothing.
Result<ConnectionReport> testInstance(const InstanceDraft& draft, const std::stop_token& stop = {});

enum class SaveAs { New, Change };

/// Takes an admin. Tests it first, then saves it and logs that.
Result<ConnectionReport> saveInstance(store::Store& store, const InstanceDraft& draft, SaveAs mode,
                                      const std::stop_token& stop = {});

/// Takes an admin. Stops watching it and forgets the secrets that Belay kept. Its cases and their log stay.
Result<> removeInstance(store::Store& store, const QString& name);

/// Looks its secrets up.
Result<n8n::Connection> connectionTo(const store::InstanceSettings& settings);

} // namespace belay::engine
