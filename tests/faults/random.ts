import { createHash } from "node:crypto";

/** Seeded numbers. Each part of the run has a stream of its own, so that timing in one does not shift another. */
export class Random {
  readonly #stream: string;
  #drawn = 0;

  constructor(stream: string) {
    this.#stream = stream;
  }

  fork(name: string): Random {
    return new Random(`${this.#stream}/${name}`);
  }

  /** From 0 to below 1. */
  fraction(): number {
    return createHash("sha256").update(`${this.#stream}#${this.#drawn++}`).digest().readUInt32BE() / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  between(lowest: number, highest: number): number {
    return lowest + Math.floor(this.fraction() * (highest - lowest + 1));
  }

  pick<T>(choices: readonly T[]): T {
    const choice = choices[this.between(0, choices.length - 1)];
    if (choice === undefined) throw new Error("There is nothing to pick from.");
    return choice;
  }
}
