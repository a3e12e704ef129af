// The page against the native program, and the Verilog against the model.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { SITE, drawn, gomoku, picture, press, reach, start } from "./harness.js";

const site = await start();
after(site.stop);

test("the page's signatures are the native program's", () =>
  site.as({}, async (page) => {
    await page.goto(`${site.url}bench.html`);
    const signature = async (/** @type {string} */ id) => (await page.innerText(`#${id}:not(:empty)`)).split(/\s/)[1];
    assert.equal(await signature("large"), gomoku("bench").signature);
    assert.equal(await signature("unit"), gomoku("bench", "--accel", "model").signature);
    assert.equal(await signature("software"), gomoku("bench", "--handoff", "0").signature);
  }));

/** @type {(page: Page) => Promise<string>} */
const frame = (page) => page.locator("#main canvas").evaluate((/** @type {HTMLCanvasElement} */ it) => it.toDataURL());

const skip = !existsSync(join(SITE, "video.wasm")) && "the site was built without Emscripten";
test("frames from the Verilog's pins equal the model's", { skip }, () =>
  site.as({}, async (page) => {
    // The clocks on the screen must not move between the two.
    await page.clock.setFixedTime(0);
    await page.addInitScript(() => Object.assign(performance, { now: () => 0 }));
    await page.goto(site.url);
    await reach(page, "title");
    const frames = new Set();
    for (const keys of ["", "ArrowDown Enter", "Enter Enter ArrowUp Enter ArrowLeft", "Escape"]) {
      await press(page, keys);
      await drawn(page);
      const model = await frame(page);
      await page.locator("#main canvas").evaluate((/** @type {HTMLCanvasElement} */ it) => it.getContext("2d")?.reset());
      await page.click("#verilog");
      await page.getByText("clock cycles").waitFor();
      assert.ok(model === (await frame(page)), `after ${keys}`);
      await picture(page, "desktop-verilog");
      await page.click("#verilog");
      frames.add(model);
    }
    assert.equal(frames.size, 4);
  }),
);
