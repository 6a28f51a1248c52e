// Failing runs, replays, faults and kills, all at once.

import { setTimeout as sleep } from "node:timers/promises";

import { Operators } from "./operator.ts";
import type { Random } from "./random.ts";
import type { Stage } from "./stage.ts";
import { eventually, say, Tally } from "./tally.ts";

export interface Weather {
  /** From 0 at the start to 1 at the end. */
  progress(failedRuns: number): number;
  callers: number;
  operators: number;
  /** The mean pause of each caller and operator. */
  pauseMs: number;
  killsBelay: boolean;
  n8nKills: number;
}

export interface StormCounts {
  runs: Tally;
  commands: Tally;
  kills: Tally;
}

export async function storm(stage: Stage, weather: Weather): Promise<StormCounts> {
  const { belay, proxy, server } = stage;
  const [runs, kills, operators] = [new Tally(), new Tally(), new Operators(stage)];
  const progress = () => weather.progress(runs.get("failed") ?? 0);
  const isOver = () => progress() >= 1;

  async function call(random: Random): Promise<void> {
    const flows = stage.flows.filter((flow) => flow.troubles.length);
    while (!isOver()) {
      const flow = random.pick(flows);
      const trouble = random.pick(flow.troubles);
      const order = stage.newOrder(trouble, trouble === "invalid" ? 99 : random.pick([0, 1, 1, 1, 1, 1, 1, 2, 2, 5]));
      const outcome = await server.fire(flow.name, order);
      if (outcome === "lost") await sleep(1000);
      else if (runs.add(outcome) % 200 === 0 && outcome === "failed") say(`${runs.get("failed")} runs have failed`);
      const isFarAhead = (runs.get("failed") ?? 0) > 20 + 3 * proxy.retries;
      await sleep(random.between(0, 2 * weather.pauseMs) + (isFarAhead ? 2000 : 0));
    }
  }

  async function killBelay(random: Random): Promise<void> {
    while (weather.killsBelay && !isOver()) {
      await sleep(random.between(1000, 9000));
      // Half of the kills come just as a change is on its way to n8n, where they do the most harm.
      const write = new Promise<void>((resolve) => (proxy.onWrite = resolve));
      if (random.chance(0.5)) await Promise.race([write, sleep(3000)]).then(() => sleep(random.between(0, 60)));
      const lastEntry = belay.rows<{ hash: string }>("SELECT hash FROM audit ORDER BY seq DESC LIMIT 1");
      stage.heads.push(...lastEntry.map(({ hash }) => hash));
      await (random.chance(0.5) ? belay.killAll() : belay.stopWatching("SIGKILL"));
      kills.add("of Belay");
      await sleep(random.between(0, 1000));
      belay.watch();
    }
  }

  async function killN8n(random: Random): Promise<void> {
    for (let done = 0; done < weather.n8nKills; ++done) {
      const at = (done + 0.2 + 0.6 * random.fraction()) / weather.n8nKills;
      while (progress() < at) await sleep(50);
      say("Killing n8n");
      kills.add("of n8n");
      await server.n8n.crash();
    }
  }

  const several = (count: number, name: string, work: (random: Random) => Promise<void>) =>
    Array.from({ length: count }, (_, index) => work(stage.random.fork(name + index)));
  proxy.isFaulty = true;
  await Promise.all([
    ...several(weather.callers, "caller", call),
    ...several(weather.operators, "operator", (random) => operators.work(random, weather.pauseMs, isOver)),
    killBelay(stage.random.fork("Belay's kills")),
    killN8n(stage.random.fork("n8n's kills")),
  ]);
  proxy.isFaulty = false;
  return { runs, commands: operators.commands, kills };
}

/** Lets what is under way end, and leaves Belay stopped and in step with n8n. */
export async function calmDown({ belay, server, proxy }: Stage): Promise<void> {
  await belay.must("policy", "pause", "--reason", "The run is being judged");
  // Belay watches for a minute for a change that got no answer. With the proxy empty, the last sync settles that.
  const isBusy = `SELECT 1 FROM cases WHERE state = 'replaying' UNION ALL SELECT 1 FROM traces WHERE written <> ''
    UNION ALL SELECT 1 FROM batches WHERE status = 'running'`;
  const isCalm = async () => proxy.underWay === 0 && !belay.rows(isBusy).length && (await server.isIdle());
  // What does not end is for the judges to find.
  await eventually("replays to end", isCalm, 90_000).catch((error: unknown) => say(String(error)));
  await belay.stopWatching();
  await belay.must("sync");
  await belay.must("policy", "resume");
}
