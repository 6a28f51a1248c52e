// What goes over the wire: a reader that only downloads, and what an idle `watch` asks for.

import { once } from "node:events";
import { createServer, get, request, type IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

import { host, listen } from "../../../packaging/local/loopback.ts";
import type { Belay } from "../common/belay.ts";
import { pssMebibytes } from "../common/figures.ts";
import type { FilledN8n } from "../common/setting.ts";

/** Every execution with its data, in the largest pages. It parses nothing but the cursor at each page's end. */
export async function downloadAll(n8n: FilledN8n): Promise<void> {
  for (let cursor: string | undefined = ""; cursor !== undefined;) {
    const query = `limit=250&includeData=true${cursor && `&cursor=${encodeURIComponent(cursor)}`}`;
    const asked = get(`${n8n.url}/api/v1/executions?${query}`, { headers: { "x-n8n-api-key": n8n.key } });
    const [answer] = (await once(asked, "response")) as [IncomingMessage];
    if (answer.statusCode !== 200) throw new Error(`n8n answered ${answer.statusCode} to a list of executions.`);
    let tail = "";
    for await (const chunk of answer as AsyncIterable<Buffer>)
      tail = tail.slice(-200) + chunk.subarray(-200).toString();
    cursor = /"nextCursor":"([^"]+)"\}$/.exec(tail)?.[1];
  }
}

export interface Idling {
  requestsPerSecond: number;
  bytesPerRequest: number;
  mebibytes: number;
}

/** Runs `watch` behind a relay that counts. */
export async function watchIdly(belay: Belay, instance: string, n8n: FilledN8n): Promise<Idling> {
  const seconds = 15;
  let [requests, bytes] = [0, 0];
  const relay = createServer((asked, reply) => {
    requests++;
    const onward = request(n8n.url + asked.url, { method: asked.method, headers: asked.headers }, (answer) => {
      answer.on("data", (chunk: Buffer) => (bytes += chunk.length));
      answer.pipe(reply.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    asked.pipe(onward.on("error", () => reply.destroy()));
  });
  await belay.cli("instance", "change", instance, `http://${host}:${await listen(relay)}`, "--key-file", n8n.keyFile);
  const watch = belay.start(["watch"]);
  const ended = once(watch, "exit");
  // Its first rounds are not idle ones.
  await sleep(8000);
  [requests, bytes] = [0, 0];
  await sleep(seconds * 1000);
  const mebibytes = pssMebibytes(watch.pid ?? 0);
  const idling = { requestsPerSecond: requests / seconds, bytesPerRequest: bytes / requests, mebibytes };
  if (!watch.kill()) throw new Error("belay-cli watch ended by itself.");
  await ended;
  return idling;
}
