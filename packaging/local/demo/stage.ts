// Puts scenarios into an n8n, and starts them.

import { setTimeout as sleep } from "node:timers/promises";

import { call } from "../n8n.ts";
import type { StandIn } from "../standin.ts";
import * as fake from "./fake.ts";
import { chatModel, definition } from "./nodes.ts";
import type { Scenario, Stage } from "./scenario.ts";

/** Also makes the stand-in listen. */
export async function makeStage(
  n8nUrl: string,
  key: string,
  standIn: StandIn,
  warehouseIsUp: () => boolean,
): Promise<Stage> {
  const standInUrl = await standIn.listen();
  let providers = 0;

  async function create(path: string, body: object): Promise<{ id: string; name: string }> {
    const response = await call(`${n8nUrl}/api/v1${path}`, { "x-n8n-api-key": key }, body);
    const { id, name } = (await response.json()) as { id: string; name: string };
    return { id, name };
  }

  return {
    service(path, handler) {
      if (handler) standIn.route(path, handler);
      return standInUrl + path;
    },
    async model(name, handler) {
      const path = `/openai/${++providers}/v1`;
      standIn.route(`${path}/chat/completions`, handler);
      const data = { apiKey: fake.token("sk-"), url: standInUrl + path };
      return chatModel(name, await create("/credentials", { name: `OpenAI ${providers}`, type: "openAiApi", data }));
    },
    async publish(workflow) {
      const { id } = await create("/workflows", definition(workflow));
      await create(`/workflows/${id}/publish`, {});
      return id;
    },
    warehouseIsUp,
  };
}

export async function start(n8nUrl: string, scenario: Scenario, troubled: boolean): Promise<void> {
  const url = `${n8nUrl}/webhook/${scenario.nodes[0]?.webhookId}`;
  // A webhook answers 404 for a moment after it is published. A user may also unpublish it for good.
  for (let attempt = 1; ; attempt++) {
    try {
      await call(url, { authorization: `Bearer ${fake.token()}` }, scenario.payload(troubled));
      return;
    } catch (error) {
      if (attempt === 10) return console.error(`belay: "${scenario.name}" did not start: ${String(error)}`);
      await sleep(500);
    }
  }
}
