// A mouse that moves, more than one finger, and a clock through reloads.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, picture, pixel, place, press, reach, start, stones } from "./harness.js";

const site = await start();
after(site.stop);

/** Longer than a double click takes. */
const REST_MS = 600;

/** Moves the mouse to a pixel of the picture in small steps. @type {(page: Page, x: number, y: number) => Promise<void>} */
async function go(page, x, y) {
  await page.mouse.move(...(await place(page, x, y)), { steps: 30 });
  await page.waitForTimeout(REST_MS);
}

/** @type {(page: Page) => Promise<void>} */
async function startGameForTwo(page) {
  await page.goto(site.url);
  await reach(page, "title");
  await press(page, "ArrowDown Enter Enter");
  await reach(page, "game");
}

test("a list stays still under the mouse, and a double click opens one screen", () =>
  site.as({}, async (page) => {
    await page.goto(site.url);
    await reach(page, "title");
    await go(page, 100, 119);
    await go(page, 100, 311);
    await picture(page, "desktop-hover");
    await page.mouse.dblclick(...(await place(page, 100, 311)));
    await reach(page, "analysis");
    assert.deepEqual(await stones(page), []);
  }));

test("a link holds no line that the mouse crossed on its way", () =>
  site.as({}, async (page) => {
    await page.goto(`${site.url}#freestyle:15:5:h8i9`);
    await reach(page, "analysis");
    await go(page, 100, 400);
    await go(page, 100, 20);
    await page.click("#share");
    assert.match(await page.inputValue("#link"), /:h8i9$/);
  }));

test("R on a Russian keyboard plays a stone again", () =>
  site.as({}, async (page) => {
    await startGameForTwo(page);
    await press(page, "Enter Backspace");
    await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "к", code: "KeyR" })));
    assert.deepEqual(await stones(page), ["h8"]);
  }));

test("neither a double tap on Resume nor a second finger plays a stone", () =>
  site.as(PHONE, async (page) => {
    await startGameForTwo(page);
    await page.tap('[name="start"]');
    await reach(page, "pause");
    const resume = await place(page, 100, 247);
    for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(...resume);
    await reach(page, "game");
    await page.waitForTimeout(REST_MS);

    const [[x, y], [restX, restY]] = [await place(page, ...pixel("h8")), await place(page, ...pixel("c3"))];
    const [resting, tapping] = [{ x: restX, y: restY, id: 0 }, { x, y, id: 1 }];
    const screen = await page.context().newCDPSession(page);
    await page.touchscreen.tap(x, y);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [resting] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [resting, tapping] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.deepEqual(await stones(page), []);
    await page.touchscreen.tap(x, y);
    assert.deepEqual(await stones(page), ["h8"]);
  }));

test("a timed game comes back paused, and a second tab is charged the turn so far", () =>
  site.as({}, async (page) => {
    await page.goto(site.url);
    await reach(page, "title");
    await press(page, `ArrowDown Enter ${"ArrowUp ".repeat(4)} ArrowRight r Enter`);
    await page.waitForSelector('body[data-position="h8"]');
    await page.reload();
    await reach(page, "pause");
    await press(page, "Enter");
    await page.waitForTimeout(2000);
    const second = await page.context().newPage();
    await second.goto(site.url);
    await reach(second, "pause");
    const game = await second.evaluate(async () => {
      /** @type {typeof import("../site/storage.js")} */
      const storage = await import(new URL("storage.js", location.href).href);
      return new TextDecoder().decode(storage.read("games/0001.json"));
    });
    assert.ok(JSON.parse(game).used_ms[1] >= 2000, game);
  }));
