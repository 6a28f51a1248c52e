// Grows n8n's SQLite database by copying its runs, each with other references, addresses and times.

import type { DatabaseSync, SQLInputValue } from "node:sqlite";

type Row = Record<string, SQLInputValue>;

const failedShare = 0.3;
const spanDays = 7;
const spanMs = spanDays * 24 * 3_600_000;
const maxTemplateBytes = 100_000;

const stamp = (ms: number) => new Date(ms).toISOString().replace("T", " ").slice(0, -1);
const timeOf = (text: SQLInputValue | undefined) => Date.parse(`${String(text)}Z`);

function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** A copy of a run that calls or is called by another would point at the original's partner. */
function templates(db: DatabaseSync, status: string): { entity: Row; data: Row }[] {
  const entities = db
    .prepare(
      `SELECT e.* FROM execution_entity e JOIN execution_data d ON d.executionId = e.id
       WHERE status = ? AND jsonSizeBytes < ? AND workflowData NOT LIKE '%executeWorkflow%'`,
    )
    .all(status, maxTemplateBytes);
  const dataOf = db.prepare("SELECT * FROM execution_data WHERE executionId = ?");
  return entities.map((entity) => ({ entity, data: dataOf.get(entity.id ?? 0) ?? {} }));
}

function inserter(db: DatabaseSync, table: string): (row: Row) => number {
  const names = db
    .prepare(`SELECT * FROM ${table}`)
    .columns()
    .map(({ name }) => name);
  const insert = db.prepare(`INSERT INTO ${table} VALUES (${names.map(() => "?").join()})`);
  return (row) => Number(insert.run(...names.map((name) => row[name] ?? null)).lastInsertRowid);
}

/** Keeps the length, and gives equal references equal replacements. */
function varied(data: string, salt: number, shiftMs: number): string {
  return data
    .replace(/\b([A-Z]{2,3}-)(\d{5})\b/g, (_, kind: string, n: string) => kind + (10_000 + ((+n + salt) % 90_000)))
    .replace(/\d\d(?=@example\.)/g, (n) => String(10 + ((+n + salt) % 90)))
    .replace(/(?<="startTime":)\d{13}/g, (ms) => String(+ms + shiftMs));
}

export function growTo(db: DatabaseSync, executions: number): void {
  const [failed, passed] = [templates(db, "error"), templates(db, "success")];
  const missing = executions - Number(db.prepare("SELECT COUNT(*) AS n FROM execution_entity").get()?.n);
  const [addEntity, addData] = [inserter(db, "execution_entity"), inserter(db, "execution_data")];
  const random = seeded(1);
  const first = Date.now() - spanMs;

  db.exec("BEGIN IMMEDIATE");
  // n8n's page sorts by time but pages by id, so the two orders must agree.
  for (const column of ["createdAt", "startedAt", "stoppedAt"]) {
    db.exec(`UPDATE execution_entity SET ${column} = strftime('%Y-%m-%d %H:%M:%f', ${column}, '-${spanDays} days')`);
  }
  for (let n = 0; n < missing; n++) {
    const choices = random() < failedShare ? failed : passed;
    const template = choices[Math.floor(random() * choices.length)];
    if (!template) throw new Error("n8n holds no run to copy.");
    const { entity, data } = template;
    const start = Math.round(first + (spanMs * n) / missing);
    const shiftMs = start - timeOf(entity.startedAt);
    const stoppedAt = stamp(timeOf(entity.stoppedAt) + shiftMs);
    const executionId = addEntity({ ...entity, id: null, createdAt: stamp(start), startedAt: stamp(start), stoppedAt });
    addData({ ...data, executionId, data: varied(String(data.data), Math.floor(random() * 90_000), shiftMs) });
  }
  db.exec("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
}
