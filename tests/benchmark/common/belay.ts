// Runs Belay's programs on one database.

import { execFile, spawn, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

import type { Figures } from "./figures.ts";
import type { FilledN8n } from "./setting.ts";

const program = (name: string) => join(process.env.BELAY_BIN ?? "", name);

async function outputOf(name: string, words: string[]): Promise<string> {
  return (await promisify(execFile)(program(name), words, { maxBuffer: 2 ** 28 })).stdout;
}

export class Belay {
  readonly location: string;

  constructor(location: string) {
    this.location = location;
  }

  /** Throws unless it is done. */
  cli(...words: string[]): Promise<string> {
    return outputOf("belay-cli", ["--db", this.location, ...words]);
  }

  async json<T>(...words: string[]): Promise<T> {
    return JSON.parse(await this.cli("--json", ...words)) as T;
  }

  /** Its output is thrown away. */
  start(words: string[], timeout?: number): ChildProcess {
    const all = ["--db", this.location, ...words];
    return spawn(program("belay-cli"), all, { stdio: ["ignore", "ignore", "pipe"], timeout, killSignal: "SIGKILL" });
  }

  async connect(name: string, n8n: FilledN8n): Promise<void> {
    await this.cli("instance", "add", name, n8n.url, "--key-file", n8n.keyFile);
  }

  async makeHistory(executions: number): Promise<void> {
    await outputOf("belay-bench", ["make", this.location, String(executions)]);
  }

  /** Plays a scenario of belay-bench in a new window. */
  async window(figures: Figures, scenario: string, ...words: string[]): Promise<void> {
    const output = await outputOf("belay-bench", [scenario, this.location, String(process.hrtime.bigint()), ...words]);
    for (const line of output.trim().split("\n")) {
      const [kind = "", name = "", value] = line.split("\t");
      // The other scenarios start on a database that is about to change.
      if (kind !== "start" || scenario === "start") figures.add(kind, name, Number(value));
    }
  }
}
