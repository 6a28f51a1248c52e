// A throwaway n8n on loopback, which ends with this process.

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { freePortPair, host } from "./loopback.ts";
import type { Folders } from "./program.ts";

const startLimitMs = 300_000;

/** These keep n8n on loopback and stop it from calling home. */
const settings = {
  N8N_LISTEN_ADDRESS: host,
  N8N_HOST: host,
  N8N_SECURE_COOKIE: "false",
  N8N_METRICS: "true",
  N8N_DIAGNOSTICS_ENABLED: "false",
  N8N_TEMPLATES_ENABLED: "false",
  N8N_PERSONALIZATION_ENABLED: "false",
  N8N_VERSION_NOTIFICATIONS_ENABLED: "false",
  N8N_VERSION_NOTIFICATIONS_WHATS_NEW_ENABLED: "false",
  N8N_COMMUNITY_PACKAGES_ENABLED: "false",
  N8N_VERIFIED_PACKAGES_ENABLED: "false",
  N8N_LICENSE_AUTO_RENEW_ENABLED: "false",
  N8N_DYNAMIC_BANNERS_ENABLED: "false",
  // By default it would keep only the last 10,000 runs.
  EXECUTIONS_DATA_PRUNE: "false",
};

/** n8n 1.x refuses to start when told to disable a module that it does not have. */
const settingsSince2 = { N8N_DISABLED_MODULES: "mcp-registry,community-packages" };

/** Of the n8n that is installed there, such as "2.41.1". */
export function installedVersion({ install }: Folders): string {
  const manifest = readFileSync(join(install, "node_modules/n8n/package.json"), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

const isSeries1 = (folders: Folders) => installedVersion(folders).startsWith("1.");

/** A GET, or with a body a POST of JSON. Throws unless the answer is a success. */
export async function call(url: string, headers: Record<string, string>, body?: unknown): Promise<Response> {
  const response = await fetch(url, {
    method: body === undefined ? "GET" : "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response;
}

/** Starts n8n on the data in the scratch folder, if there is any, and returns its address. */
export /** `kill` is SIGKILL, and returns once n8n has ended. */
async function launch(folders: Folders, [port, brokerPort]: [number, number]) {
  const { install, scratch } = folders;
  const logPath = join(scratch, "n8n.log");
  const log = openSync(logPath, "w");
  const child = spawn(process.execPath, [join(install, "node_modules/n8n/bin/n8n"), "start"], {
    cwd: scratch,
    // Nothing else is inherited: the user's own N8N_* or DB_* variables could point at a real instance's data.
    env: {
      ...settings,
      ...(isSeries1(folders) ? {} : settingsSince2),
      PATH: process.env.PATH,
      HOME: scratch,
      N8N_USER_FOLDER: scratch,
      N8N_PORT: String(port),
      N8N_RUNNERS_BROKER_PORT: String(brokerPort),
    },
    stdio: ["ignore", log, log],
    // A process group of its own, so that its task runner ends with it.
    detached: true,
  });

  const giveUp = (reason: string): never => {
    console.error(`${readFileSync(logPath, "utf8").slice(-4000)}\n${reason}`);
    process.exit(1);
  };
  child.on("exit", (code, signal) => giveUp(`n8n ended (${signal ?? code}).`));
  const killGroup = () => {
    try {
      // Its data is thrown away, and a graceful stop would wait for running workflows.
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has already ended.
    }
  };
  process.on("exit", killGroup);
  const kill = async () => {
    process.off("exit", killGroup);
    const ended = once(child.removeAllListeners("exit"), "exit");
    killGroup();
    await ended;
  };

  const url = `http://${host}:${port}`;
  const deadline = Date.now() + startLimitMs;
  const answers = (path: string) => call(url + path, {}).then(Boolean, () => false);
  // n8n 1.x calls itself ready before it has its routes.
  while (!((await answers("/healthz/readiness")) && (await answers("/rest/settings")))) {
    if (Date.now() > deadline) giveUp(`n8n was not ready after ${startLimitMs / 1000} s.`);
    await sleep(250);
  }
  return { url, kill };
}

export interface N8n {
  url: string;
  email: string;
  password: string;
  /** The owner's session, for the editor's own API. */
  cookie: string;
  /** Makes an API key with the scopes that pass the filter. */
  createKey(label: string, allows?: (scope: string) => boolean): Promise<string>;
  /** Kills it outright, and starts it again with its data and address. */
  crash(): Promise<void>;
}

export async function startN8n(folders: Folders): Promise<N8n> {
  const ports = await freePortPair();
  let running = await launch(folders, ports);
  const { url } = running;
  // n8n demands a capital and a digit.
  const login = { email: "owner@example.com", password: `B1-${randomBytes(9).toString("hex")}` };
  const setup = await call(`${url}/rest/owner/setup`, {}, { ...login, firstName: "Local", lastName: "Owner" });
  const cookie = setup.headers
    .getSetCookie()
    .map((header) => header.split(";")[0])
    .join("; ");

  async function editor<T>(path: string, body?: unknown): Promise<T> {
    const response = await call(`${url}/rest${path}`, { cookie }, body);
    return ((await response.json()) as { data: T }).data;
  }

  async function createKey(label: string, allows = (_scope: string) => true): Promise<string> {
    const scopes = (await editor<string[]>("/api-keys/scopes")).filter(allows);
    // n8n 1.x makes the same key twice within a second, and then refuses the second.
    if (isSeries1(folders)) await sleep(1000);
    return (await editor<{ rawApiKey: string }>("/api-keys", { label, scopes, expiresAt: null })).rawApiKey;
  }

  async function crash(): Promise<void> {
    await running.kill();
    running = await launch(folders, ports);
  }

  return { url, ...login, cookie, createKey, crash };
}
