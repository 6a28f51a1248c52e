// What the programs share with start_local in packaging/lib/n8n.sh.

import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Folders {
  /** Where n8n is installed. */
  install: string;
  /** Private to this run; the script removes it. */
  scratch: string;
}

/** Reads the arguments, and makes each way of ending run the "exit" handlers. */
export function begin(): Folders {
  const [install, scratch] = process.argv.slice(2);
  if (!install || !scratch) throw new Error("Expected two arguments: n8n's install folder and a scratch folder.");

  for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());
  // A script that is killed outright sends no signal.
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.exit(), 1000);
  return { install, scratch };
}

/** Writes a file that only its owner can read, and returns its path. */
export function writePrivate(folders: Folders, name: string, text: string): string {
  const path = join(folders.scratch, name);
  writeFileSync(path, text, { mode: 0o600 });
  return path;
}

/** Tells the script that everything is up, and hands it these variables. */
export function announce(folders: Folders, variables: Record<string, string>): void {
  const quoted = (value: string) => `'${value.replaceAll("'", "'\\''")}'`;
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${quoted(value)}\n`);
  renameSync(writePrivate(folders, "local.env.part", lines.join("")), join(folders.scratch, "local.env"));
}
