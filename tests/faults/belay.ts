// Belay's programs, on a database and with a clock of the run's own.

import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { text } from "node:stream/consumers";

export interface Outcome {
  /** Null where it was killed. */
  status: number | null;
  out: string;
  err: string;
}

export interface Case {
  id: string;
  state: string;
  workflow: string;
  attempts: number;
}

/** A command that takes longer is ended, and counts as hung. */
const commandLimitMs = 240_000;

export class Belay {
  readonly database: string;
  /** Ends that the run did not cause. */
  readonly accidents: string[] = [];
  watcher?: ChildProcess;

  readonly #programs: string;
  readonly #clockFile: string;
  readonly #environment: NodeJS.ProcessEnv;
  readonly #running = new Set<ChildProcess>();

  constructor(programs: string, scratch: string) {
    this.database = join(scratch, "belay.db");
    this.#programs = programs;
    this.#clockFile = join(scratch, "clock");
    this.#environment = {
      HOME: scratch,
      LANG: "C.UTF-8",
      BELAY_DB: this.database,
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      QT_QPA_PLATFORM: "offscreen",
    };
    process.on("exit", () => this.#running.forEach((child) => child.kill("SIGKILL")));
  }

  /** Programs that start from now on follow `setClock`. Their monotonic clock stays true, as in a real jump. */
  useFakeClock(): void {
    const library = process.env.FAKETIME_LIBRARY;
    if (!library) throw new Error("libfaketime is not installed.");
    this.setClock(0);
    Object.assign(this.#environment, {
      LD_PRELOAD: library,
      FAKETIME_TIMESTAMP_FILE: this.#clockFile,
      FAKETIME_NO_CACHE: "1",
      FAKETIME_DONT_FAKE_MONOTONIC: "1",
      NO_FAKE_STAT: "1",
      ASAN_OPTIONS: "verify_asan_link_order=0",
    });
  }

  setClock(hoursAhead: number): void {
    writeFileSync(`${this.#clockFile}.new`, `${hoursAhead < 0 ? "" : "+"}${hoursAhead}h\n`);
    renameSync(`${this.#clockFile}.new`, this.#clockFile);
  }

  start(program: string, words: string[]): { child: ChildProcess; outcome: Promise<Outcome> } {
    const child = spawn(join(this.#programs, program), words, { env: this.#environment, stdio: "pipe" });
    this.#running.add(child);
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    const outcome = ended.then(([out, err]) => {
      this.#running.delete(child);
      if (child.signalCode && !child.killed) this.accidents.push(`${words[0]} ended by ${child.signalCode}: ${err}`);
      return { status: child.exitCode, out, err };
    });
    return { child, outcome };
  }

  async run(...words: string[]): Promise<Outcome> {
    const { child, outcome } = this.start("belay-cli", words);
    const limit = setTimeout(() => {
      this.accidents.push(`${words.join(" ")} hung`);
      child.kill("SIGKILL");
    }, commandLimitMs);
    return outcome.finally(() => clearTimeout(limit));
  }

  /** Throws unless it succeeds. */
  async must(...words: string[]): Promise<string> {
    const { status, out, err } = await this.run(...words);
    if (status !== 0) throw new Error(`${words.join(" ")} exited with ${status}: ${err}${out}`);
    return out;
  }

  async json<T>(...words: string[]): Promise<T> {
    return JSON.parse(await this.must(...words, "--json")) as T;
  }

  watch(): void {
    const { child, outcome } = this.start("belay-cli", ["watch"]);
    this.watcher = child;
    void outcome.then(({ status, err }) => child.killed || this.accidents.push(`watch exited with ${status}: ${err}`));
  }

  async stopWatching(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const watcher = this.watcher;
    this.watcher = undefined;
    if (watcher?.kill(signal)) await once(watcher, "exit");
  }

  /** The watcher, and each command under way. */
  async killAll(): Promise<void> {
    for (const child of this.#running) if (child !== this.watcher) child.kill("SIGKILL");
    await this.stopWatching("SIGKILL");
  }

  /** For what the command line would need a process a case for. */
  rows<Row>(sql: string): Row[] {
    using database = new DatabaseSync(this.database, { readOnly: true, timeout: 10_000 });
    return database.prepare(sql).all() as Row[];
  }
}
