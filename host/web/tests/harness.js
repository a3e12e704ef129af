// A person at the site, who finds controls by their names and then uses a real mouse, finger or keyboard.

/** @import { Tab } from "./browsers.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSER, launch, tabOf } from "./browsers.js";
import { serve } from "./server.js";

export const { GOMOKU = "gomoku", PICTURES } = process.env;
/** Widths and heights. @type {Record<string, [number, number]>} */
export const SIZES = { small: [320, 568], phone: [390, 844], sideways: [844, 390], square: [412, 450], desk: [1440, 900] };
/** How long anything is waited for. It only ends a test that would hang. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
/** A click this near the last one, and this soon, would be a double click. */
const [SLOP, DOUBLE_CLICK_MS] = [25, 520];

/** @type {(...args: string[]) => any} */
export const gomoku = (...args) => JSON.parse(execFileSync(GOMOKU, [...args, "--json"], { encoding: "utf8" }));

/** Tries `check` until it gives something true. @type {<T>(what: string, check: () => T | Promise<T>) => Promise<NonNullable<T>>} */
export async function until(what, check) {
  let cause;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(25)) {
    // A page that is loading cannot be asked.
    const result = await (async () => check())().catch((error) => void (cause = error));
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${what}`, { cause });
}

/** In the page: the middle of the control whose name starts so, once it is in view and nothing covers it. @param {string} name */
function locate(name) {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  for (const control of scope.querySelectorAll("button, a, input, select, textarea, [role=gridcell]")) {
    const label = control.getAttribute("aria-label") ?? Reflect.get(control, "labels")?.[0]?.textContent ?? control.textContent;
    if (!label.trim().startsWith(name) || control.getClientRects().length === 0) continue;
    for (const isScrolled of [false, true]) {
      if (isScrolled) control.scrollIntoView({ block: "center" });
      const { left, top, width, height } = control.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      if (control.contains(document.elementFromPoint(x, y))) return [x, y];
    }
  }
}

export class Person {
  #last = { x: 0, y: 0, time: 0 };

  /**
   * @param {Tab} tab
   * @param {Awaited<ReturnType<typeof serve>>} site
   * @param {boolean} hasTouch
   */
  constructor(tab, site, hasTouch) {
    this.tab = tab;
    this.site = site;
    this.hasTouch = hasTouch;
    this.evaluate = tab.evaluate;
  }

  /** Playwright's page, for the tests that need it. */
  get page() {
    return this.tab.page ?? assert.fail("this needs Playwright");
  }

  async secondTab() {
    return new Person(tabOf(await this.page.context().newPage()), this.site, false);
  }

  /** @type {(address: string, screen: string) => Promise<void>} */
  async visit(address, screen) {
    await this.tab.goto(this.site.url + (address && `#${address}`));
    await this.reach(screen);
    await this.settle();
  }

  /** @param {string} screen */
  async reload(screen) {
    await this.evaluate(() => void (Reflect.set(window, "isOld", true), setTimeout(() => location.reload())));
    await until("the reload", () => this.evaluate(() => !("isOld" in window)));
    await this.reach(screen);
  }

  /** The browser's Back, or with 1 its Forward. @type {(screen: string, steps?: number) => Promise<void>} */
  async back(screen, steps = -1) {
    await this.settle();
    await this.evaluate((steps) => history.go(steps), steps);
    await this.reach(screen);
  }

  /** @param {string} screen */
  reach = (screen) => until(`the screen ${screen}`, () => this.evaluate((it) => document.body.dataset.screen === it, screen));

  /** @param {string} position */
  reachPosition = (position) => until(position, () => this.evaluate((it) => document.body.dataset.position === it, position));

  /** Waits for the browser to draw, and to finish any move through its history. */
  settle = () => this.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done)))));

  /** @param {string} name */
  find = async (name) => /** @type {[number, number]} */ (await until(`a control named ${name}`, () => this.evaluate(locate, name)));

  /** Clicks or taps each control in turn, never so fast as to make a double click. @param {string[]} names */
  async use(...names) {
    for (const name of names) {
      const [[x, y], last] = [await this.find(name), this.#last];
      if (Math.max(Math.abs(x - last.x), Math.abs(y - last.y)) < SLOP) await sleep(Math.max(0, last.time + DOUBLE_CLICK_MS - Date.now()));
      await this.tab[this.hasTouch ? "tap" : "click"](...(await this.find(name)));
      this.#last = { x, y, time: Date.now() };
    }
  }

  /** Clicks points, such as `h8 i9`. @param {string} points */
  play = (points) => this.use(...points.split(" ").map((point) => `${point.toUpperCase()},`));

  /** @param {string} keys */
  async press(keys) {
    for (const key of keys.split(" ").filter(Boolean)) await this.tab.press(key);
  }

  /** Picks from a list, whose pop-up is the system's and out of a test's reach. @type {(label: string, text: string) => Promise<void>} */
  async pick(label, text) {
    await this.find(label);
    await this.evaluate(
      ([label, text]) => {
        const list = [...document.querySelectorAll("select")].find((it) => it.labels[0].textContent === label);
        Object.assign(list ?? {}, { value: text });
        list?.dispatchEvent(new Event("change", { bubbles: true }));
      },
      [label, text],
    );
  }

  /** Drops files, each a name and its text, on the page. @param {[string, string][]} files */
  drop = (...files) =>
    this.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      files.forEach(([name, text]) => dataTransfer.items.add(new File([text], name)));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);

  /**
   * Holds a pretended pad so, and notes its rumbles in `window.shakes`.
   * @param {{button?: number, axes?: number[], mapping?: string, isPulled?: boolean}} state
   */
  async holdPad({ button = -1, axes = [0, 0], mapping = "standard", isPulled = false }) {
    await this.evaluate(
      ({ button, axes, mapping, isPulled }) => {
        const shakes = Reflect.get(window, "shakes") ?? [];
        const buttons = Array.from({ length: mapping ? 17 : 11 }, (_, at) => ({ pressed: at === button }));
        const pad = { index: 0, axes, buttons, mapping, vibrationActuator: { playEffect: async (/** @type {string} */ _, /** @type {{}} */ shake) => shakes.push(shake) } };
        Object.assign(window, { shakes });
        Object.assign(navigator, { getGamepads: () => [isPulled ? null : pad] });
        dispatchEvent(new Event("gamepadconnected"));
      },
      { button, axes, mapping, isPulled },
    );
    await this.settle();
  }

  /**
   * Holds it so and lets go, with the page's clock stopped so that nothing repeats on a slow machine.
   * @type {(state: Parameters<Person["holdPad"]>[0], rest?: Parameters<Person["holdPad"]>[0]) => Promise<void>}
   */
  async tapPad(state, rest = {}) {
    await this.evaluate(() => void (performance.now = ((time) => () => time)(performance.now())));
    await this.holdPad({ ...rest, ...state });
    await this.holdPad(rest);
    await this.evaluate(() => Reflect.deleteProperty(performance, "now"));
  }

  /** Downloads the game, and gives the name and the text that the browser is handed. */
  async download() {
    await this.evaluate(() => {
      const create = URL.createObjectURL;
      /** @type {Blob} */
      let blob;
      URL.createObjectURL = (object) => create((blob = /** @type {Blob} */ (object)));
      HTMLAnchorElement.prototype.click = async function () {
        Reflect.set(window, "downloaded", [this.download, await blob.text()]);
      };
      Reflect.deleteProperty(window, "downloaded");
    });
    await this.use("Share", "Download", "Close");
    return /** @type {Promise<[string, string]>} */ (until("a download", () => this.evaluate(() => Reflect.get(window, "downloaded"))));
  }

  /** The text of everything that `selector` matches. @param {string} selector */
  texts = (selector) => this.evaluate((it) => [...document.querySelectorAll(it)].map((node) => node.textContent?.replace(/\s+/g, " ").trim() ?? ""), selector);

  /** @param {RegExp} text */
  see = (text) => until(`the text ${text}`, async () => text.test(await this.evaluate(() => document.body.innerText)));

  /** Waits until a screen reader has been told. @param {RegExp} text */
  hear = (text) => until(`the announcement ${text}`, async () => (await this.texts("[role=log] p")).find((line) => text.test(line)));

  address = () => this.evaluate(() => location.hash.slice(1));

  stones = async () => [...((await this.evaluate(() => document.body.dataset.position))?.match(/[a-z]\d+/g) ?? [])];

  /** Stores `changes` behind the console's back, and gives all that is stored. @param {Record<string, string>} changes */
  stored = (changes = {}) =>
    this.evaluate(async (changes) => {
      /** @type {typeof import("../site/storage.js")} */
      const storage = await import(new URL("storage.js", location.href).href);
      for (const [name, text] of Object.entries(changes)) await storage.put(name, new TextEncoder().encode(text));
      return Object.fromEntries(storage.names().map((name) => [name, new TextDecoder().decode(storage.read(name))]));
    }, changes);

  /** Leaves a screenshot in the folder that PICTURES names. @param {string} name */
  async picture(name) {
    if (PICTURES) await writeFile(join(PICTURES, `${name}.png`), await this.tab.screenshot());
  }

  /** Has `put` play black's stones, which never line up, until the computer has won. @param {(point: string) => Promise<unknown>} put */
  async lose(put) {
    const idle = [..."acegikmo"].flatMap((column) => [1, 3, 13, 15].map((row) => column + row));
    for (const point of ["h8", ...idle]) {
      const before = await this.stones();
      if (gomoku("show", before.join("")).result === "white") return this.reach("winner");
      if (before.includes(point)) continue;
      await put(point);
      await until("the computer's reply", async () => (await this.stones()).length === before.length + 2);
      assert.equal((await this.stones())[before.length], point);
    }
    assert.fail("the computer never won");
  }
}

const browser = await launch();
after(browser.stop);

/**
 * A test in a new profile, at a server of its own. It fails on any error or warning in the browser's console
 * but those that it `expects`.
 * @param {string} name
 * @param {{size?: [number, number], hasTouch?: boolean, only?: string[], skip?: string | false, expects?: RegExp}} options
 * @param {(person: Person) => Promise<unknown>} steps
 */
export function scenario(name, { size = SIZES.desk, hasTouch = false, only, skip, expects }, steps) {
  const unable = only && !only.includes(BROWSER) && `the driver of ${BROWSER} cannot do this`;
  test(name, { skip: skip || unable }, async () => {
    const [site, tab] = [await serve(), await browser.open(hasTouch)];
    try {
      await tab.resize(...size);
      await steps(new Person(tab, site, hasTouch));
    } finally {
      await tab.close();
      site.stop();
      assert.deepEqual(tab.errors.filter((error) => !expects?.test(error)), []);
    }
  });
}
