// What fill.ts leaves beside n8n's data.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Failure {
  id: number;
  workflowId: string;
}

export interface Filled {
  email: string;
  password: string;
  key: string;
  executions: number;
  failed: number;
  /** The newest failure. Its workflow has many more. */
  small: Failure;
  large: Failure & { bytes: number };
  /** A workflow that fails at once when this path is posted to. */
  failingWebhook: string;
}

const fileIn = (folder: string) => join(folder, "filled.json");

export const readFilled = (folder: string) => JSON.parse(readFileSync(fileIn(folder), "utf8")) as Filled;

export function writeFilled(folder: string, filled: Filled): void {
  writeFileSync(fileIn(folder), JSON.stringify(filled, null, 2), { mode: 0o600 });
}
