// Whole games by keys, by touch and by a pad.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, coordinates, drawn, awaitAnnouncement, lose, picture, pixel, place, press, reach, start, stones } from "./harness.js";

const site = await start();
after(site.stop);

/** The directions that take the cursor to a point from anywhere. @type {(point: string) => string} */
function wayTo(point) {
  const [column, row] = coordinates(point);
  return "ArrowLeft ArrowDown ".repeat(14) + "ArrowRight ".repeat(column) + "ArrowUp ".repeat(row);
}

test("keys play a whole game against the computer, which is then in the list", () =>
  site.as({}, async (page) => {
    await page.goto(site.url);
    await reach(page, "title");
    await picture(page, "desktop-title");
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when = 0) {
        if (this.buffer?.getChannelData(0).some((sample) => sample > 0.1)) document.body.dataset.heard = this.context.state;
        start.call(this, when);
      };
    });
    await press(page, "Enter Enter");
    await lose(page, (point) => press(page, `${wayTo(point)} Enter`));
    const game = await stones(page);
    await awaitAnnouncement(page, "White wins.");
    await reach(page, "winner");
    await picture(page, "desktop-winner");
    assert.equal(await page.getAttribute("body", "data-heard"), "running");

    await page.reload();
    await reach(page, "title");
    await press(page, `${"ArrowDown ".repeat(5)} Enter`);
    await reach(page, "games");
    assert.deepEqual(await stones(page), game);
  }));

test("a finger plays a whole game on a phone, and needs two touches for a stone", () =>
  site.as(PHONE, async (page) => {
    /** @type {(x: number, y: number) => Promise<void>} */
    const touch = async (x, y) => page.touchscreen.tap(...(await place(page, x, y)));
    await page.goto(site.url);
    await reach(page, "title");
    await picture(page, "phone-title");
    await touch(100, 119);
    await reach(page, "setup");
    await page.tap('[name="a"]');
    await touch(...pixel("a15"));
    assert.deepEqual(await stones(page), []);
    await page.tap('[name="start"]');
    await reach(page, "pause");
    await picture(page, "phone-pause");
    await page.tap('[name="b"]');
    await lose(page, async (point) => {
      await touch(...pixel(point));
      await picture(page, "phone-game");
      await touch(...pixel(point));
    });
    await reach(page, "winner");
    await page.setViewportSize({ width: 750, height: 340 });
    await picture(page, "phone-sideways");
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  }));

test("a pad plays, is rumbled in two ways, and pauses the game when it is pulled", () =>
  site.as({}, async (page) => {
    /** @type {GamepadEffectParameters[]} */
    const shakes = [];
    await page.exposeFunction("playEffect", (/** @type {string} */ _, /** @type {{}} */ shake) => shakes.push(shake));
    await page.goto(site.url);
    await reach(page, "title");
    /** @type {(button: number, axes?: number[], index?: number) => Promise<unknown>} */
    const hold = (button, axes = [0, 0], index = 0) =>
      page
        .evaluate(
          ({ button, axes, index }) => {
            const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === button }));
            const pad = { index, axes, buttons, vibrationActuator: { playEffect: Reflect.get(window, "playEffect") } };
            Object.assign(navigator, { getGamepads: () => [index < 0 ? null : pad] });
            dispatchEvent(new Event("gamepadconnected"));
          },
          { button, axes, index },
        )
        .then(() => drawn(page));
    const [NONE, A, UP] = [-1, 0, 12];
    /** @type {(button: number, axes?: number[]) => Promise<unknown>} */
    const tap = (button, axes) => hold(button, axes).then(() => hold(NONE));

    await hold(NONE);
    await awaitAnnouncement(page, "Pad 1 is connected.");
    for (const button of [A, A, UP]) await tap(button);
    await tap(NONE, [1, 0]);
    await tap(A);
    assert.equal((await stones(page))[0], "i9");
    await awaitAnnouncement(page, /^White/);
    await hold(NONE, [0, 0], -1);
    await reach(page, "pause");
    await hold(NONE);
    await tap(A);
    await lose(page, async (point) => {
      await page.mouse.move(...(await place(page, ...pixel(point))));
      await tap(A);
    });
    await reach(page, "winner");
    assert.deepEqual([...new Set(shakes.map((shake) => shake.duration))], [140, 700]);
    assert.ok(shakes.every((shake) => Number(shake.strongMagnitude) > 0.1 && Number(shake.weakMagnitude) > 0.1));
  }));

test("an endless analysis gives way to the next task", () =>
  site.as({}, async (page) => {
    await page.goto(`${site.url}#freestyle:15:5:h8i9j8`);
    await reach(page, "analysis");
    await page.waitForTimeout(500);
    await press(page, "Escape ArrowUp Enter");
    await reach(page, "title");
    await press(page, "Enter Enter Enter");
    await awaitAnnouncement(page, /^White/);
  }));
