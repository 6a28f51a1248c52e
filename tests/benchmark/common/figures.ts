// Samples, and the Markdown they are printed as.

import { readFileSync } from "node:fs";

export interface Figure {
  /** What it is judged with, such as "filter". */
  kind: string;
  name: string;
  /** The median. */
  value: number;
  worst: number;
}

export class Figures {
  readonly #samples = new Map<string, { kind: string; values: number[] }>();

  add(kind: string, name: string, value: number): void {
    const values = [...(this.#samples.get(name)?.values ?? []), value].sort((a, b) => a - b);
    this.#samples.set(name, { kind, values });
  }

  async time(kind: string, name: string, work: () => Promise<unknown>): Promise<void> {
    const start = performance.now();
    await work();
    this.add(kind, name, performance.now() - start);
  }

  all(): Figure[] {
    return [...this.#samples].map(([name, { kind, values }]) => ({
      kind,
      name,
      value: values[values.length >> 1] ?? NaN,
      worst: values.at(-1) ?? NaN,
    }));
  }

  /** NaN if it was not measured. */
  named(name: string): number {
    return this.all().find((figure) => figure.name === name)?.value ?? NaN;
  }

  /** The highest of the medians of that kind. */
  slowest(kind: string): number {
    const values = this.all().flatMap((figure) => (figure.kind === kind ? [figure.value] : []));
    return values.length > 0 ? Math.max(...values) : NaN;
  }
}

export function shown(value: number, unit = ""): string {
  if (Number.isNaN(value)) return "–";
  return value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 }) + unit;
}

export const milliseconds = (value: number) => (value < 10_000 ? shown(value, " ms") : shown(value / 1000, " s"));

export const verdict = (isMet: boolean) => (isMet ? "met" : "**missed**");

export function printTable(title: string, heads: string[], rows: string[][]): void {
  const lines = [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`### ${title}\n\n${lines.join("\n")}\n`);
}

/** Of a process that may have ended, a file of /proc is empty. */
export function processFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

export const pssMebibytes = (pid: number) =>
  Number(/^Pss:\s+(\d+)/m.exec(processFile(pid, "smaps_rollup"))?.[1] ?? 0) / 1024;
