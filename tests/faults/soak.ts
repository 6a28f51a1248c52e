// A long, light storm without kills, in which the memory of the two programs is read.

import { readFileSync } from "node:fs";

import type { Stage } from "./stage.ts";
import { storm, type StormCounts } from "./storm.ts";
import { say } from "./tally.ts";

const parts = 6;
/** What the last part may have over the middle one: caches are still filling before that. */
const allowedGrowth = 1.1;

export interface Memory {
  program: string;
  /** The median resident size in each sixth of the time. */
  mebibytes: number[];
  isFlat: boolean;
}

function residentMebibytes(pid?: number): number {
  return Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

function memoryOf(program: string, samples: number[]): Memory {
  const mebibytes = Array.from({ length: parts }, (_, part) => {
    const sorted = samples
      .slice((part * samples.length) / parts, ((part + 1) * samples.length) / parts)
      .sort((a, b) => a - b);
    return sorted[sorted.length >> 1] ?? NaN;
  });
  return { program, mebibytes, isFlat: (mebibytes.at(-1) ?? NaN) <= (mebibytes[parts / 2 - 1] ?? NaN) * allowedGrowth };
}

export async function soak(stage: Stage, minutes: number): Promise<[StormCounts, Memory[]]> {
  // The watcher has the lease by now, so the window shows its work, as in a team.
  await stage.belay.must("sync");
  const window = stage.belay.start("belay", []);
  const programs = [
    { name: "`belay-cli watch`", pid: stage.belay.watcher?.pid, samples: [] as number[] },
    { name: "the window", pid: window.child.pid, samples: [] as number[] },
  ];
  const durationMs = minutes * 60_000;
  const sampler = setInterval(() => {
    for (const { pid, samples } of programs) samples.push(residentMebibytes(pid));
    if ((programs[0]?.samples.length ?? 0) % 15 === 0)
      say(programs.map(({ name, samples }) => `${name} has ${samples.at(-1)?.toFixed(1)} MiB`).join(", "));
  }, durationMs / 180);

  const start = Date.now();
  const progress = () => (Date.now() - start) / durationMs;
  const counts = await storm(stage, { progress, callers: 1, operators: 1, pauseMs: 2000, killsBelay: false, n8nKills: 0 });
  clearInterval(sampler);
  window.child.kill();
  await window.outcome;
  return [counts, programs.map(({ name, samples }) => memoryOf(name, samples))];
}
