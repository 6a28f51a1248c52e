#pragma once

#include "models/domain/result.h"

#include <QStringList>

namespace belay::n8n {

/// Where n8n's root may be, the likeliest first, given the address of its API, a webhook or any page of its editor.
/// All have the origin of `pasted`. Without a scheme that is https, and http only for this machine.
/// An error never quotes `pasted`, which may hold a password.
Result<QStringList> candidateRoots(const QString& pasted);

/// Whether two roots name one n8n, as far as their text can tell.
bool isSameRoot(const QString& first, const QString& second);

/// Whether a request to `root` would cross a network unencrypted.
bool travelsInClear(const QString& root);

} // namespace belay::n8n
