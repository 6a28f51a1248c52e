// The workflows of the fault run. Each item carries its order as `body`, and the service answers in the same shape.

import * as node from "../../packaging/local/demo/nodes.ts";
import { patienceMs, type Trouble } from "./ledger.ts";
import type { Server } from "./server.ts";

export interface Flow {
  /** Also its webhook's path. */
  name: string;
  id: string;
  tier?: string;
  /** None for a sub-workflow, which is not fired. */
  troubles: Trouble[];
}

export async function publishFlows(server: Server, service: string): Promise<Flow[]> {
  const url = (path: string, step: string, item = "$json") =>
    `=${service}${path}?step=${step}&order={{ encodeURIComponent(JSON.stringify(${item}.body)) }}`;
  const options = { timeout: patienceMs };
  const write = (step: string) => node.post(step, url("/write", step), "$json.body", options);
  const shakyWrite = node.post("Send", url("/write-shaky", "Send"), "$json.body", options);
  const shakyRead = node.get("Fetch", url("/read-shaky", "Fetch"), options);
  const split = node.code("Lines", ["return [1, 2, 3].map((line) => ({ body: { ...$input.first().json.body, line } }));"]);

  const flows: Flow[] = [];
  async function publish(name: string, tier: string | undefined, troubles: Trouble[], ...steps: node.Node[]) {
    const hook = node.webhook("Order", name);
    // The caller learns whether the run failed, and cannot run ahead of n8n.
    const awaited = { ...hook, parameters: { ...hook.parameters, responseMode: "lastNode" } };
    const nodes = [troubles.length ? awaited : node.whenCalled("Called"), ...steps];
    const id = await server.publish(node.definition({ name, nodes }));
    flows.push({ name, id, tier, troubles });
    return id;
  }
  const calling = async (name: string, ...steps: node.Node[]) =>
    node.executeWorkflow("Call", await publish(name, "L3", [], ...steps));

  await publish("read", "L3", ["down", "busy", "dropped"], shakyRead, write("Record"));
  await publish("write-then-read", "L4", ["down", "busy"], write("Reserve"), shakyRead, write("Record"));
  await publish("refused-write", "L2", ["busy"], shakyWrite, write("Record"));
  await publish("doubtful-write", "L3", ["slow", "dropped", "broken", "down"], shakyWrite, write("Record"));
  await publish("several-writes", "L3", ["busy"], split, shakyWrite);
  await publish("calls-reader", "L3", ["down"], write("Reserve"), await calling("reader", shakyRead), write("Record"));
  await publish("calls-writer", "L3", ["down"], await calling("writer", write("Reserve"), shakyRead));
  await publish("payment", "L1", ["busy", "busy", "dropped"], shakyWrite);
  await publish("rejected-write", undefined, ["invalid"], write("Reserve"), shakyWrite);
  const prompt = "({ model: 'gpt-4o-mini', messages: [{ role: 'user', content: $json.body.id }] })";
  const ask = node.post("Ask", `${service}/chat/completions`, prompt);
  const readAfter = node.get("Fetch", url("/read-shaky", "Fetch", "$('Order').first().json"), options);
  await publish("asks-model", undefined, ["down"], ask, readAfter);
  await publish("unrated-read", undefined, ["down", "busy"], shakyRead, write("Record"));
  return flows;
}
