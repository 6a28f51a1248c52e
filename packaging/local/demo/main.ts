// The services behind `packaging/run.sh --demo`.

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import { call, startN8n } from "../n8n.ts";
import { announce, begin, writePrivate } from "../program.ts";
import { StandIn } from "../standin.ts";
import { logicScenarios } from "./logic.ts";
import { modelScenarios } from "./models.ts";
import type { Scenario } from "./scenario.ts";
import { serviceScenarios } from "./services.ts";
import { spendingScenarios } from "./spending.ts";
import { makeStage, start } from "./stage.ts";

const outageMs = 45_000;
const trickleMs = 6000;
const troubledShare = 0.25;
const busyTrickleMs = 2000;
/** Of a busy workflow's later runs, the second has troubled data, and then one in so many. */
const busyTroubleEvery = 12;
/** Whether each round of the opening burst sends troubled data. */
const openingRounds = [true, false, true, false];

const folders = begin();
const standIn = new StandIn();
const n8n = await startN8n(folders);
const key = await n8n.createKey("Belay demo");

let warehouseBackAt = Infinity;
const stage = await makeStage(n8n.url, key, standIn, () => Date.now() >= warehouseBackAt);
const fire = (scenario: Scenario, troubled: boolean) => start(n8n.url, scenario, troubled);

async function startOnceGated(scenario: Scenario, id: string): Promise<void> {
  for (let nodes = 0; nodes <= scenario.nodes.length; await sleep(1500)) {
    const response = await call(`${n8n.url}/api/v1/workflows/${id}`, { "x-n8n-api-key": key });
    nodes = ((await response.json()) as { nodes: object[] }).nodes.length;
  }
  for (const troubled of openingRounds) await fire(scenario, troubled);
  scenarios.push(scenario);
}

const scenarios: Scenario[] = [];
let gate = { workflow: "", node: "" };
const commands: string[][] = [["limit", "set", "month", "20"]];
for (const make of [...serviceScenarios, ...modelScenarios, ...logicScenarios, ...spendingScenarios]) {
  const scenario = await make(stage);
  const id = await stage.publish(scenario);
  if (scenario.gateBefore) {
    gate = { workflow: id, node: scenario.gateBefore };
    void startOnceGated(scenario, id);
  } else {
    scenarios.push(scenario);
  }
  if (scenario.tier) commands.push(["tier", "set", `demo/${id}`, scenario.tier]);
  commands.push(...(scenario.commands?.(`demo/${id}`) ?? []));
}

standIn.route("/demo/up", () => {
  warehouseBackAt = 0;
  return { body: "The warehouse is up.\n" };
});
standIn.route("/demo/down", () => {
  warehouseBackAt = Infinity;
  const fulfilment = scenarios.find((scenario) => scenario.followsWarehouse);
  if (fulfilment) void fire(fulfilment, true);
  return { body: "The warehouse is down, and an order is about to fail.\n" };
});

for (const troubled of openingRounds) {
  for (const scenario of scenarios) await fire(scenario, troubled);
}
warehouseBackAt = Date.now() + outageMs;

announce(folders, {
  DEMO_N8N_URL: n8n.url,
  DEMO_N8N_EMAIL: n8n.email,
  DEMO_N8N_PASSWORD: n8n.password,
  DEMO_KEY_FILE: writePrivate(folders, "demo.key", key),
  DEMO_STANDIN_URL: stage.service(""),
  DEMO_OUTAGE_SECONDS: String(outageMs / 1000),
  DEMO_GATE_WORKFLOW: gate.workflow,
  DEMO_GATE_NODE: gate.node,
  DEMO_GATE_SECRET_FILE: writePrivate(folders, "gate.secret", randomBytes(32).toString("hex")),
  DEMO_COMMANDS_FILE: writePrivate(folders, "commands.tsv", commands.map((words) => `${words.join("\t")}\n`).join("")),
});

async function trickle(busy: boolean, pauseMs: number, isTroubled: (round: number) => boolean): Promise<never> {
  for (let round = 0; ; round++) {
    for (const scenario of scenarios.filter(({ isBusy = false }) => isBusy === busy)) {
      await sleep(pauseMs);
      await fire(scenario, isTroubled(round));
    }
  }
}

await Promise.all([
  trickle(false, trickleMs, () => Math.random() < troubledShare),
  trickle(true, busyTrickleMs, (round) => round % busyTroubleEvery === 1),
]);
