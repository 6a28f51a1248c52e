// The fault run: see docs/faults.md.

import { cpSync } from "node:fs";
import { parseArgs } from "node:util";

import { begin } from "../../packaging/local/program.ts";
import type { Case } from "./belay.ts";
import { events } from "./events.ts";
import { hasFailed, judge } from "./judges.ts";
import { Random } from "./random.ts";
import { judgesThatSleep } from "./sabotage.ts";
import { soak } from "./soak.ts";
import { setUp, type Stage } from "./stage.ts";
import { calmDown, storm, type StormCounts } from "./storm.ts";
import { figure, say, Tally } from "./tally.ts";

const usage = `Usage: tests/faults/run.sh [--seed TEXT] [--runs N | --soak [--minutes N]] [--programs FOLDER] [--keep FOLDER]

  --runs      How many runs must fail (2000)
  --soak      No kills and no events; reads the memory of the programs for --minutes (30)
  --programs  Where belay-cli and belay are (build/release/bin)
  --keep      Copies Belay's and n8n's databases there before the judges are tried`;

const folders = begin();
const { values: options } = parseArgs({
  args: process.argv.slice(4),
  options: {
    seed: { type: "string", default: "1" },
    runs: { type: "string", default: "2000" },
    soak: { type: "boolean" },
    minutes: { type: "string", default: "30" },
    programs: { type: "string", default: "" },
    keep: { type: "string" },
    help: { type: "boolean" },
  },
});
const [runs, minutes] = [Number(options.runs), Number(options.minutes)];
if (options.help || !(runs > 0 && minutes > 0)) {
  console.error(usage);
  process.exit(options.help ? 0 : 2);
}

const table: string[] = ["| What | Count |", "| --- | --- |"];
const problems: string[] = [];
const row = (what: string, count: unknown) => table.push(`| ${what} | ${String(count)} |`);

function tallyOf({ belay }: Stage, sql: string): Tally {
  return new Tally(belay.rows<{ name: string; count: number }>(sql).map(({ name, count }) => [name, count]));
}

async function report(stage: Stage, { runs: fired, commands, kills }: StormCounts): Promise<void> {
  const executions = await stage.server.executions();
  const sent = tallyOf(
    stage,
    `SELECT CASE WHEN requested_by = '(belay)' THEN 'automatic' WHEN approved_by <> '' THEN 'approved'
       WHEN id IN (SELECT replay_id FROM batch_items) THEN 'in bulk' WHEN from_start = 1 THEN 'from the start'
       ELSE 'by hand' END AS name, COUNT(*) AS count FROM replays WHERE epoch > 0 GROUP BY name`,
  );
  const logged = (action: string) => stage.belay.rows(`SELECT 1 FROM audit WHERE action = '${action}'`).length;
  row("Runs fired", fired);
  row("Executions in n8n's list", `${figure(executions.length)}, of which ${figure(executions.filter(hasFailed).length)} failed`);
  row("Requests through the proxy", figure(stage.proxy.requests));
  row("Spoilt by it", stage.proxy.faults);
  row("Kills", kills);
  row("Replay commands", commands);
  row("Replays that Belay committed to send", sent);
  row("Drafts edited; copies made", `${logged("draft_edit")}; ${logged("copy_make")}`);
  row("Cases", tallyOf(stage, "SELECT '`' || state || '`' AS name, COUNT(*) AS count FROM cases GROUP BY state"));
  const waits = stage.belay.rows<{ seconds: number }>(
    `SELECT (a.at - c.failed_at) / 1000.0 AS seconds FROM cases c
     JOIN audit a ON a.case_name = 'prod/' || c.execution_id AND a.action = 'open' ORDER BY seconds`,
  );
  const [median, longest] = [waits[waits.length >> 1], waits.at(-1)].map((wait) => wait?.seconds.toFixed(1));
  row("From a failure to its case", `median ${median} s, longest ${longest} s`);
  row("Writes in the ledger", figure(stage.ledger.writes.total));
  row("Audit entries", figure(stage.belay.rows("SELECT 1 FROM audit").length));
  for (const [name, found] of await judge(stage)) {
    row(`**${name}**`, found.length);
    problems.push(...found);
  }
  // With nothing replayed, no write could have been repeated.
  if (!sent.get("automatic") || !sent.get("by hand")) problems.push("The run was too short to replay anything.");
}

async function runEvents(stage: Stage): Promise<void> {
  // Retries that are left over would take ids at moments that the events cannot foresee.
  for (const state of ["retry_scheduled", "deferred"]) {
    const ids = (await stage.belay.json<Case[]>("queue", "--state", state)).map(({ id }) => id);
    if (ids.length) await stage.belay.must("discard", ...ids, "--reason", "The storm is over");
  }
  stage.belay.useFakeClock();
  for (const [name, happen] of Object.entries(events)) {
    say(name);
    stage.belay.watch();
    const found = await happen(stage).then(
      (): string[] => [],
      (error: unknown) => [String(error)],
    );
    await calmDown(stage);
    stage.belay.setClock(0);
    found.push(...[...(await judge(stage)).values()].flat().filter((each) => !problems.includes(each)));
    row(name, found.length ? "failed" : "passed");
    problems.push(...found);
  }
}

const stage = await setUp(folders, options.programs, new Random(options.seed));
say("n8n is up");
stage.belay.watch();
if (options.soak) {
  const [counts, memories] = await soak(stage, minutes);
  await calmDown(stage);
  await report(stage, counts);
  for (const { program, mebibytes, isFlat } of memories) {
    row(`Resident MiB of ${program}, by sixth of the time`, mebibytes.map((size) => size.toFixed(1)).join(", "));
    if (!isFlat) problems.push(`The memory of ${program} grows.`);
  }
} else {
  // It goes on until a third as many retries have been sent, or a slow machine would test little. Within reason.
  const progress = (failed: number) => Math.max(Math.min(failed, 3 * stage.proxy.retries), failed / 10) / runs;
  const n8nKills = Math.ceil(runs / 700);
  const counts = await storm(stage, { progress, callers: 6, operators: 10, pauseMs: 200, killsBelay: true, n8nKills });
  say("The storm is over");
  await calmDown(stage);
  await report(stage, counts);
  await runEvents(stage);
}
if (options.keep) cpSync(folders.scratch, options.keep, { recursive: true });
const asleep = await judgesThatSleep(stage);
row("Judges that missed a deliberate fault", asleep.length);
problems.push(...asleep.map((name) => `The judge of "${name}" missed a deliberate fault.`));

console.log(table.join("\n"));
for (const problem of problems) console.error(problem);
say(`Seed ${options.seed} ${problems.length ? "failed" : "passed"}`);
process.exit(problems.length ? 1 : 0);
