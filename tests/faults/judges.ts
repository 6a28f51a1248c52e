// Each judge lists what is wrong. They go by n8n's own lists and the service's ledger, not by what Belay reports.

import { isDeepStrictEqual } from "node:util";

import type { Case } from "./belay.ts";
import type { Execution, SavedWorkflow } from "./server.ts";
import type { Stage } from "./stage.ts";

export const hasFailed = ({ status }: Execution): boolean => status === "error" || status === "crashed";

/** An order is fired once, so its failed runs must make up one case, and that case must hold no other order's. */
async function missedFailures({ belay, server }: Stage): Promise<string[]> {
  type Held = { id: number; started_at: number; stopped_at: number; first: number };
  const stored = belay.rows<Held>(
    `SELECT e.id, e.started_at, e.stopped_at, c.execution_id AS first FROM executions e
     JOIN cases c ON c.id = e.case_id JOIN evidence v ON v.instance_id = e.instance_id AND v.id = e.id`,
  );
  const held = new Map(stored.map((row) => [String(row.id), row]));
  const queue = new Set((await belay.json<Case[]>("queue", "--state", "all")).map(({ id }) => id));
  const failures = (await server.executions()).filter(hasFailed);
  // n8n keeps no link between a run that crashed and its sub-workflow.
  const crashed = new Set(failures.filter((run) => run.status === "crashed").map((run) => run.order));

  const wrong: string[] = [];
  const [caseOfOrder, orderOfCase] = [new Map<string, number>(), new Map<number, string>()];
  for (const { id, order, retryOf, startedAt } of failures) {
    const row = held.get(id);
    if (!row || !queue.has(`prod/${row.first}`)) {
      wrong.push(`Execution ${id} is in no case.`);
      continue;
    }
    // A retry that Belay could not read again is held as n8n answered it: with no end, and a slightly later start.
    const lateMs = startedAt ? row.started_at - Date.parse(startedAt) : 0;
    if (lateMs < 0 || lateMs > (retryOf && row.stopped_at === 0 ? 5000 : 0))
      wrong.push(`Belay holds another run as ${id}: its start is ${lateMs} ms off.`);
    if (retryOf && held.get(retryOf)?.first !== row.first) wrong.push(`Retry ${id} is not in its original's case.`);
    if (!order) continue;
    if ((orderOfCase.get(row.first) ?? order) !== order) wrong.push(`prod/${row.first} holds two orders.`);
    if ((caseOfOrder.get(order) ?? row.first) !== row.first && !crashed.has(order))
      wrong.push(`${order} is in prod/${row.first} and prod/${caseOfOrder.get(order)}.`);
    orderOfCase.set(row.first, order);
    caseOfOrder.set(order, row.first);
  }
  return wrong;
}

async function repeatedWrites({ ledger }: Stage): Promise<string[]> {
  return [...ledger.writes].filter(([, times]) => times > 1).map(([write, times]) => `${write}: taken ${times} times.`);
}

async function changedWorkflows({ server, originals }: Stage): Promise<string[]> {
  const essence = (saved?: SavedWorkflow) =>
    saved && [saved.name, saved.nodes, saved.connections, saved.settings, saved.activeVersionId, saved.isArchived];
  const now = await server.workflows();
  const within = (list: SavedWorkflow[], id: string) => list.find((each) => each.id === id);
  const changed = originals.filter((before) => !isDeepStrictEqual(essence(before), essence(within(now, before.id))));
  // A copy is archived, not deleted, since its run would go with it.
  const left = now.filter((copy) => !within(originals, copy.id) && (copy.active || !copy.isArchived));
  return [...changed.map(({ name }) => `${name} has changed.`), ...left.map(({ name }) => `${name} was left.`)];
}

async function brokenChain({ belay, heads }: Stage): Promise<string[]> {
  type Entry = { seq: number; previous_hash: string; hash: string };
  const entries = belay.rows<Entry>("SELECT seq, previous_hash, hash FROM audit ORDER BY seq");
  const isLinked = (entry: Entry, at: number) =>
    entry.seq === at + 1 && (at === 0 || entry.previous_hash === entries[at - 1]?.hash);
  const hashes = new Set(entries.map(({ hash }) => hash));
  const verified = await belay.run("audit", "verify");
  return [
    ...entries.filter((entry, at) => !isLinked(entry, at)).map(({ seq }) => `Entry ${seq} does not follow the last.`),
    ...heads.filter((head) => !hashes.has(head)).map((head) => `The entry ${head} is gone.`),
    ...(verified.status === 0 ? [] : [verified.out + verified.err]),
  ];
}

export const judges = {
  "Failures missed, or not in exactly one case": missedFailures,
  "Writes repeated": repeatedWrites,
  "Workflows left changed, and copies left": changedWorkflows,
  "Breaks in the audit chain": brokenChain,
  "Crashes and hangs of Belay": async ({ belay }: Stage) => [...belay.accidents],
};

export async function judge(stage: Stage): Promise<Map<string, string[]>> {
  const findings = new Map<string, string[]>();
  for (const [name, find] of Object.entries(judges)) findings.set(name, await find(stage));
  return findings;
}
