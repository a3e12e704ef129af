// Saves, files, links and play offline.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gomoku, awaitAnnouncement, picture, pixel, place, press, reach, start, stones } from "./harness.js";

const site = await start();
after(site.stop);

/** Starts a game for two, and clicks these points. @type {(page: Page, points: string[]) => Promise<void>} */
async function play(page, points) {
  await reach(page, "title");
  await press(page, "ArrowDown Enter Enter");
  for (const point of points) await page.mouse.click(...(await place(page, ...pixel(point))));
}

/** @type {(page: Page, name: string, text: string) => Promise<void>} */
async function open(page, name, text) {
  const chooser = page.waitForEvent("filechooser");
  await page.click("#open");
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/**
 * Stores `changes` behind the console's back, and gives all that is stored.
 * @type {(page: Page, changes?: Record<string, string>) => Promise<Record<string, string>>}
 */
const stored = (page, changes = {}) =>
  page.evaluate(async (changes) => {
    /** @type {typeof import("../site/storage.js")} */
    const storage = await import(new URL("storage.js", location.href).href);
    for (const [name, text] of Object.entries(changes)) await storage.put(name, new TextEncoder().encode(text));
    return Object.fromEntries(storage.names().map((name) => [name, new TextDecoder().decode(storage.read(name))]));
  }, changes);

test("a reload resumes the game, and so does a second tab, which stops the first", () =>
  site.as({}, async (page) => {
    await page.goto(site.url);
    await play(page, ["h8", "a15", "o1"]);
    await page.reload();
    await page.waitForSelector('body[data-position="h8a15o1"]');
    const second = await page.context().newPage();
    await second.goto(site.url);
    await second.waitForSelector('body[data-position="h8a15o1"]');
    await page.getByText("moved to another tab").waitFor();
  }));

test("of two tabs that load at once, only one plays", () =>
  site.as({}, async (page) => {
    const tabs = [page, await page.context().newPage()];
    await Promise.all(tabs.map((tab) => tab.goto(site.url, { waitUntil: "commit" })));
    const moved = await Promise.any(tabs.map((tab) => tab.getByText("moved to another tab").waitFor().then(() => tab)));
    const playing = tabs[1 - tabs.indexOf(moved)];
    await play(playing, ["h8"]);
    await playing.waitForFunction(async () => (await navigator.locks.query()).held?.length === 1);
    assert.equal(await playing.locator("#moved").isVisible(), false);
  }));

test("an analysis comes back after a reload, and is kept when a link opens in a second tab", () =>
  site.as({}, async (page) => {
    await page.goto(`${site.url}#freestyle:15:5:h8`);
    await reach(page, "analysis");
    await press(page, "ArrowUp Enter");
    await page.reload();
    await page.waitForSelector('body[data-screen="analysis"][data-position="h8h9"]');
    await press(page, "ArrowUp Enter");
    const second = await page.context().newPage();
    await second.goto(`${site.url}#freestyle:15:5:a1`);
    await second.waitForSelector('body[data-position="a1"]');
    assert.match((await stored(second))["games/analysis-1.sgf"], /;B\[hh\];W\[hg\];B\[hf\]/);
  }));

test("when the site's data is cleared it says so, plays on and saves again", () =>
  site.as({}, async (page) => {
    await page.goto(site.url);
    await play(page, ["h8"]);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Storage.clearDataForOrigin", { origin: new URL(site.url).origin, storageTypes: "indexeddb" });
    await awaitAnnouncement(page, "closed or cleared its storage");
    await page.mouse.click(...(await place(page, ...pixel("a15"))));
    await stored(page, { flushed: "" });
    await page.reload();
    await page.waitForSelector('body[data-position="h8a15"]');
  }));

test("what version 2 stored opens with its game", () =>
  site.as({}, async (page) => {
    const folder = new URL("../../../tests/files/format-2/home/", import.meta.url);
    const names = ["game.json", "players.json", "puzzles.json", "settings.json", "games/0001.json"];
    const values = names.map((name) => [name.replace("/", "/00"), readFileSync(new URL(name, folder), "utf8")]);
    await page.goto(site.url);
    await reach(page, "title");
    await stored(page, Object.fromEntries(values));
    await page.reload();
    await page.waitForSelector('body[data-position="h8i9g8g10"]');
    while ("game.json" in (await stored(page))) await page.waitForTimeout(50);
    const texts = await stored(page);
    assert.ok(texts["games/0002.json"].includes("h8i9g8g10") && texts["games/000001.json"] === values[4][1]);
  }));

test("a damaged save is set aside, and a newer one is never written", () =>
  site.as({}, async (page) => {
    const newer = '{"version": 99}';
    await page.goto(site.url);
    await reach(page, "title");
    await stored(page, { "game.json": newer, "settings.json": "{" });
    await page.reload();
    await awaitAnnouncement(page, "settings.json is damaged");
    await play(page, ["h8"]);
    assert.deepEqual(await stones(page), ["h8"]);
    const texts = await stored(page);
    assert.deepEqual([texts["game.json"], texts["settings.damaged-1"]], [newer, "{"]);
  }));

test("a file opens, downloads as the program reads it, and a bad one is named as text", () =>
  site.as({}, async (page) => {
    await page.goto(site.url);
    await reach(page, "title");
    await open(page, "<b>x.sgf", "(;GM[4]SZ[15];B[hh");
    await awaitAnnouncement(page, /<b>x\.sgf/);
    await open(page, "two.SGF", "\ufeff(;GM[4]SZ[13]PB[Иван];B[gg];W[hf])\r\n(;GM[4]SZ[15];B[aa])");
    await awaitAnnouncement(page, "all 2 are in Your games");
    await press(page, "ArrowUp Enter");
    assert.deepEqual(await stones(page), ["g7", "h8", "h9"]);
    await picture(page, "desktop-analysis");

    const download = page.waitForEvent("download");
    await page.click("#download");
    const { players, black, white } = gomoku("show", await (await download).path());
    assert.deepEqual([players[0], black.sort(), white], ["Иван", ["g7", "h9"], ["h8"]]);
  }));

test("a link carries the position and its rules to somebody else", async () => {
  let link = "";
  await site.as({}, async (page) => {
    await page.goto(`${site.url}#freestyle:99:5:h8`);
    await awaitAnnouncement(page, "The link is no position");
    await open(page, "set-up.sgf", "(;GM[4]SZ[13]RU[renju]AB[gg][gh]AW[aa]PL[W];W[hf])");
    await reach(page, "analysis");
    await page.click("#share");
    link = await page.inputValue("#link");
    await picture(page, "desktop-link");
  });
  assert.match(link, /#renju:13:5:/);
  await site.as({}, async (page) => {
    await page.goto(link);
    await reach(page, "analysis");
    assert.deepEqual((await stones(page)).sort(), ["a13", "g6", "g7", "h8"]);
  });
});

test("a trained opponent is kept", () =>
  site.as({}, async (page) => {
    await page.goto(site.url);
    await reach(page, "title");
    await press(page, "ArrowUp ArrowUp ArrowUp Enter");
    await reach(page, "train");
    await press(page, "Enter");
    /** @type {() => Promise<number>} */
    const generations = async () => JSON.parse((await stored(page))["trainee/freestyle-15-5/run.json"] ?? "{}").curve?.length;
    while (!((await generations()) > 1)) await page.waitForTimeout(200);
    await picture(page, "desktop-train");
    await page.reload();
    await reach(page, "title");
    assert.ok((await generations()) > 1);
  }));

test("the first load is under 3 MB, and then the computer plays with the server gone", async (context) => {
  const own = await start();
  context.after(own.stop);
  await own.as({}, async (page) => {
    await page.goto(own.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const bytes = [...own.sent.values()].reduce((sum, body) => sum + body.length, 0);
    assert.ok(own.sent.has("gomoku_bg.wasm") && bytes < 3e6, `${bytes} bytes`);
    own.unplug();
    await page.reload();
    await reach(page, "title");
    await press(page, "Enter Enter Enter");
    await awaitAnnouncement(page, /^White/);
  });
});

test("a large network that was fetched once is there with the server gone", async (context) => {
  const own = await start();
  context.after(own.stop);
  await own.as({}, async (page) => {
    await page.goto(own.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    assert.ok(!own.sent.has("freestyle.weights"));
    const signature = async () => {
      await page.goto(`${own.url}bench.html`);
      return (await page.innerText("#large:not(:empty)")).split(/\s/)[1];
    };
    const online = await signature();
    assert.ok(own.sent.has("freestyle.weights") && !own.sent.has("renju.weights"));
    own.unplug();
    assert.equal(await signature(), online);
  });
});
