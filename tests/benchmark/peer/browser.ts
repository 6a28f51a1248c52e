// Times n8n's own Executions page in Chromium. The selectors are those of n8n 2.41.

import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium, type Browser, type BrowserContext, type Page } from "playwright-core";

import { processFile, pssMebibytes, type Figures } from "../common/figures.ts";
import type { FilledN8n } from "../common/setting.ts";
import type { Failure } from "./filled.ts";

/** With these, Chromium reaches nothing but loopback. */
const flags = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const marked = (id: string) => `[data-test-id="${id}"]`;
const listRow = marked("global-execution-list-item");
const errorToast = ".el-notification";

function chromiumOnPath(): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const found = candidates.find((path) => existsSync(path));
  if (!found) throw new Error("There is no chromium on PATH.");
  return found;
}

async function memoryOf(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const family = new Set((await session.send("SystemInfo.getProcessInfo")).processInfo.map(({ id }) => id));
  const parents = readdirSync("/proc").map((pid) => [
    +pid,
    Number(/^PPid:\s+(\d+)/m.exec(processFile(pid, "status"))?.[1]),
  ]);
  for (const member of family) {
    for (const [pid = 0, parent] of parents) if (parent === member) family.add(pid);
  }
  return [...family].reduce((sum, pid) => sum + pssMebibytes(pid), 0);
}

// These look at each animation frame. A locator's waits back off, which would add to n8n's times.
const listShown = (page: Page) => page.waitForFunction((row) => document.querySelector(row), listRow);

function errorShown(page: Page): Promise<unknown> {
  return page.waitForFunction(
    (toast) =>
      [...document.querySelectorAll(`${toast}:not([data-old])`)].some((one) =>
        one.textContent.includes("Problem in node"),
      ),
    errorToast,
  );
}

/** Stops short of the last click, and returns it. */
async function offerErrorFilter(page: Page): Promise<() => Promise<void>> {
  await page.click(marked("executions-filter-button"));
  await page.click(marked("executions-filter-status-select"));
  const choice = page.getByRole("option", { name: "Error" });
  await choice.hover();
  const element = await choice.elementHandle();
  return async () => {
    await element?.dispatchEvent("click");
    await page.waitForFunction((row) => {
      const rows = [...document.querySelectorAll(row)];
      return rows.length > 0 && rows.every((one) => one.textContent.includes("Error"));
    }, listRow);
  };
}

/** Scrolls as fast as the page loads. It sometimes fails to notice, and then gets a click on "Load more". */
function reachRow(page: Page, wanted: number): Promise<void> {
  return page.evaluate(
    async ({ row, more, wanted }) => {
      const frame = () => new Promise(requestAnimationFrame);
      const rows = () => document.querySelectorAll(row).length;
      for (let known = rows(); known < wanted; known = rows()) {
        // The button has to be drawn out of view before it can come into view.
        await frame().then(frame);
        document.querySelector(more)?.scrollIntoView({ block: "end" });
        const clickAt = performance.now() + 1000;
        while (rows() === known && performance.now() < clickAt) await frame();
        if (rows() === known) document.querySelector<HTMLElement>(more)?.click();
      }
    },
    { row: listRow, more: marked("load-more-button"), wanted },
  );
}

export class ExecutionsPage {
  readonly #n8n: FilledN8n;
  readonly #figures: Figures;
  /** n8n allows few logins a minute. */
  #login: Awaited<ReturnType<BrowserContext["storageState"]>> | undefined;

  constructor(n8n: FilledN8n, figures: Figures) {
    this.#n8n = n8n;
    this.#figures = figures;
  }

  /** One sample of each figure, in a new browser. */
  async measure(withScrolling: boolean): Promise<void> {
    const browser = await chromium.launch({ executablePath: chromiumOnPath(), args: flags });
    try {
      const context = await browser.newContext({ viewport: { width: 1440, height: 860 }, storageState: this.#login });
      context.setDefaultTimeout(120_000);
      if (!this.#login) {
        const data = { emailOrLdapLoginId: this.#n8n.email, password: this.#n8n.password };
        await context.request.post(`${this.#n8n.url}/rest/login`, { data, failOnStatusCode: true });
        this.#login = await context.storageState();
      }
      await this.#measureList(browser, await context.newPage(), withScrolling);
      await this.#measureFailures(context);
    } finally {
      await browser.close();
    }
  }

  async #measureList(browser: Browser, page: Page, withScrolling: boolean): Promise<void> {
    const load = () =>
      page.goto(`${this.#n8n.url}/home/executions`, { waitUntil: "commit" }).then(() => listShown(page));
    await page.waitForTimeout(1000);
    this.#figures.add("memory", "blank", await memoryOf(browser));
    await load();
    await page.waitForTimeout(2000);
    this.#figures.add("memory", "list", await memoryOf(browser));
    // The second time, n8n's scripts come from the browser's cache.
    await this.#figures.time("time", "start", load);
    await page.waitForTimeout(1000);
    await this.#figures.time("time", "filter", await offerErrorFilter(page));
    if (withScrolling) {
      await page.keyboard.press("Escape");
      await page.waitForTimeout(1000);
      await this.#figures.time("time", "row", () => reachRow(page, 500));
    }
    await page.close();
  }

  /** A click in the list opens a new tab at this address. */
  async #open(context: BrowserContext, { id, workflowId }: Failure, name: string): Promise<Page> {
    const page = await context.newPage();
    await this.#figures.time("time", name, async () => {
      await page.goto(`${this.#n8n.url}/workflow/${workflowId}/executions/${id}`, { waitUntil: "commit" });
      await errorShown(page);
    });
    return page;
  }

  async #measureFailures(context: BrowserContext): Promise<void> {
    const { small, large } = this.#n8n;
    await (await this.#open(context, small, "open, with nothing cached")).close();
    const page = await this.#open(context, small, "open");
    await page.waitForTimeout(1500);
    const neighbour = await page.waitForSelector(`a[data-test-execution-status="error"]:not([href$="/${small.id}"])`);
    await page.locator(errorToast).evaluateAll((toasts) => toasts.forEach((one) => one.setAttribute("data-old", "")));
    await this.#figures.time("time", "switch", () => neighbour.dispatchEvent("click").then(() => errorShown(page)));
    await page.close();
    await this.#open(context, large, "large");
  }
}
