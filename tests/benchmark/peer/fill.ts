// Fills a new n8n: runs the demo's workflows and one very large failure, then copies the small runs.
// Arguments: n8n's install folder, an empty folder for its data, and the number of executions.

import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";

import { logicScenarios } from "../../../packaging/local/demo/logic.ts";
import { modelScenarios } from "../../../packaging/local/demo/models.ts";
import { code, get, stopAndError, webhook } from "../../../packaging/local/demo/nodes.ts";
import type { Scenario } from "../../../packaging/local/demo/scenario.ts";
import { serviceScenarios } from "../../../packaging/local/demo/services.ts";
import { spendingScenarios } from "../../../packaging/local/demo/spending.ts";
import { makeStage, start } from "../../../packaging/local/demo/stage.ts";
import { startN8n } from "../../../packaging/local/n8n.ts";
import { begin } from "../../../packaging/local/program.ts";
import { StandIn, type Handler } from "../../../packaging/local/standin.ts";
import { growTo } from "./clones.ts";
import { writeFilled, type Failure } from "./filled.ts";

const rounds = 6;
/** Long enough for the demo's timeouts. */
const longestDelayMs = 6000;
const failingWebhook = "fails-at-once";

const largeFailure: Scenario = {
  name: "Nightly export",
  nodes: [
    webhook("Export due", "nightly-export"),
    code("Load orders", [
      "return Array.from({ length: 21_400 }, (_, n) => ({ json: {",
      "  order: `ORD-${100000 + n}`, email: `buyer${n}@example.com`, amount: (n % 9000) / 4, currency: 'EUR',",
      "  note: `Parcel ${n}: ${'deliver to the loading dock on a weekday morning, and ring twice. '.repeat(3)}`,",
      "  lines: [{ sku: `SKU-${n % 997}`, quantity: 1 + (n % 5) }],",
      "} }));",
    ]),
    stopAndError("Upload", "The export was refused"),
  ],
  payload: () => ({}),
};

const quickFailure: Scenario = {
  name: "Address check",
  nodes: [
    webhook("Address entered", failingWebhook),
    // A read, so a replay is safe; of n8n itself, so it needs no other service and finds the port of that day.
    get("Geocode", "={{ $execution.resumeUrl.split('/webhook')[0] }}/webhook/no-such-service"),
  ],
  payload: () => ({}),
};

class HurriedStandIn extends StandIn {
  override route(path: string, handler: Handler): void {
    super.route(path, (request) => {
      const answer = handler(request);
      return { ...answer, delayMs: Math.min(answer.delayMs ?? 0, longestDelayMs) };
    });
  }
}

const folders = begin();
const executions = Number(process.argv[4]);
const n8n = await startN8n(folders);
const key = await n8n.createKey("Belay benchmark");
const db = new DatabaseSync(join(folders.scratch, ".n8n/database.sqlite"), { timeout: 60_000 });
const count = (where: string) => Number(db.prepare(`SELECT COUNT(*) n FROM execution_entity WHERE ${where}`).get()?.n);

async function allEnded(): Promise<void> {
  do await sleep(1000);
  while (count("status IN ('new', 'running')") > 0);
}

let round = 0;
const stage = await makeStage(n8n.url, key, new HurriedStandIn(), () => round % 2 === 1);
const scenarios = [quickFailure];
for (const make of [...serviceScenarios, ...modelScenarios, ...logicScenarios, ...spendingScenarios]) {
  scenarios.push(await make(stage));
}
for (const scenario of [largeFailure, ...scenarios]) await stage.publish(scenario);
await start(n8n.url, largeFailure, true);
await allEnded();
for (; round < rounds; round++) {
  for (const scenario of scenarios) await start(n8n.url, scenario, round % 2 === 0);
}
await allEnded();

growTo(db, executions);

const failureBy = (order: string) =>
  db
    .prepare(
      `SELECT id, workflowId, jsonSizeBytes bytes FROM execution_entity WHERE status = 'error' ORDER BY ${order}`,
    )
    .get() as unknown as Failure & { bytes: number };
writeFilled(folders.scratch, {
  email: n8n.email,
  password: n8n.password,
  key,
  executions: count("TRUE"),
  failed: count("status = 'error'"),
  small: failureBy("id DESC LIMIT 1"),
  large: failureBy("jsonSizeBytes DESC LIMIT 1"),
  failingWebhook,
});
process.exit();
