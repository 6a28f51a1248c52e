// Stands between Belay and n8n, and spoils some of the requests.

import { createServer, request, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { host, listen } from "../../packaging/local/loopback.ts";
import type { Random } from "./random.ts";
import { Tally } from "./tally.ts";

interface Reply {
  status: number;
  type: string;
  body: Buffer;
}

interface Exchange {
  random: Random;
  /** Gives the request to n8n, whether or not its sender still waits. */
  passOn(): Promise<Reply>;
  /** With `bytes`, the connection ends after that much of the body. */
  answer(reply: Reply, bytes?: number): void;
  cut(): void;
}

const page = (status: number): Reply => ({
  status,
  type: "text/html",
  body: Buffer.from("<!doctype html><title>One moment</title><h1>One moment, please</h1>"),
});

const serverError = (random: Random) => page(random.pick([500, 502, 503, 504]));
const delay = (random: Random) => sleep(random.chance(0.1) ? random.between(3000, 7000) : random.between(50, 1000));

const faults: Record<string, (exchange: Exchange) => Promise<void>> = {
  "delayed requests": async ({ random, passOn, answer }) => answer(await delay(random).then(passOn)),
  "delayed answers": async ({ random, passOn, answer }) => {
    const reply = await passOn();
    await delay(random);
    answer(reply);
  },
  "cut before n8n": async ({ cut }) => cut(),
  "cut after n8n": ({ passOn, cut }) => passOn().then(cut),
  "cut-off bodies": async ({ random, passOn, answer }) => {
    const reply = await passOn();
    answer(reply, random.between(0, Math.max(reply.body.length - 1, 0)));
  },
  "5xx before n8n": async ({ random, answer }) => answer(serverError(random)),
  "5xx after n8n": ({ random, passOn, answer }) => passOn().then(() => answer(serverError(random))),
  "answers of 429": async ({ answer }) => answer(page(429)),
  "HTML pages": async ({ random, passOn, answer }) => {
    if (random.chance(0.5)) await passOn();
    answer(page(200));
  },
};

/** A replay takes several reads and then one write, so a write needs worse odds to be hit as often. */
const odds = { read: 0.04, write: 0.2 };

export class FaultyProxy {
  readonly faults = new Tally();
  requests = 0;
  retries = 0;
  /** Requests that may yet reach n8n, or that it has not answered. */
  underWay = 0;
  isFaulty = false;
  /** Called as each request that changes something arrives. */
  onWrite = (): void => {};

  readonly #target: string;
  readonly #random: Random;
  readonly #server = createServer((message, response) => {
    ++this.underWay;
    this.#serve(message, response)
      .catch(() => message.socket.destroy())
      .finally(() => --this.underWay);
  });

  constructor(target: string, random: Random) {
    this.#target = target;
    this.#random = random;
  }

  async listen(): Promise<string> {
    this.#server.keepAliveTimeout = 0;
    return `http://${host}:${await listen(this.#server)}`;
  }

  dropConnections(): void {
    this.#server.closeAllConnections();
  }

  #passOn(message: IncomingMessage, body: Buffer): Promise<Reply> {
    const { "accept-encoding": _, ...headers } = message.headers;
    return new Promise((resolve, reject) => {
      request(this.#target + message.url, { method: message.method, headers, agent: false }, (answer) => {
        const head = { status: answer.statusCode ?? 502, type: answer.headers["content-type"] ?? "text/plain" };
        buffer(answer).then((content) => resolve({ ...head, body: content }), reject);
      })
        .on("error", reject)
        .end(body);
    });
  }

  async #serve(message: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(message);
    const exchange: Exchange = {
      random: this.#random.fork(String(this.requests++)),
      // As a real proxy answers while n8n is down.
      passOn: () => this.#passOn(message, body).catch(() => page(502)),
      answer: (reply, bytes) => {
        response.writeHead(reply.status, { "content-type": reply.type, "content-length": reply.body.length });
        if (bytes === undefined) response.end(reply.body);
        else response.write(reply.body.subarray(0, bytes), () => message.socket.destroy());
      },
      cut: () => void message.socket.resetAndDestroy(),
    };
    const isWrite = message.method !== "GET";
    if (isWrite) this.onWrite();
    if (message.url?.endsWith("/retry")) ++this.retries;
    if (!this.isFaulty || !exchange.random.chance(isWrite ? odds.write : odds.read))
      return exchange.answer(await exchange.passOn());
    const [name, fault] = exchange.random.pick(Object.entries(faults));
    this.faults.add(name);
    return fault(exchange);
  }
}
