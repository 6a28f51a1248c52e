#pragma once

#include "tests/support/http.h"
#include "tests/support/services.h"

#include <QJsonObject>

#include <vector>

namespace belay::testing {

struct Node {
    QString name;
    QString type;
    double version = 1;
    QJsonObject parameters;
    /// Further keys of the node, such as onError, retryOnFail or credentials.
    QJsonObject extra;
    /// How it connects to the next node or, for a sub-node, to its owner.
    QString output = "main";
    /// A model, a tool or a parser.
    std::vector<Node> subNodes;
};

/// A trigger named "Trigger" and then a chain of nodes.
struct Workflow {
    QString name = "Test workflow";
    std::vector<Node> nodes;
    /// Such as executionTimeout, in seconds.
    QJsonObject settings;
    /// By source node, in n8n's form: in place of those of the chain.
    QJsonObject connections;
    /// Starts when another workflow calls it, and has no webhook.
    bool isSubWorkflow = false;
    QString webhookPath = uniqueName();
    /// Set by LiveN8n::publish().
    QString id;

    /// The body that creates or updates it.
    QJsonObject definition() const;
};

/// Any text may be an n8n expression, such as "={{ $json.body.id }}".
struct HttpCall {
    QString method = "GET";
    QString url;
    /// Zero leaves n8n's default.
    int timeoutMs = 0;
    Headers headers;
    /// JSON text. By default, any method but GET sends the webhook's body.
    QString body;
};

namespace node {

Node httpRequest(const QString& name, const HttpCall& call);
Node code(const QString& name, const QString& javaScript);
/// Makes one item of each element of a list, such as "body.orders".
Node splitOut(const QString& name, const QString& field);
/// Under 65 seconds the run stays `running`; from then on it is `waiting`.
Node wait(const QString& name, double seconds);
/// The run is `waiting` until LiveN8n::resume().
Node waitForWebhook(const QString& name);
Node stopAndError(const QString& name, const QString& message);
Node executeWorkflow(const QString& name, const QString& workflowId);
/// An LLM chain and its sub-node "NAME model". The credential comes from LiveN8n::createModelCredential().
Node askModel(const QString& name, const QString& prompt, const QString& credentialId);

} // namespace node
} // namespace belay::testing
