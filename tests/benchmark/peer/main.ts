// Belay beside n8n's Executions page, on the same data in the same run.

import { statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { Belay } from "../common/belay.ts";
import { Figures, milliseconds, printTable, shown, verdict } from "../common/figures.ts";
import { count, folders, machine, options, progress, startFilledN8n } from "../common/setting.ts";
import { ExecutionsPage } from "./browser.ts";
import { downloadAll, watchIdly } from "./traffic.ts";

const frameMs = 16;

const { values } = parseArgs({
  args: options,
  options: { runs: { type: "string", default: "3" }, executions: { type: "string", default: "100000" } },
});
const runs = count(values.runs, 1);
const n8n = await startFilledN8n(count(values.executions, 2000));
const [ours, theirs, firstLooks] = [new Figures(), new Figures(), new Figures()];

async function connected(name: string): Promise<Belay> {
  const belay = new Belay(join(folders.scratch, `${name}.db`));
  await belay.connect("prod", n8n);
  return belay;
}

async function timeFirstSync(run: number): Promise<Belay> {
  progress(`a reader that only downloads, and the first sync, ${run} of ${runs}`);
  await theirs.time("sync", "sync", () => downloadAll(n8n));
  const synced = await connected(`belay-${run}`);
  await ours.time("sync", "sync", () => synced.cli("sync"));
  return synced;
}

for (let run = 1; run < runs; run++) await timeFirstSync(run);
const belay = await timeFirstSync(runs);
const databaseBytes = statSync(belay.location).size;

for (let run = 0; run < runs; run++) {
  await (await connected(`empty-${run}`)).window(firstLooks, "start");
}
const page = new ExecutionsPage(n8n, theirs);
for (let run = 0; run < runs; run++) {
  progress(`the window and the page, ${run + 1} of ${runs}`);
  await belay.window(ours, "tour", `prod/${n8n.large.id}`, "Order fulfilment", "token", "ORD-42424");
  for (let times = 0; times < 3; times++) await belay.window(ours, "start");
  await page.measure(run === 0);
}
progress("new failures, and an idle watch");
await belay.window(ours, "news", "Address check", `${n8n.url}/webhook/${n8n.failingWebhook}`);
const idling = await watchIdly(belay, "prod", n8n);

function timeRow(work: string, peer: string, kind: string, goal: { times?: number; frame?: boolean }): string[] {
  const [their, our] = [theirs.named(peer), ours.slowest(kind)];
  const isMet = their / our >= (goal.times ?? Infinity) || (goal.frame === true && our <= frameMs);
  const words = [goal.times && `${goal.times}×`, goal.frame && `${frameMs} ms`].filter(Boolean).join(" or ");
  return [work, milliseconds(their), milliseconds(our), shown(their / our, "×"), words, verdict(isMet)];
}

function limitRow(work: string, value: number, limit: number, unit: string): string[] {
  return [work, "", shown(value, unit), "", shown(limit, unit), verdict(value <= limit)];
}

const [pageMemory, windowMemory] = [theirs.named("list"), ours.named("With the list open")];
const syncShare = theirs.named("sync") / ours.named("sync");
const paced = (ms: number) => `${milliseconds(ms)}, ${shown((n8n.executions / ms) * 1000)} a second`;
const news = ours.all().find(({ kind }) => kind === "news");

printTable(
  `${shown(n8n.executions)} executions, ${shown(n8n.failed)} of them failed`,
  ["Work", "n8n", "Belay", "Ratio", "Goal", ""],
  [
    timeRow("Start to first row", "start", "start", { times: 10 }),
    timeRow("Apply a filter (Belay's slowest)", "filter", "filter", { times: 10, frame: true }),
    timeRow("Open a failure", "open", "open", { frame: true }),
    timeRow("Open another of the same workflow", "switch", "open", { frame: true }),
    timeRow(`Open a failure of ${shown(n8n.large.bytes / 1e6)} MB`, "large", "large", { times: 50 }),
    timeRow("Reach row 500 (Belay: any row)", "row", "row", { frame: true }),
    [
      "Memory (PSS), list open",
      `${shown(pageMemory)} MiB, ${shown(pageMemory - theirs.named("blank"))} over a blank tab`,
      shown(windowMemory, " MiB"),
      shown(pageMemory / windowMemory, "×"),
      "4×",
      verdict(pageMemory / windowMemory >= 4),
    ],
    limitRow("Memory (PSS) of `watch`", idling.mebibytes, 50, " MiB"),
    [
      "First sync, against a reader that only downloads",
      paced(theirs.named("sync")),
      paced(ours.named("sync")),
      shown(syncShare * 100, "%"),
      "80%",
      verdict(syncShare >= 0.8),
    ],
    limitRow("First sync: start to first failures shown", firstLooks.slowest("start"), 1000, " ms"),
    limitRow(
      `New failure to screen (worst of 5; median ${shown(news?.value ?? NaN)} ms)`,
      news?.worst ?? NaN,
      2000,
      " ms",
    ),
    limitRow(
      `Requests a second when idle (${shown(idling.bytesPerRequest)} bytes each)`,
      idling.requestsPerSecond,
      2,
      "",
    ),
    [
      "Database bytes per execution",
      shown(statSync(join(folders.scratch, ".n8n/database.sqlite")).size / n8n.executions),
      shown(databaseBytes / n8n.executions),
      "",
      "",
      "",
    ],
  ],
);
const steps = ours.all().filter(({ kind }) => !["sync", "news", "memory"].includes(kind));
printTable(
  "Belay's window on that data, slowest first",
  ["Step", "Median", "Worst"],
  steps
    .toSorted((a, b) => b.value - a.value)
    .map((step) => [step.name, milliseconds(step.value), milliseconds(step.worst)]),
);
console.log(`Medians of ${runs}. ${machine()}.`);
process.exit();
