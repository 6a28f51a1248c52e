// Everything that the run sets up.

import { startN8n } from "../../packaging/local/n8n.ts";
import { writePrivate, type Folders } from "../../packaging/local/program.ts";
import { Belay } from "./belay.ts";
import { Ledger, type Order, type Trouble } from "./ledger.ts";
import { FaultyProxy } from "./proxy.ts";
import type { Random } from "./random.ts";
import { Server, type SavedWorkflow } from "./server.ts";
import { eventually } from "./tally.ts";
import { publishFlows, type Flow } from "./workflows.ts";

export interface Stage {
  folders: Folders;
  random: Random;
  server: Server;
  ledger: Ledger;
  proxy: FaultyProxy;
  belay: Belay;
  flows: Flow[];
  /** The workflows before Belay was connected. */
  originals: SavedWorkflow[];
  /** Hashes that the audit log has had at its end. */
  heads: string[];
  newOrder(trouble: Trouble, times: number): Order;
}

export const keyLabel = "belay";

export async function setUp(folders: Folders, programs: string, random: Random): Promise<Stage> {
  const belay = new Belay(programs, folders.scratch);
  await belay.must("whoami");
  const n8n = await startN8n(folders);
  const server = new Server(n8n, await n8n.createKey("judges"), folders.scratch);
  const ledger = new Ledger();
  const proxy = new FaultyProxy(n8n.url, random.fork("proxy"));
  const flows = await publishFlows(server, await ledger.listen());
  const originals = await server.workflows();

  let orders = 0;
  const newOrder = (trouble: Trouble, times: number) => ({ id: `order-${++orders}`, trouble, times });
  const isLive = async () => (await server.fire("unrated-read", newOrder("down", 0))) === "succeeded";
  await eventually("the webhooks", isLive);

  const keyFile = writePrivate(folders, "belay.key", await n8n.createKey(keyLabel));
  await belay.must("instance", "add", "prod", await proxy.listen(), "--key-file", keyFile);
  await belay.must("sync");
  for (const { id, tier } of flows) if (tier) await belay.must("tier", "set", `prod/${id}`, tier);
  await belay.must("policy", "set", "all", "retries_per_minute", "600");
  // Nearly every run fails, so breakers would hold back most retries. One is left to do so.
  const forced = { read: "Fetch", "refused-write": "Send", "calls-reader": "Call" };
  for (const [name, step] of Object.entries(forced))
    await belay.must("breaker", "close", `prod/${flows.find((flow) => flow.name === name)?.id}`, step);
  return { folders, random, server, ledger, proxy, belay, flows, originals, heads: [], newOrder };
}
