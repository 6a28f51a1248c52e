#pragma once

#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

namespace belay::testing::gates {

inline QJsonObject order()
{
    return {{"to", "Acme"}, {"amount", 120}, {"currency", "EUR"}, {"memo", "Invoice 7"}};
}

inline Workflow payment(const StandIn& service)
{
    return {.nodes = {node::httpRequest("Book", {"POST", service.url("/book")}),
                      node::httpRequest("Pay", {.method = "POST",
                                                .url = service.url("/pay"),
                                                .body = "={{ JSON.stringify($('Trigger').item.json.body) }}"})}};
}

/// A database, belay-cli on it, and a workflow in the real n8n.
struct Desk {
    explicit Desk(const QString& backend = "sqlite", const QString& url = {})
        : database(backend), cli(database, url.isEmpty() ? n8n.url() : url, n8n.keyFile())
    {
    }

    int gate(const QString& verb, const QString& node)
    {
        return cli.run({"gate", verb, "prod/" + workflow.id, node, "--yes"});
    }

    void gatePayment()
    {
        workflow = n8n.publish(payment(service));
        QVERIFY2(gate("add", "Pay") == 0, cli.printed.constData());
    }

    /// Starts a run, and syncs once it waits.
    QString reachGate(const QJsonObject& body = order())
    {
        QString id = n8n.fire(workflow, body);
        n8n.waitForStatus(id, "waiting");
        cli.run({"sync"});
        return id;
    }

    int decide(const QString& verb, const QString& id, const QStringList& more = {})
    {
        return cli.run(QStringList{verb, "prod/" + id, "--reason", "Checked the invoice"} + more);
    }

    int callGate(const QString& id, const Headers& headers) const
    {
        const QString token = n8n.executionWithData(id).json()["data"]["resumeToken"].toString();
        return send("POST", n8n.url() + "/webhook-waiting/" + id + "?signature=" + token,
                    QJsonObject{{"decision", "approve"}}, headers)
            .status;
    }

    TestDatabase database;
    LiveN8n n8n;
    StandIn service;
    Cli cli;
    Workflow workflow;
};

} // namespace belay::testing::gates
