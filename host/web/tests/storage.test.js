// Saves, tabs, play offline and updates.

/** @import { Person } from "./harness.js" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { axe, measure } from "./audit.js";
import { gomoku, scenario, until } from "./harness.js";
import { SITE } from "./server.js";

const PLAYWRIGHT = ["chromium", "firefox"];

/** Starts a game for two, and clicks these points. @type {(person: Person, points: string) => Promise<void>} */
async function play(person, points) {
  await person.reach("title");
  await person.use("Play a friend", "Start");
  await person.play(points);
}

/** @type {(person: Person) => Promise<unknown>} */
const awaitOffline = (person) => until("the service worker", () => person.evaluate(() => navigator.serviceWorker.controller !== null));

scenario("a reload resumes the game, and so does a second tab, which stops the first", { only: PLAYWRIGHT }, async (person) => {
  await person.visit("", "title");
  await play(person, "h8 a15 o1");
  await person.reload("game");
  const second = await person.secondTab();
  await second.visit(await person.address(), "game");
  await second.play("b2");
  await person.see(/moved to another tab/);
  await person.page.bringToFront();
  assert.deepEqual([await axe(person), await person.evaluate(measure)], [[], []]);
  await person.use("Play here");
  await person.reachPosition("h8a15o1b2");
});

scenario("of two tabs that load at once, only one plays", { only: PLAYWRIGHT }, async (person) => {
  const tabs = [person, await person.secondTab()];
  await Promise.all(tabs.map(({ page }) => page.goto(person.site.url, { waitUntil: "commit" })));
  const moved = () => Promise.all(tabs.map((tab) => tab.evaluate(() => document.querySelector("#moved[open]") !== null)));
  await until("one to give way", async () => (await moved()).includes(true));
  const playing = tabs[(await moved()).indexOf(false)];
  await playing.page.bringToFront();
  await play(playing, "h8");
  await until("one lock", () => playing.evaluate(async () => (await navigator.locks.query()).held?.length === 1));
  assert.deepEqual((await moved()).sort(), [false, true]);
});

scenario("a timed game comes back paused, and a second tab is charged the turn so far", { only: PLAYWRIGHT }, async (person) => {
  await person.visit("", "title");
  await person.use("Play a friend");
  await person.pick("Clock", "1 min");
  await person.use("Start");
  await person.play("h8");
  await person.reload("pause");
  await person.use("Resume");
  await until("two seconds", async () => (await person.texts(".clock"))[1] <= "0:58");
  const second = await person.secondTab();
  await second.visit(await person.address(), "pause");
  assert.ok(JSON.parse((await second.stored())["games/0001.json"]).used_ms[1] >= 2000);
});

scenario("an analysis comes back after a reload with its variations", {}, async (person) => {
  await person.visit("freestyle:15:5:h8i9", "analysis");
  await person.use("Previous move");
  await person.play("a1");
  await person.stored({ flushed: "" });
  await person.reload("analysis");
  await person.reachPosition("h8a1");
  assert.match((await person.download())[1], /\(;W\[ig\]\)\s*\(;W\[ao\]\)/);
});

scenario("when the site's data is cleared it says so, plays on and saves again", { only: ["chromium"] }, async (person) => {
  await person.visit("", "title");
  await play(person, "h8");
  const tools = await person.page.context().newCDPSession(person.page);
  await tools.send("Storage.clearDataForOrigin", { origin: new URL(person.site.url).origin, storageTypes: "indexeddb" });
  await person.hear(/closed or cleared its storage/);
  await person.play("a15");
  await person.stored({ flushed: "" });
  await person.reload("game");
  await person.reachPosition("h8a15");
});

// Each file is the whole of the IndexedDB that an earlier site wrote, as the same steps were played on it.
for (const format of ["format-2", "format-3"]) {
  scenario(`all that a site stored in ${format} is there`, {}, async (person) => {
    await person.visit("", "title");
    await person.stored(JSON.parse(readFileSync(new URL(`stores/${format}.json`, import.meta.url), "utf8")));
    await person.reload("title");
    await person.see(/Puzzles\s+1\/\d+\s+Players\s+Mia/);
    await person.use("Continue");
    await person.reachPosition("h8i8j8");
    await person.visit("games", "games");
    const positions = [];
    for (let rows = (await person.texts(".row")).length; rows > 0; rows--) {
      positions.push((await person.stones()).join(""));
      await person.press("ArrowDown");
    }
    assert.deepEqual(positions.sort(), ["h8h7", "h8h9h10", "h8h9i8i9j8j9k8k9l8", "h8i8j8"]);
  });
}

scenario("a damaged save is set aside, and a newer one is never written", {}, async (person) => {
  const newer = '{"version": 99}';
  await person.visit("", "title");
  await person.stored({ "game.json": newer, "settings.json": "{" });
  await person.reload("title");
  await person.hear(/settings.json is damaged/);
  await play(person, "h8");
  const texts = await person.stored();
  assert.deepEqual([await person.stones(), texts["game.json"], texts["settings.damaged-1"]], [["h8"], newer, "{"]);
});

scenario("a file is chosen, and downloads as the program reads it", { only: ["chromium"] }, async (person) => {
  await person.visit("", "title");
  const [chooser] = await Promise.all([person.page.waitForEvent("filechooser"), person.use("Open", "Choose")]);
  await chooser.setFiles({ name: "two.SGF", mimeType: "text/plain", buffer: Buffer.from("\ufeff(;GM[4]SZ[13]PB[Иван];B[gg];W[hf])\r\n(;GM[4]SZ[15];B[aa])") });
  await person.hear(/All 2 are in Your games/);
  await person.play("h9");
  const [download] = await Promise.all([person.page.waitForEvent("download"), person.use("Share", "Download")]);
  const { players, black, white } = gomoku("show", await download.path());
  assert.deepEqual([players[0], black.sort(), white], ["Иван", ["g7", "h9"], ["h8"]]);
});

scenario("a trained opponent is kept", {}, async (person) => {
  await person.visit("train", "train");
  await person.use("Train");
  await until("a generation", async () => JSON.parse((await person.stored())["trainee/freestyle-15-5/run.json"]).curve.length > 1);
  await person.stored({ flushed: "" });
  await person.reload("train");
  await person.see(/Scores \d+% after \d+ games/);
});

scenario("the engine and its network wait for the first picture, and then all plays with the server gone", { only: PLAYWRIGHT }, async (person) => {
  await person.visit("h8i9j8i8i7", "analysis");
  await person.see(/Depth/);
  const [painted, engine] = await person.evaluate(() => ["first picture", new URL("gomoku_engine_bg.wasm", location.href).href].map((it) => performance.getEntriesByName(it)[0].startTime));
  const sent = [...person.site.sent.keys()];
  assert.ok(painted <= engine && sent.indexOf("gomoku_engine_bg.wasm") < sent.indexOf("freestyle.weights"));
  await awaitOffline(person);
  await person.reload("analysis");
  await person.see(/Depth/);
  assert.deepEqual([...person.site.sent.keys()].filter((name) => /\.weights|gomoku_picture|video/.test(name)), ["freestyle.weights"]);
  person.site.stop();
  await person.reload("analysis");
  assert.ok(await person.evaluate(async () => (await fetch("freestyle.weights")).ok));
  await person.use("Back", "Play now");
  await person.play("h8");
  await person.hear(/^White/);
});

scenario("a new version is offered, and takes over with the game as it was", { only: PLAYWRIGHT }, async (person) => {
  await person.visit("", "title");
  await awaitOffline(person);
  await play(person, "h8 i9");
  /** @type {(name: string, old: RegExp, text: string) => void} */
  const change = (name, old, text) => void person.site.changes.set(name, readFileSync(join(SITE, name), "utf8").replace(old, text));
  change("contents.js", /version: "/, 'version: "next');
  change("index.html", /<html/, "<html data-next");
  await person.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await person.use("Update");
  await until("the new version", () => person.evaluate(() => "next" in document.documentElement.dataset));
  await person.reach("game");
  await person.reachPosition("h8i9");
});

scenario("the browser would install it", { only: ["chromium"] }, async (person) => {
  await person.visit("", "title");
  const tools = await person.page.context().newCDPSession(person.page);
  const { errors, data = "{}" } = await tools.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  // A test's profile is a private one.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
});
