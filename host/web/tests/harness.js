// The site that SITE names, on a plain file server and in Chromium.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const { SITE = "", GOMOKU = "gomoku", CHROMIUM = "", PICTURES } = process.env;
export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @type {(...args: string[]) => any} */
export const gomoku = (...args) => JSON.parse(execFileSync(GOMOKU, [...args, "--json"], { encoding: "utf8" }));

/** Serves the site from a folder of the host, as Pages does. */
export async function start() {
  /** @type {Map<string, Buffer>} */
  const sent = new Map();
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.replace(/^\/gomoku\/|\?.*/g, "") || "index.html";
    try {
      const body = sent.get(name) ?? gzipSync(await readFile(join(SITE, name)));
      sent.set(name, body);
      const type = TYPES[extname(name)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  const url = `http://127.0.0.1:${port}/gomoku/`;
  const unplug = () => server.close().closeAllConnections();

  /**
   * Runs `visit` in a new profile, and fails on any error or warning in the browser's console.
   * @param {BrowserContextOptions} device
   * @param {(page: Page) => Promise<void>} visit
   */
  async function as(device, visit) {
    const context = await browser.newContext(device);
    /** @type {string[]} */
    const errors = [];
    context.on("console", (line) => ["error", "warning"].includes(line.type()) && errors.push(line.text()));
    context.on("weberror", (error) => errors.push(String(error.error().stack)));
    context.setDefaultTimeout(60_000);
    try {
      await visit(await context.newPage());
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  }
  return { url, sent, as, unplug, stop: () => browser.close().finally(unplug) };
}

/** @type {(page: Page, screen: string) => Promise<unknown>} */
export const reach = (page, screen) => page.waitForSelector(`body[data-screen="${screen}"]`);

/** @type {(page: Page, text: string | RegExp) => Promise<unknown>} */
export const awaitAnnouncement = (page, text) => page.locator("#announcements p", { hasText: text }).first().waitFor();

/** Returns once what has been done is drawn. @type {(page: Page) => Promise<unknown>} */
export const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** @type {(page: Page) => Promise<string[]>} */
export async function stones(page) {
  await drawn(page);
  return (await page.getAttribute("body", "data-position"))?.match(/[a-z]\d+/g) ?? [];
}

/** @type {(page: Page, keys: string) => Promise<void>} */
export async function press(page, keys) {
  for (const key of keys.split(" ").filter(Boolean)) await page.keyboard.press(key);
}

/** Leaves a screenshot in the folder that PICTURES names. @type {(page: Page, name: string) => Promise<void>} */
export async function picture(page, name) {
  if (PICTURES) await drawn(page).then(() => page.screenshot({ path: join(PICTURES, `${name}.png`) }));
}

/**
 * Where a pixel of the console's picture is on the page.
 * @type {(page: Page, x: number, y: number) => Promise<[number, number]>}
 */
export async function place(page, x, y) {
  await drawn(page);
  for (const canvas of await page.locator("canvas:visible").all()) {
    const [left, top, width, height] = String(await canvas.getAttribute("data-part")).split(",").map(Number);
    const [across, down, box] = [(x - left) / width, (y - top) / height, await canvas.boundingBox()];
    if (box && [across, down].every((share) => share >= 0 && share < 1)) {
      return [box.x + across * box.width, box.y + down * box.height];
    }
  }
  assert.fail(`no viewport shows ${x}, ${y}`);
}

/** The column and the row of a point, from 0. @type {(point: string) => [number, number]} */
export const coordinates = (point) => [point.charCodeAt(0) - "a".charCodeAt(0), Number(point.slice(1)) - 1];

/** The pixel of a point of a 15x15 game. @type {(point: string) => [number, number]} */
export function pixel(point) {
  const [column, row] = coordinates(point);
  return [234 + 27 * column, 404 - 27 * row];
}

/**
 * Has `put` play black's stones, which never line up, until the computer has won.
 * @type {(page: Page, put: (point: string) => Promise<unknown>) => Promise<void>}
 */
export async function lose(page, put) {
  const idle = [..."acegikmo"].flatMap((column) => [1, 3, 13, 15].map((row) => column + row));
  for (const point of ["h8", ...idle]) {
    const before = await stones(page);
    if (gomoku("show", before.join("")).result === "white") return;
    if (before.includes(point)) continue;
    await put(point);
    const hasReplied = (/** @type {number} */ count) => document.body.dataset.position?.match(/\d+/g)?.length === count;
    await page.waitForFunction(hasReplied, before.length + 2);
    assert.equal((await stones(page))[before.length], point);
  }
  assert.fail("the computer never won");
}
