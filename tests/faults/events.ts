// What can befall an installation, one thing at a time. Each starts with a watcher running, and throws if Belay
// does not carry on rightly. The judges sit after each.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { writePrivate } from "../../packaging/local/program.ts";
import type { Case } from "./belay.ts";
import { tokensPerCall } from "./ledger.ts";
import { keyLabel, type Stage } from "./stage.ts";
import { eventually } from "./tally.ts";

/** Returns the order of a run that fails `times` times. */
async function fail(stage: Stage, flow: string, times = 1): Promise<string> {
  const order = stage.newOrder("busy", times);
  assert.equal(await stage.server.fire(flow, order), "failed");
  return order.id;
}

async function caseOf({ belay }: Stage, order: string): Promise<Case | undefined> {
  return (await belay.json<Case[]>("queue", "--state", "all", "--search", order))[0];
}

async function syncedCaseOf(stage: Stage, order: string): Promise<string> {
  await stage.belay.must("sync");
  const found = await caseOf(stage, order);
  assert.ok(found, `sync returned without the failure of ${order}.`);
  return found.id;
}

async function retriesByItself(stage: Stage): Promise<void> {
  const order = await fail(stage, "refused-write");
  await eventually(`the automatic retry of ${order}`, async () => (await caseOf(stage, order))?.state === "resolved");
}

/** Returns a case whose replay has just failed again, and whose next will succeed. */
async function replayedOnce(stage: Stage): Promise<string> {
  const id = await syncedCaseOf(stage, await fail(stage, "unrated-read", 2));
  assert.equal((await stage.belay.run("replay", id)).status, 1);
  return id;
}

async function clockJumps(stage: Stage): Promise<void> {
  const { belay } = stage;
  await retriesByItself(stage);
  for (const hours of [-3, 30]) {
    const id = await replayedOnce(stage);
    belay.setClock(hours);
    await belay.must("replay", id);
    // A clock that is far ahead makes each failure look too old to retry.
    if (hours < 0) await retriesByItself(stage);
  }

  // And back to the right time, while nothing of Belay runs.
  const payment = await syncedCaseOf(stage, await fail(stage, "payment"));
  assert.equal((await belay.run("replay", payment)).status, 3);
  await belay.stopWatching("SIGKILL");
  belay.setClock(0);
  await syncedCaseOf(stage, await fail(stage, "unrated-read"));
  await belay.must("approve", payment, "--reason", "It matches the invoice");
  belay.watch();
}

async function laptopSleeps(stage: Stage): Promise<void> {
  const { belay, proxy } = stage;
  const retry = new Promise<void>((resolve) => (proxy.onWrite = resolve));
  const inFlight = await fail(stage, "refused-write");
  await Promise.race([retry, sleep(60_000).then(() => assert.fail("No retry was sent."))]);
  process.kill(Number(belay.watcher?.pid), "SIGSTOP");
  proxy.dropConnections();
  const meanwhile = await Promise.all(["read", "several-writes", "calls-writer"].map((flow) => fail(stage, flow)));
  belay.setClock(8);
  process.kill(Number(belay.watcher?.pid), "SIGCONT");

  for (const order of meanwhile) await eventually(`the case of ${order}`, () => caseOf(stage, order));
  await eventually("the retry's outcome", async () => (await caseOf(stage, inFlight))?.state === "resolved");
}

async function keyIsRevoked(stage: Stage): Promise<void> {
  const { belay, server } = stage;
  const earlier = await syncedCaseOf(stage, await fail(stage, "unrated-read"));
  await server.revokeKey(keyLabel);
  const meanwhile = await fail(stage, "refused-write");
  const refused = await belay.run("sync");
  assert.equal(refused.status, 1);
  assert.match(refused.err + refused.out, /API key/);
  assert.equal((await belay.run("replay", earlier)).status, 1);

  const keyFile = writePrivate(stage.folders, "second.key", await server.n8n.createKey("second"));
  await belay.must("instance", "change", "prod", "--key-file", keyFile);
  await belay.must("replay", earlier);
  await eventually(`the retry of ${meanwhile}`, async () => (await caseOf(stage, meanwhile))?.state === "resolved");
}

async function databaseIsReset(stage: Stage): Promise<void> {
  const { belay, server } = stage;
  const tokens = async () => {
    await belay.must("sync");
    return (await belay.json<{ input_tokens: number }[]>("costs")).reduce((sum, row) => sum + row.input_tokens, 0);
  };
  const tokensBefore = await tokens();
  const lostOrder = await fail(stage, "asks-model");
  const id = await syncedCaseOf(stage, lostOrder);

  // From a backup while Belay is away, so that the ids have passed the old highest when it looks.
  await belay.stopWatching();
  server.rollBackTo(Number(id.split("/")[1]) - 1);
  const heir = await fail(stage, "asks-model");
  await fail(stage, "asks-model");
  assert.equal((await belay.run("replay", id)).status, 3);
  assert.equal(await syncedCaseOf(stage, heir), id);
  assert.ok((await belay.must("show", `${id}~1`, "--json")).includes(lostOrder), "The lost run's evidence is gone.");
  for (const way of [[], ["--from-start"]])
    assert.equal((await belay.run("replay", `${id}~1`, ...way, "--accept-risk", "--reason", "A try")).status, 3);
  assert.ok((await server.executions()).every(({ retryOf }) => `prod/${retryOf}` !== id), "The new run was retried.");
  await belay.must("replay", id);

  // To nothing, under a watcher's eyes.
  belay.watch();
  await belay.must("sync");
  server.rollBackTo(0);
  const first = await fail(stage, "asks-model");
  assert.equal((await eventually("the first new case", () => caseOf(stage, first))).id, "prod/1");
  await retriesByItself(stage);
  assert.equal(await tokens(), tokensBefore + 4 * tokensPerCall);
}

export const events: Record<string, (stage: Stage) => Promise<void>> = {
  "The key is revoked and replaced": keyIsRevoked,
  "The clock jumps back and forwards": clockJumps,
  "The laptop sleeps": laptopSleeps,
  "n8n's database is restored, and then reset": databaseIsReset,
};
