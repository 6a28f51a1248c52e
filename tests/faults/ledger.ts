// The outside service. It notes each write that it takes, and fails as each order tells it to.

import { StandIn, type Answer, type Received } from "../../packaging/local/standin.ts";
import { Tally } from "./tally.ts";

/** How long the workflows wait for the service. */
export const patienceMs = 3000;

export const tokensPerCall = 100;

const troubles = {
  busy: { answer: { status: 429 }, isTaken: false },
  down: { answer: { status: 503 }, isTaken: false },
  invalid: { answer: { status: 400 }, isTaken: false },
  slow: { answer: { delayMs: patienceMs + 500 }, isTaken: true },
  dropped: { answer: { drop: true }, isTaken: true },
  broken: { answer: { status: 500 }, isTaken: true },
} satisfies Record<string, { answer: Answer; isTaken: boolean }>;

export type Trouble = keyof typeof troubles;

/** What a run is given, and passes on to the service. */
export interface Order {
  id: string;
  trouble: Trouble;
  /** How many of its calls meet that trouble. */
  times: number;
  /** Of an order with several. Only the second meets trouble. */
  line?: number;
}

export class Ledger {
  /** How often each write was taken, by "order step line". */
  readonly writes = new Tally();
  readonly #calls = new Tally();
  readonly #written = new Set<string>();

  /** The paths that end in "-shaky" meet the order's trouble. */
  async listen(): Promise<string> {
    const service = new StandIn();
    for (const path of ["/read-shaky", "/write", "/write-shaky"]) service.route(path, (call) => this.#take(call));
    service.route("/chat/completions", () => ({ completion: { content: "OK", promptTokens: tokensPerCall } }));
    return service.listen();
  }

  hasWritten(order: string): boolean {
    return this.#written.has(order);
  }

  #take({ method, path, query }: Received): Answer {
    const fields = new URLSearchParams(query);
    const order = JSON.parse(fields.get("order") ?? "") as Order;
    const key = `${order.id} ${fields.get("step")} ${order.line ?? 1}`;
    const isShaky = path.endsWith("-shaky") && (order.line ?? 2) === 2;
    const trouble = isShaky && this.#calls.add(key) <= order.times ? troubles[order.trouble] : undefined;
    if (method === "POST" && (trouble?.isTaken ?? true)) {
      this.writes.add(key);
      this.#written.add(order.id);
    }
    return trouble?.answer ?? { body: { body: order } };
  }
}
