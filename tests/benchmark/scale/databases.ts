// Made-up histories, kept on SQLite and on PostgreSQL, and copies of them to work on.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Belay } from "../common/belay.ts";
import { folders, kept } from "../common/setting.ts";

export interface WorkingCopy {
  belay: Belay;
  bytes: number;
  /** How long `belay-cli move` took to bring the history here. */
  moveMs?: number;
}

const server = process.env.BELAY_TEST_PG_URL ?? "";
const addressOf = (name: string) => server.replace(/[^/]+$/, name);

function psql(address: string, ...statements: string[]): string {
  const commands = ["SET client_min_messages = error", ...statements].flatMap((one) => ["--command", one]);
  return execFileSync("psql", ["--no-psqlrc", "-qAt", "-v", "ON_ERROR_STOP=1", address, ...commands], {
    encoding: "utf8",
  });
}

async function onSqlite(executions: number): Promise<WorkingCopy> {
  const folder = await kept(`sqlite-${executions}`, (to) => new Belay(join(to, "belay.db")).makeHistory(executions));
  const copy = join(folders.scratch, "belay.db");
  for (const ending of ["", "-wal", "-shm"]) rmSync(copy + ending, { force: true });
  copyFileSync(join(folder, "belay.db"), copy);
  // Otherwise the first commit would wait for the whole copy to reach the disk.
  execFileSync("sync", [copy]);
  return { belay: new Belay(copy), bytes: statSync(copy).size };
}

async function onPostgresql(executions: number): Promise<WorkingCopy> {
  const name = `history_${executions}`;
  const folder = await kept(`postgresql-${executions}`, async (to) => {
    const { belay } = await onSqlite(executions);
    psql(server, `DROP DATABASE IF EXISTS ${name}`, `CREATE DATABASE ${name}`);
    const start = performance.now();
    await belay.cli("move", addressOf(name));
    writeFileSync(join(to, "move.ms"), String(performance.now() - start));
    // What autovacuum does for a database that has grown over time.
    psql(addressOf(name), "VACUUM ANALYZE");
  });
  psql(server, "DROP DATABASE IF EXISTS work WITH (FORCE)", `CREATE DATABASE work TEMPLATE ${name} STRATEGY FILE_COPY`);
  // For `people set`.
  psql(server, "DROP ROLE IF EXISTS visitor", "CREATE ROLE visitor LOGIN");
  return {
    belay: new Belay(addressOf("work")),
    bytes: Number(psql(server, "SELECT pg_database_size('work')")),
    moveMs: Number(readFileSync(join(folder, "move.ms"), "utf8")),
  };
}

export const databases: Record<string, { title: string; copy(executions: number): Promise<WorkingCopy> }> = {
  sqlite: { title: "SQLite", copy: onSqlite },
  postgresql: { title: "PostgreSQL", copy: onPostgresql },
};
