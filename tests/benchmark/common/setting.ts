// What both modes start from.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { cpus, loadavg, totalmem } from "node:os";
import { join } from "node:path";

import { freePortPair } from "../../../packaging/local/loopback.ts";
import { launch } from "../../../packaging/local/n8n.ts";
import { begin, writePrivate } from "../../../packaging/local/program.ts";
import { readFilled, type Filled } from "../peer/filled.ts";

export const folders = begin();
/** For data that takes long to make, and is never changed. */
export const keptFolder = process.argv[4] ?? "";
export const options = process.argv.slice(5);

export function progress(text: string): void {
  console.error(`belay: ${Math.round(process.uptime())} s: ${text}`);
}

export function count(text: string, least: number): number {
  const number = Number(text);
  if (!Number.isInteger(number) || number < least)
    throw new Error(`Expected a number from ${least} up, not "${text}".`);
  return number;
}

/** A folder of the kept data. `make` fills it if it is not there yet. */
export async function kept(name: string, make: (folder: string) => Promise<void> | void): Promise<string> {
  const folder = join(keptFolder, name);
  if (existsSync(folder)) return folder;
  progress(`making ${name}`);
  const unfinished = `${folder}.part`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(unfinished, { recursive: true });
  await make(unfinished);
  renameSync(unfinished, folder);
  return folder;
}

export interface FilledN8n extends Filled {
  url: string;
  keyFile: string;
}

/** Starts a copy of an n8n that holds so many executions. */
export async function startFilledN8n(executions: number): Promise<FilledN8n> {
  const filled = await kept(`n8n-${executions}`, (folder) => {
    const fill = join(import.meta.dirname, "../peer/fill.ts");
    execFileSync(process.execPath, [...process.execArgv, fill, folders.install, folder, String(executions)]);
  });
  progress("starting n8n");
  cpSync(filled, folders.scratch, { recursive: true });
  const facts = readFilled(filled);
  const { url } = await launch(folders, await freePortPair());
  return { ...facts, url, keyFile: writePrivate(folders, "n8n.key", facts.key) };
}

export function machine(): string {
  const cores = cpus();
  return (
    `${cores.length} cores (${cores[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB; ` +
    `load ${loadavg()[1]?.toFixed(1)} over the last 5 minutes; the run took ${Math.round(process.uptime())} s`
  );
}
