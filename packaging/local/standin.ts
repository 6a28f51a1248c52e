// Plays the outside services that workflows call. docs/testing.md describes its control API.

import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { completionBody, type Completion } from "./completion.ts";
import { host, listen } from "./loopback.ts";

export interface Received {
  method: string;
  path: string;
  query: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
  /** Takes the place of the body. */
  completion?: Completion;
  delayMs?: number;
  /** Waits until the path is released. */
  hold?: boolean;
  /** Resets the connection in place of an answer, once the request has been read. */
  drop?: boolean;
}

export type Handler = (request: Received) => Answer;

const controlPrefix = "/_standin/";

const unscripted: Handler = ({ path }) => (path.endsWith("/chat/completions") ? { completion: { content: "OK" } } : {});

export class StandIn {
  readonly #ledger: Received[] = [];
  readonly #handlers = new Map<string, Handler>();
  readonly #holds = new Map<string, PromiseWithResolvers<void>>();

  /** Starts to serve, and returns the address. */
  async listen(): Promise<string> {
    const server = createServer((request, response) => {
      this.#serve(request, response).catch((error: unknown) => {
        response.writeHead(400).end(JSON.stringify({ message: `The stand-in cannot answer: ${String(error)}` }));
      });
    });
    // An idle connection that closes just as a client reuses it would look like a fault that nobody scripted.
    server.keepAliveTimeout = 0;
    return `http://${host}:${await listen(server)}`;
  }

  route(path: string, handler: Handler): void {
    this.#handlers.set(path, handler);
  }

  /** Gives the answers in turn, and then repeats the last. */
  #script(path: string, answers: Answer[]): void {
    let next = 0;
    this.route(path, () => answers[Math.min(next++, answers.length - 1)] ?? {});
    if (!this.#holds.has(path)) this.#holds.set(path, Promise.withResolvers());
  }

  /** Later requests pass too, until the path is scripted again, so a release cannot come too early. */
  #release(path: string): void {
    this.#holds.get(path)?.resolve();
    this.#holds.delete(path);
  }

  #control(request: Received): Answer {
    const path = new URLSearchParams(request.query).get("path") ?? "";
    switch (`${request.method} ${request.path.slice(controlPrefix.length)}`) {
      case "POST script":
        this.#script(path, [...(JSON.parse(request.body) as Answer[])]);
        return {};
      case "POST release":
        this.#release(path);
        return {};
      case "GET requests":
        return { body: this.#ledger.filter((entry) => entry.path.startsWith(path)) };
      default:
        return { status: 404, body: { message: "No such control." } };
    }
  }

  #answer(request: Received): Answer {
    if (request.path.startsWith(controlPrefix)) return this.#control(request);
    this.#ledger.push(request);
    return (this.#handlers.get(request.path) ?? unscripted)(request);
  }

  async #serve(message: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(`http://${host}${message.url}`);
    const request: Received = {
      method: message.method ?? "",
      path: decodeURIComponent(url.pathname),
      query: url.search.slice(1),
      headers: message.headers,
      body: await text(message),
    };
    const answer = this.#answer(request);
    if (answer.hold) await this.#holds.get(request.path)?.promise;
    if (answer.delayMs) await sleep(answer.delayMs);
    if (answer.drop) {
      message.socket.resetAndDestroy();
      return;
    }

    const status = answer.status ?? 200;
    const body = answer.completion
      ? completionBody(request.body, answer.completion)
      : (answer.body ?? { ok: status < 400 });
    response.setHeader("content-type", typeof body === "string" ? "text/plain; charset=utf-8" : "application/json");
    response.writeHead(status, answer.headers).end(typeof body === "string" ? body : JSON.stringify(body));
  }
}
