#pragma once

#include "models/domain/json.h"

#include <QStringList>

namespace belay::domain {

/// What n8n recorded about a failure, apart from the run's data.
struct FailureFacts {
    /// The type of the node that raised it, which can be a sub-node or a node of a sub-workflow. Empty without one.
    QString nodeType;
    QString name;
    /// Often n8n's stock phrase for the status, which can mislead.
    QString message;
    QString description;
    /// A status such as "503", or a system code such as "ECONNREFUSED".
    QString httpCode;
    /// Raw answers and causes.
    QStringList details;
    /// The keys of the error's `context`, such as "outputParserFailReason".
    QStringList contextKeys;
    /// The cause that some nodes declare in `failure`, such as "quota-exhausted".
    QString declaredCause;
};

/// Reads n8n's error object. `failedNodeType` stands in where the error names no node.
/// For a failed sub-workflow the facts are those of the error inside it. Long texts are cut.
FailureFacts readFailureFacts(const Json& error, const QString& failedNodeType);

/// The one line that tells an operator what broke, such as "503 · Service Unavailable": plain text, 200 characters
/// at most, in the service's words rather than n8n's stock phrase where there are any.
QString headlineOf(const FailureFacts& facts);

/// A headline with its ids, numbers and masks taken out, so that failures of one cause give equal text.
QString causePattern(const QString& headline);

/// Whether the other side provably did not take the request: a refused connection, 401, 403, 429, a rejection.
/// It speaks of the one request that failed, not of earlier items or steps of the same node.
bool wasNotTaken(const FailureFacts& facts);

} // namespace belay::domain
