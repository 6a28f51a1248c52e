// Every screen and every command, at each size on each database.

import { join } from "node:path";
import { parseArgs } from "node:util";

import { Belay } from "../common/belay.ts";
import { Figures } from "../common/figures.ts";
import { count, folders, machine, options, progress, startFilledN8n } from "../common/setting.ts";
import { castFor, commandsLeftOut, timeCommands } from "./commands.ts";
import { databases } from "./databases.ts";
import { printReport, type Column } from "./report.ts";
import { copying, script, timedElsewhere } from "./script.ts";

/** In the real n8n that the sync, the replays and some commands need. */
const liveExecutions = 5000;

const { values } = parseArgs({
  args: options,
  options: {
    runs: { type: "string", default: "3" },
    sizes: { type: "string", default: "100000,1000000" },
    databases: { type: "string", default: "sqlite,postgresql" },
    parts: { type: "string", default: "window,busy,commands" },
  },
});

function chosen(list: string, known: string[]): string[] {
  const unknown = list.split(",").find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is none of ${known.join(", ")}.`);
  return list.split(",");
}

const runs = count(values.runs, 1);
const sizes = values.sizes.split(",").map((size) => count(size, 20_000));
const wanted = chosen(values.databases, Object.keys(databases));
const parts = chosen(values.parts, ["window", "busy", "commands", "copies"]);
const n8n = parts.every((part) => part === "window") ? undefined : await startFilledN8n(liveExecutions);
const faults = (await commandsLeftOut(new Belay("unused"))).map(
  (command) => `\`${command}\` is not in scale/script.ts`,
);

async function measure(belay: Belay, figures: Figures, where: string): Promise<void> {
  /** One part that fails does not cost the figures of the others. */
  async function part(name: string, work: () => Promise<string[] | void>): Promise<void> {
    if (!parts.includes(name)) return;
    progress(`${where}: ${name}`);
    const found = await work().catch((error: unknown) => [String(error).trim()]);
    faults.push(...(found ?? []).map((fault) => `${where}: ${fault}`));
  }

  await part("window", async () => {
    for (let run = 0; run < runs; run++) {
      await belay.window(figures, "tour", "prod/1", "Tag tickets UK", "token", "ORD-42424");
      for (let times = 0; times < 2; times++) await belay.window(figures, "start");
    }
  });
  if (!n8n) return;
  await belay.connect("live", n8n);
  await part("busy", async () => {
    await belay.window(figures, "busy", "live", "geocode", join(folders.scratch, "audit.csv"));
    await belay.cli("bulk", "cancel", "1").catch(() => "It had ended.");
  });
  await belay.cli("sync", "live");
  await part("commands", async () => timeCommands(belay, script, await castFor(belay, n8n), figures));
  await part("copies", async () => timeCommands(belay, copying, await castFor(belay, n8n), figures));
}

const columns: Column[] = [];
for (const [name, { title, copy }] of Object.entries(databases)) {
  for (const executions of wanted.includes(name) ? sizes : []) {
    const figures = new Figures();
    const { belay, bytes, moveMs } = await copy(executions);
    figures.add("size", "bytes", bytes / executions);
    if (moveMs) figures.add("command", "`move`", moveMs);
    columns.push({ database: title, executions, figures });
    await measure(belay, figures, `${title}, ${executions}`).catch((error: unknown) => faults.push(String(error)));
  }
}

printReport(columns);
const remarks = Object.entries(timedElsewhere).map(([command, why]) => `\`${command}\` ${why}`);
console.log(`${remarks.join(". ")}.\n\nMedians of ${runs} for the window, single runs otherwise. ${machine()}.`);
for (const fault of faults) console.log(`\n**Not timed:** ${fault}`);
process.exit(faults.length > 0 ? 1 : 0);
