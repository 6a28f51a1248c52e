// Times belay-cli's commands, and finds those that the script leaves out.

import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { text } from "node:stream/consumers";

import { call } from "../../../packaging/local/n8n.ts";
import { writePrivate } from "../../../packaging/local/program.ts";
import { StandIn } from "../../../packaging/local/standin.ts";
import type { Belay } from "../common/belay.ts";
import type { Figures } from "../common/figures.ts";
import { folders, type FilledN8n } from "../common/setting.ts";
import { copying, script, timedElsewhere, type Cast, type Use } from "./script.ts";

const longestCommandMs = 600_000;
const heldBack = 3;

/** As the help lists them, without groups such as `audit`. */
async function commandsUnder(belay: Belay, path: string[]): Promise<string[]> {
  const listed = (await belay.cli(...path, "--help")).split("Subcommands:")[1] ?? "";
  const found: string[] = [];
  for (const [name] of listed.matchAll(/(?<=^ {2})[a-z][\w-]*/gm))
    found.push(...(await commandsUnder(belay, [...path, name])));
  return found.length > 0 ? found : [path.join(" ")];
}

export async function commandsLeftOut(belay: Belay): Promise<string[]> {
  const lines = [...script, ...copying].map(({ line }) => `${line} `);
  const isCovered = (command: string) =>
    command in timedElsewhere || lines.some((line) => line.startsWith(`${command} `));
  return (await commandsUnder(belay, [])).filter((command) => !isCovered(command));
}

function emptyLogTable(): string {
  const path = join(folders.scratch, "logs.sqlite");
  using logs = new DatabaseSync(path);
  logs.exec(`CREATE TABLE IF NOT EXISTS ai_workflow_logs (id INTEGER PRIMARY KEY, workflow_id TEXT, workflow_name TEXT,
             execution_id TEXT, failed_node TEXT, status TEXT, error_message TEXT, created_at TEXT)`);
  return path;
}

interface Listed {
  id: string;
  cause: string;
  workflow_id: string;
}

export async function castFor(belay: Belay, n8n: FilledN8n): Promise<Cast> {
  const first = (...filter: string[]) => belay.json<Listed[]>("queue", "--limit", "2", ...filter);
  const [one, other] = await first("--instance", "prod", "--tier", "L3");
  const [live] = await first("--instance", "live", "--workflow", "Address check", "--state", "pending_manual");
  if (!one || !other || !live) throw new Error("The database lacks the cases that the commands need.");
  const saved = async (name: string, path: string) =>
    writePrivate(folders, name, await (await call(`${n8n.url}/api/v1/${path}`, { "x-n8n-api-key": n8n.key })).text());
  return {
    case: one.id,
    other: other.id,
    cause: one.cause,
    workflow: `prod/${one.workflow_id}`,
    liveCase: live.id,
    liveWorkflow: `live/${live.workflow_id}`,
    n8nUrl: n8n.url,
    keyFile: n8n.keyFile,
    hookFile: writePrivate(folders, "hook.url", `${await new StandIn().listen()}/hook`),
    runFile: await saved("run.json", `executions/${n8n.small.id}?includeData=true`),
    workflowFile: await saved("workflow.json", `workflows/${n8n.small.workflowId}`),
    logTable: emptyLogTable(),
    file: join(folders.scratch, "handed-on"),
    location: belay.location,
    me: (await belay.json<{ name: string }>("whoami")).name,
  };
}

/** Returns what went wrong. */
export async function timeCommands(belay: Belay, uses: Use[], cast: Cast, figures: Figures): Promise<string[]> {
  const faults: string[] = [];
  rmSync(cast.file, { force: true });
  for (const { line, saves, mayRefuse, mayFail } of uses) {
    const words = line.split(" ").map((word) => (word.startsWith("$") ? cast[word.slice(1) as keyof Cast] : word));
    const name = `\`${line.replace(/ --reason \w+$/, "").replaceAll("$", "")}\``;
    const start = performance.now();
    const child = belay.start(words, longestCommandMs);
    const [[status], errors] = await Promise.all([once(child, "exit"), child.stderr && text(child.stderr)]);
    const expected = mayRefuse ? [0, 1, 2, heldBack] : mayFail ? [0, 1, heldBack] : [0, heldBack];
    if (!expected.includes(status as number)) {
      faults.push(`${name} ended with ${status}: ${errors?.trim().split("\n").at(-1)}`);
      continue;
    }
    figures.add("command", mayRefuse && status !== 0 ? `${name} (refused)` : name, performance.now() - start);
    if (saves) writeFileSync(cast.file, await belay.cli(...words));
  }
  return faults;
}
