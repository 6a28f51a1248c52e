// A person at the command line. They try to replay whatever is open, so it is Belay that must hold back a repeat.

import { setTimeout as sleep } from "node:timers/promises";

import type { Case } from "./belay.ts";
import type { Random } from "./random.ts";
import type { Stage } from "./stage.ts";
import { Tally } from "./tally.ts";

/** The edit after which the service takes an order. */
const mend = ["--set-input", "/0/body/times", "0"];
const triesPerCase = 3;
const heldBack = 3;

export class Operators {
  readonly commands = new Tally();
  readonly #stage: Stage;
  readonly #tries = new Tally();
  #queue: Case[] = [];
  #nextReading = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  async work(random: Random, pauseMs: number, isOver: () => boolean): Promise<void> {
    while (!isOver()) {
      await sleep(random.between(0, 2 * pauseMs));
      if (!this.#queue.length && Date.now() > this.#nextReading) await this.#readQueue();
      const [next] = this.#queue.splice(random.between(0, this.#queue.length - 1), 1);
      if (next && (await this.#handle(next, random)) === heldBack) this.#tries.set(next.id, triesPerCase);
    }
  }

  async #readQueue(): Promise<void> {
    this.#nextReading = Infinity;
    const { status, out } = await this.#stage.belay.run("queue", "--since", "2m", "--json");
    this.#nextReading = Date.now() + 1000;
    const isWorthTrying = ({ id, state }: Case) =>
      !["replaying", "retry_scheduled"].includes(state) && (this.#tries.get(id) ?? 0) < triesPerCase;
    if (status === 0) this.#queue = (JSON.parse(out) as Case[]).filter(isWorthTrying);
  }

  async #run(kind: string, ...words: string[]): Promise<number | null> {
    this.commands.add(kind);
    return (await this.#stage.belay.run(...words)).status;
  }

  /** Returns the exit status of the last command. */
  async #handle({ id, workflow }: Case, random: Random): Promise<number | null> {
    const isFirstTry = this.#tries.add(id) === 1;
    if (workflow === "payment") {
      await this.#run("requests for approval", "replay", id);
      return this.#run("approvals", "approve", id, "--reason", "It matches the invoice");
    }
    if (workflow === "doubtful-write" && isFirstTry && (await this.#hasWrittenNothing(id)))
      return this.#run("with the risk accepted", "replay", id, "--accept-risk", "--reason", "The service has no record");

    const way = random.fraction();
    if (way < 0.12) {
      const others = this.#queue.filter((other) => other.workflow === workflow).slice(0, 8);
      const edit = workflow === "rejected-write" ? mend : [];
      return this.#run("in bulk", "bulk", "replay", id, ...others.map((other) => other.id), ...edit, "--pace", "max", "--yes");
    }
    if (way < 0.3) return this.#run("from the start", "replay", id, "--from-start");
    if (way < 0.45 || workflow === "rejected-write") return this.#run("edited", "replay", id, ...mend);
    if (way < 0.55) return this.#run("of the current workflow", "replay", id, "--workflow", "current");
    if (way < 0.62) return Promise.all([1, 2].map(() => this.#run("two at once", "replay", id))).then(([first]) => first ?? null);
    return this.#run("plain", "replay", id);
  }

  /** A risk is accepted only after a look at the service. */
  async #hasWrittenNothing(id: string): Promise<boolean> {
    const order = /order-\d+/.exec((await this.#stage.belay.run("show", id, "--json")).out)?.[0];
    return order !== undefined && !this.#stage.ledger.hasWritten(order);
  }
}
