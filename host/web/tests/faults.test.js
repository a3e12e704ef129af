// What people expect of a web page, and the site once got wrong.

import assert from "node:assert/strict";
import { axe, measure } from "./audit.js";
import { SIZES, gomoku, scenario, until } from "./harness.js";

/** @import { Person } from "./harness.js" */

/** @type {(person: Person, selector: string) => Promise<DOMRect>} */
const box = (person, selector) => person.evaluate((it) => document.querySelector(it)?.getBoundingClientRect().toJSON(), selector);
/** @type {(person: Person) => Promise<string | undefined>} */
const focused = (person) => person.evaluate(() => document.activeElement?.getAttribute("aria-label") ?? document.activeElement?.textContent?.trim());

/** @type {(person: Person, clock?: string) => Promise<void>} */
async function startGameForTwo(person, clock = "Off") {
  await person.visit("", "title");
  await person.use("Play a friend");
  await person.pick("Clock", clock);
  await person.use("Start");
}

scenario("menus, the board, lessons and advice have names, and work by Enter and by click()", {}, async (person) => {
  await person.visit("", "title");
  await person.evaluate(() => [...document.querySelectorAll("button")].find((it) => it.textContent === "Lessons  ")?.click());
  await person.reach("lessons");
  await person.press("ArrowDown ArrowUp");
  assert.match(String(await focused(person)), /^1\. /);
  await person.press("Enter");
  await person.reach("lesson");
  const [teaching] = await person.texts("#panel .Plain");
  await person.hear(new RegExp(teaching.slice(0, 20)));
  await person.press("h");
  await person.evaluate(() => /** @type {HTMLElement} */ (document.querySelector('[role="gridcell"][aria-label$="hint"]')).click());
  assert.equal(await focused(person), "Next");
  await person.visit("play", "game");
  await person.press("h");
  await person.hear(/^Try [A-O]\d+\./);
});

scenario("large text, a pinch and zoom all make the page grow", { size: SIZES.phone, hasTouch: true }, async (person) => {
  await person.visit("", "title");
  const before = await box(person, ".row .label");
  await person.evaluate(() => void (document.documentElement.style.fontSize = "200%"));
  assert.ok((await box(person, ".row .label")).height >= 1.9 * before.height);
  await person.evaluate(() => void (document.documentElement.style.fontSize = ""));
  // A zoom of 200% halves the window, and must leave the text its size in CSS pixels.
  await person.tab.resize(720, 450);
  await person.settle();
  assert.ok((await box(person, ".row .label")).height >= 0.99 * before.height);
  await person.visit("play", "game");
  const blockers = await person.evaluate(() => [...document.querySelectorAll("*")].filter((it) => !/auto|manipulation/.test(getComputedStyle(it).touchAction)).length);
  assert.equal(blockers, 0);
  assert.doesNotMatch(await person.evaluate(() => String(document.querySelector("meta[name=viewport]")?.outerHTML)), /maximum-scale|user-scalable/);
});

scenario("a pinch on the board zooms, and a swipe scrolls a list", { size: SIZES.phone, hasTouch: true, only: ["chromium"] }, async (person) => {
  const screen = await person.page.context().newCDPSession(person.page);
  await screen.send("Emulation.setDeviceMetricsOverride", { width: 390, height: 844, deviceScaleFactor: 1, mobile: true });
  /** @type {(fingers: (step: number) => [number, number][]) => Promise<void>} */
  const slide = async (fingers) => {
    for (let step = 0; step <= 10; step++) {
      await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: fingers(step).map(([x, y], id) => ({ x, y, id })) });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await person.visit("puzzles", "puzzles");
  await person.settle();
  await slide((step) => [[200, 600 - 30 * step]]);
  await until("a scroll", () => person.evaluate(() => scrollY > 200 && document.body.dataset.screen === "puzzles"));
  await person.visit("play", "game");
  await person.settle();
  await slide((step) => [[170 - 12 * step, 300], [220 + 12 * step, 300]]);
  await until("a zoom", () => person.evaluate(() => Number(visualViewport?.scale) > 1.5));
  assert.deepEqual(await person.stones(), []);
});

scenario("on a phone, labels take taps and the help says how touch works", { size: SIZES.phone }, async (person) => {
  await person.visit("options", "options");
  const label = await box(person, "li:nth-child(2) label");
  await person.tab.click(label.x + 10, label.y + 10);
  await until("the setting", async () => JSON.parse((await person.stored())["settings.json"]).numbers);
  await person.visit("help", "help");
  await person.use("Previous page");
  await person.see(/Tap a point to try a stone/);
});

scenario("the board fills the shorter side of a small window, and a name has a text field", {}, async (person) => {
  await person.visit("play", "game");
  for (const size of /** @type {[number, number][]} */ ([[412, 450], [568, 260]])) {
    await person.tab.resize(...size);
    await person.settle();
    const [board, room] = [await box(person, "#board"), await person.evaluate(() => [document.documentElement.clientWidth, innerHeight])];
    assert.ok(board.width >= 0.98 * Math.min(...room) && board.top >= 0 && board.bottom <= room[1] + 1, JSON.stringify([board, room]));
  }
  await person.visit("players", "players");
  await person.use("New player");
  assert.equal(await person.evaluate(() => document.activeElement?.tagName), "INPUT");
  await person.press("< b > R h x Backspace Enter");
  await person.see(/<b>Rh\s+Playing/);
});

scenario("the log tells of a take-back, and of nothing on the title screen", {}, async (person) => {
  await startGameForTwo(person);
  await person.play("h8");
  await person.use("Take back");
  await person.hear(/^Took back H8\./);
  await person.visit("", "title");
  await person.reload("title");
  // The console's clock jumps past the time at which other front ends start their demo.
  await person.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 60_000;
  });
  await person.press("ArrowDown ArrowUp");
  await person.settle();
  assert.deepEqual([await person.evaluate(() => document.body.dataset.screen), await person.texts("[role=log] p")], ["title", []]);
});

scenario("Back goes up one screen, Forward returns, and the keys work after Tab in a timed game", {}, async (person) => {
  await person.visit("", "title");
  await person.use("Puzzles", "2.", "Pause");
  assert.equal(await person.address(), "puzzle/2");
  for (const screen of ["puzzle", "puzzles", "title"]) await person.back(screen);
  for (const screen of ["puzzles", "puzzle"]) await person.back(screen, 1);
  await person.use("Back", "Back");
  await person.reach("title");
  await until("the bare address", async () => (await person.address()) === "");
  await person.use("Play a friend");
  await person.pick("Clock", "1 min");
  await person.use("Start");
  await person.press("Tab ArrowUp Enter Tab Tab ArrowRight Space");
  await person.reachPosition("h9i9");
  await person.back("title");
  await person.see(/Continue\s+move 3/);
});

scenario("positions are pasted, typed into the address and copied", {}, async (person) => {
  const forms = ["h8i9i7", "H8, I9, I7", "1. h8 i9 2. i7", "h8i7/i9/w", "(;SZ[15];B[hh];W[ig];B[ii])", `${person.site.url}#renju:15:5:h8i9i7`];
  await person.visit("h8i9i7", "analysis");
  assert.equal(await person.address(), "freestyle:15:5:h8i9i7");
  await person.press("Control+c");
  await person.hear(/The moves are copied/);
  await person.visit("", "title");
  await person.press("Control+v");
  await person.reachPosition("h8i9i7");
  for (const text of forms) {
    await person.visit("a1", "analysis");
    await person.use("Open");
    await person.evaluate((value) => void Object.assign(document.querySelector("textarea") ?? {}, { value }), text);
    await person.use("Analyse");
    await until(text, async () => (await person.stones()).sort().join() === "h8,i7,i9");
  }
  await person.use("Share");
  assert.deepEqual(await person.evaluate(() => [...document.querySelectorAll("#sharing input")].map((it) => Reflect.get(it, "value"))), [forms[5], "h8i9i7"]);
  await person.visit("h8%2Fi9%2Fw", "analysis");
  await person.reachPosition("h8/i9/w");
});

scenario("a file is kept once, and its games can be told apart and searched", {}, async (person) => {
  const games = Array.from({ length: 40 }, (_, index) => `(;SZ[15]PB[Ann]PW[Bob]DT[2024-04-25];B[hh]${index === 33 ? ";W[aa]" : ""})`).join("");
  await person.visit("", "title");
  for (let times = 0; times < 2; times++) {
    await person.drop(["match.sgf", games]);
    await person.hear(/All 40 are in Your games/);
    await person.stored({ flushed: "" });
    await person.reload("analysis");
  }
  await person.visit("games", "games");
  assert.deepEqual(await person.texts(".row"), ["match.sgf 40 games"]);
  assert.equal(gomoku("show", (await person.download())[1]).games, 40);
  await person.use("match.sgf");
  assert.equal(new Set(await person.texts(".row")).size, 40);
  await person.use("Search");
  await person.press("3 4");
  assert.equal((await person.texts(".row")).length, 1);
  await person.use("Analyse");
  await person.use("Last move");
  await person.reachPosition("h8a15");
});

scenario("the analysis board shows its rule, and a download has what is on the screen", {}, async (person) => {
  await person.visit("renju:13:5:", "analysis");
  await person.see(/Renju 13x13/);
  await person.use("Menu", "Set up stones");
  await person.play("c3 d4");
  assert.deepEqual(gomoku("show", (await person.download())[1]).black.sort(), ["c3", "d4"]);
  await person.visit("review/freestyle:15:5:h8h9i8a1j8a2k8a3l8", "review");
  await until("the review", async () => (await person.texts(".move .Bad")).length > 0);
  await person.use("Previous mistake");
  const [reason] = await person.texts("#panel .Bad + .Plain");
  assert.ok((await person.download())[1].toLowerCase().includes(reason.toLowerCase()), reason);
});

scenario("a link survives a reload, both of two files open, and a download is named for its players", {}, async (person) => {
  await person.visit("renju:15:5:h8i9j10", "analysis");
  await person.use("Previous move");
  await person.reload("analysis");
  assert.deepEqual([await person.address(), await person.stones()], ["renju:15:5:h8i9j10@2", ["h8", "i9"]]);
  await person.drop(["a.sgf", "(;SZ[15]PB[Иван]PW[../Bob]DT[2024-04-25];B[hh])"], ["b.txt", "a1b2"]);
  await person.reach("games");
  assert.deepEqual(await person.texts(".row .label"), ["Иван v ../Bob", "b.txt"]);
  assert.equal((await person.download())[0], "Иван-v-Bob-2024-04-25.sgf");
  await person.use("Back", "Share");
  assert.equal((await box(person, "#download")).width, 0, "the title's decorative game is not on offer");
  await person.use("Close", "Play now");
  await person.play("h8");
  await person.use("Back");
  assert.match((await person.download())[0], /^You-v-Computer-\d{4}-\d\d-\d\d\.sgf$/);
});

scenario("a failed download gets an error and a retry", { expects: /404|module|MIME|preload/i }, async (person) => {
  for (const file of ["gomoku_bg.wasm", "board.js"]) {
    person.site.changes.set(file, null);
    await person.tab.goto(person.site.url);
    await person.see(/could not be loaded/);
    assert.deepEqual([await axe(person), await person.evaluate(measure)], [[], []]);
    person.site.changes.clear();
  }
  person.site.changes.set("gomoku_engine_bg.wasm", null);
  await person.use("Try again");
  await person.reach("title");
  await person.use("Play now");
  await person.play("h8");
  await person.hear(/engine could not be loaded/);
  person.site.changes.clear();
  await person.hear(/^White/);
});

scenario("the D-pad of a pad with no mapping works, on two axes or on one", {}, async (person) => {
  const layouts = [
    { rest: [0, 0, -1, 0, 0, -1, 0, 0], up: [0, 0, -1, 0, 0, -1, 0, -1], right: [0, 0, -1, 0, 0, -1, 1, 0] },
    { rest: [...Array(9).fill(0), 9 / 7], up: [...Array(9).fill(0), -1], right: [...Array(9).fill(0), -3 / 7] },
  ];
  await person.visit("freestyle:15:5:", "analysis");
  for (const { rest, up, right } of layouts) {
    await person.holdPad({ axes: rest, mapping: "" });
    for (const state of [{ axes: up }, { axes: right }, { button: 0 }]) await person.tapPad(state, { axes: rest, mapping: "" });
    await person.holdPad({ isPulled: true });
  }
  await person.reachPosition("i9j10");
});

scenario("messages name only what a page has", {}, async (person) => {
  await person.visit("games", "games");
  const files = {
    "binary.sgf": [0, 1, 2, 255, 254, 0, 0, 200],
    "garbled.sgf": [...Buffer.from("(;SZ[15]C["), 0xce, 0xe5, 0xd7, ...Buffer.from("];B[hh])")],
    "lost.sgf": [...Buffer.from("(;SZ[15]C[note;B[hh];W[ii])")],
    "unknown-rule.sgf": [...Buffer.from("(;SZ[15]RU[pente];B[hh])")],
  };
  const said = [await person.evaluate(() => document.body.innerText)];
  for (const file of Object.entries(files)) {
    await person.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, file);
    said.push(await person.hear(new RegExp(file[0])));
  }
  assert.doesNotMatch(said.join("\n"), /--[a-z]|folder/);
});

scenario("names and comments stay text, and the policy refuses a script that is not the site's", { expects: /Content.Security.Policy/i }, async (person) => {
  const markup = "<img src=x onerror=alert(1)>";
  await person.visit("", "title");
  await person.drop([`${markup}.sgf`, `(;SZ[15]PB[${markup}]PW[b];B[hh]C[${markup}])`]);
  await person.see(/<img src=x/);
  await person.visit("games", "games");
  await person.see(/<img src=x onerror=alert\(1\)> v b/);
  const hasRun = await person.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { textContent: "window.hasRun = true" }));
    return "hasRun" in window || document.querySelector("img[src=x]") !== null;
  });
  assert.equal(hasRun, false);
});
