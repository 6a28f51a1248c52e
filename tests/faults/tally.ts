import { setTimeout as sleep } from "node:timers/promises";

/** Counts by name. */
export class Tally extends Map<string, number> {
  add(name: string): number {
    const count = (this.get(name) ?? 0) + 1;
    this.set(name, count);
    return count;
  }

  get total(): number {
    return [...this.values()].reduce((sum, count) => sum + count, 0);
  }

  /** "12: 7 late, 5 lost" */
  override toString(): string {
    const parts = [...this].sort((a, b) => b[1] - a[1]).map(([name, count]) => `${figure(count)} ${name}`);
    return parts.length ? `${figure(this.total)}: ${parts.join(", ")}` : "0";
  }
}

export const figure = (count: number): string => count.toLocaleString("en");

export function say(text: string): void {
  console.error(`${Math.round(process.uptime())} s: ${text}`);
}

/** Asks until there is an answer, and throws after the limit. */
export async function eventually<T>(what: string, ask: () => T | Promise<T>, limitMs = 60_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(200)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Waited ${limitMs / 1000} s in vain for ${what}.`);
}
