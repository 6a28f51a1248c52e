// The run's own n8n, as the judges and the callers reach it: not through the proxy.

import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

import { call, type N8n } from "../../packaging/local/n8n.ts";
import type { Order } from "./ledger.ts";

export interface Execution {
  id: string;
  status: string;
  retryOf: string | null;
  startedAt: string | null;
  /** Where its data names one. */
  order?: string;
}

export interface SavedWorkflow {
  id: string;
  name: string;
  active: boolean;
  isArchived: boolean;
  activeVersionId: string | null;
  nodes: object[];
  connections: object;
  settings: object;
}

export class Server {
  readonly n8n: N8n;
  readonly #headers: Record<string, string>;
  readonly #scratch: string;

  constructor(n8n: N8n, key: string, scratch: string) {
    this.n8n = n8n;
    this.#headers = { "x-n8n-api-key": key };
    this.#scratch = scratch;
  }

  async api<T>(path: string, body?: unknown): Promise<T> {
    return (await (await call(`${this.n8n.url}/api/v1${path}`, this.#headers, body)).json()) as T;
  }

  async #pages<Row, Kept>(path: string, keep: (row: Row) => Kept): Promise<Kept[]> {
    const rows: Kept[] = [];
    for (let cursor: string | null = ""; cursor !== null; ) {
      const query: string = cursor && `&cursor=${encodeURIComponent(cursor)}`;
      const page = await this.api<{ data: Row[]; nextCursor: string | null }>(path + query);
      rows.push(...page.data.map(keep));
      cursor = page.nextCursor;
    }
    return rows;
  }

  async publish(definition: object): Promise<string> {
    const { id } = await this.api<SavedWorkflow>("/workflows", definition);
    await this.api(`/workflows/${id}/publish`, {});
    return id;
  }

  workflows(): Promise<SavedWorkflow[]> {
    return this.#pages("/workflows?limit=250", (row: SavedWorkflow) => row);
  }

  /** Those that have ended, newest first. */
  executions(): Promise<Execution[]> {
    return this.#pages("/executions?limit=250&includeData=true", (row: Execution) => {
      const { id, status, retryOf, startedAt } = row;
      return { id, status, retryOf, startedAt, order: /order-\d+/.exec(JSON.stringify(row))?.[0] };
    });
  }

  async newestId(): Promise<number> {
    return Number((await this.api<{ data: Execution[] }>("/executions?limit=1")).data[0]?.id ?? 0);
  }

  async isIdle(): Promise<boolean> {
    return (await this.api<{ data: Execution[] }>("/executions?status=running")).data.length === 0;
  }

  /** Runs a workflow to its end. "lost" where n8n did not answer for it. */
  async fire(path: string, order: Order): Promise<"failed" | "succeeded" | "lost"> {
    try {
      const response = await fetch(`${this.n8n.url}/webhook/${path}`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(order),
      });
      const text = await response.text();
      return response.status === 500 ? "failed" : text.includes(order.id) ? "succeeded" : "lost";
    } catch {
      return "lost";
    }
  }

  async revokeKey(label: string): Promise<void> {
    const [url, headers] = [`${this.n8n.url}/rest/api-keys`, { cookie: this.n8n.cookie }];
    type Key = { id: string; label: string };
    const { data } = (await (await call(url, headers)).json()) as { data: { items: Key[] } };
    const key = data.items.find((each) => each.label === label);
    const response = await fetch(`${url}/${key?.id}`, { method: "DELETE", headers });
    if (!response.ok) throw new Error(`n8n did not revoke the key: ${response.status}`);
  }

  /** Leaves n8n's database as a backup from then would: the next execution gets the id after `lastKept`. */
  rollBackTo(lastKept: number): void {
    using database = new DatabaseSync(join(this.#scratch, ".n8n/database.sqlite"), { timeout: 10_000 });
    database.exec(`DELETE FROM execution_data WHERE executionId > ${lastKept};
      DELETE FROM execution_entity WHERE id > ${lastKept};
      UPDATE sqlite_sequence SET seq = ${lastKept} WHERE name = 'execution_entity';`);
  }
}
