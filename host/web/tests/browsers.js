// The browser that WEB_BROWSER names, behind the few things that a person can do to one. Playwright drives
// Chromium, and Firefox over WebDriver BiDi. WebKit has only the classic WebDriver protocol.

/** @import { Page } from "playwright-core" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import playwright from "playwright-core";

export const { WEB_BROWSER: BROWSER = "chromium", BROWSER_PROGRAM = "" } = process.env;

/**
 * @typedef {object} Tab
 * @property {(url: string) => Promise<unknown>} goto
 * @property {<A, R>(script: (argument: A) => R, argument?: A) => Promise<Awaited<R>>} evaluate
 * @property {(x: number, y: number) => Promise<unknown>} click
 * @property {(x: number, y: number) => Promise<unknown>} tap
 * @property {(key: string) => Promise<unknown>} press takes a key's name or a chord, such as `Control+v`.
 * @property {(width: number, height: number) => Promise<unknown>} resize
 * @property {() => Promise<Buffer>} screenshot
 * @property {() => Promise<unknown>} close
 * @property {string[]} errors the errors and warnings in its console, where they can be had.
 * @property {Page} [page] for what only Playwright can do.
 */
/** @typedef {{open: (hasTouch: boolean) => Promise<Tab>, stop: () => Promise<unknown>}} Launched */

/** @returns {Promise<Launched>} */
export const launch = () => (BROWSER === "webkit" ? launchWebDriver() : launchPlaywright());

/** @returns {Promise<Launched>} */
async function launchPlaywright() {
  const browser = await playwright[BROWSER === "firefox" ? "_bidiFirefox" : "chromium"].launch({ executablePath: BROWSER_PROGRAM });
  return { open: async (hasTouch) => tabOf(await (await browser.newContext({ hasTouch })).newPage()), stop: () => browser.close() };
}

/** @type {(page: Page) => Tab} */
export function tabOf(page) {
  /** @type {string[]} */
  const errors = [];
  page.on("console", (line) => ["error", "warning"].includes(line.type()) && errors.push(line.text()));
  page.on("pageerror", (error) => errors.push(String(error.stack)));
  return {
    page,
    errors,
    // Over BiDi, Playwright waits for ever for a change of the fragment alone.
    goto: (url) => (url.includes("#") && page.url().startsWith(url.split("#")[0]) ? page.evaluate((it) => location.assign(it), url) : page.goto(url)),
    evaluate: (script, argument) => page.evaluate(/** @type {any} */ (script), argument),
    click: (x, y) => page.mouse.click(x, y),
    tap: (x, y) => page.touchscreen.tap(x, y),
    press: (key) => page.keyboard.press(key),
    resize: (width, height) => page.setViewportSize({ width, height }),
    screenshot: () => page.screenshot(),
    close: () => page.context().close(),
  };
}

/** WebDriver's code points for keys. @type {Record<string, number>} */
const KEYS = { Backspace: 3, Tab: 4, Enter: 6, Shift: 8, Control: 9, Escape: 12, Space: 13, End: 16, Home: 17, ArrowLeft: 18, ArrowUp: 19, ArrowRight: 20, ArrowDown: 21 };

/** @returns {Promise<Launched>} */
async function launchWebDriver() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  const driver = spawn(BROWSER_PROGRAM, [`--port=${port}`], { stdio: "ignore" });
  /** @type {(method: string, path: string, body?: object) => Promise<any>} */
  async function call(method, path, body) {
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  while (driver.exitCode === null && !(await call("GET", "/status").catch(() => false))) await sleep(100);

  /** @returns {Promise<Tab>} */
  async function open() {
    const session = `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
    /** @type {(path: string, body?: object) => Promise<any>} */
    const post = (path, body = {}) => call("POST", session + path, body);
    /** @type {Tab["evaluate"]} */
    const evaluate = (script, argument) => post("/execute/sync", { script: `return (${script})(arguments[0])`, args: [argument ?? null] });
    /** @type {(pointerType: string) => Tab["click"]} */
    const point = (pointerType) => (x, y) => {
      const actions = [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      return post("/actions", { actions: [{ type: "pointer", id: pointerType, parameters: { pointerType }, actions }] });
    };
    return {
      errors: [],
      evaluate,
      goto: (url) => post("/url", { url }),
      click: point("mouse"),
      tap: point("touch"),
      press(chord) {
        const values = chord.split("+").map((key) => (key in KEYS ? String.fromCharCode(0xe000 + KEYS[key]) : key));
        const actions = [...values.map((value) => ({ type: "keyDown", value })), ...values.reverse().map((value) => ({ type: "keyUp", value }))];
        return post("/actions", { actions: [{ type: "key", id: "keys", actions }] });
      },
      async resize(width, height) {
        const [inner, outer] = [await evaluate(() => [innerWidth, innerHeight]), await call("GET", `${session}/window/rect`)];
        await post("/window/rect", { width: width + outer.width - inner[0], height: height + outer.height - inner[1] });
      },
      screenshot: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
      close: () => call("DELETE", session),
    };
  }
  return { open, stop: async () => driver.kill() };
}
