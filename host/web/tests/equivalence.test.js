// The page against the native program, and the Verilog against the model.

/** @import { Person } from "./harness.js" */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { gomoku, scenario, until } from "./harness.js";
import { SITE } from "./server.js";

scenario("the page's signatures are the native program's", {}, async (person) => {
  await person.tab.goto(`${person.site.url}bench.html`);
  const signature = async (/** @type {string} */ id) => (await until(id, async () => (await person.texts(`#${id}`))[0])).split(" ")[1];
  assert.equal(await signature("large"), gomoku("bench").signature);
  assert.equal(await signature("unit"), gomoku("bench", "--accel", "model").signature);
  assert.equal(await signature("software"), gomoku("bench", "--handoff", "0").signature);
});

/** @type {(person: Person) => Promise<string>} */
const frame = (person) => until("a picture", () => person.evaluate(() => document.querySelector("[aria-busy=false] canvas") && String(document.querySelector("canvas")?.toDataURL())));

scenario("one click shows the same game as the VGA picture, which can be played on", { expects: /willReadFrequently/ }, async (person) => {
  await person.visit("", "title");
  await person.use("Play a friend", "Start");
  await person.play("h8");
  await person.use("VGA picture");
  await frame(person);
  /** Where a point of a 15 x 15 game is in the picture. @type {(column: number, row: number) => [number, number]} */
  const pixel = (column, row) => [234 + 27 * column, 404 - 27 * row];
  const green = (/** @type {[number, number]} */ at) => person.evaluate(([x, y]) => Number(document.querySelector("canvas")?.getContext("2d")?.getImageData(x + 5, y + 5, 1, 1).data[1]), at);
  assert.ok((await green(pixel(7, 7))) < 60 && (await green(pixel(2, 2))) < 170);
  const { x, y, width } = await person.evaluate(() => document.querySelector("canvas")?.getBoundingClientRect().toJSON());
  await person.tab.click(x + (pixel(2, 2)[0] * width) / 640, y + (pixel(2, 2)[1] * width) / 640);
  await person.reachPosition("h8c3");
  await until("the white stone", async () => (await green(pixel(2, 2))) > 170);
});

const skip = !existsSync(join(SITE, "video.wasm")) && "the site was built without Emscripten";
scenario("frames from the Verilog's pins equal the model's", { skip }, async (person) => {
  await person.visit("", "title");
  await person.use("VGA picture");
  const frames = new Set();
  for (const [address, screen] of [["help", "help"], ["options", "options"], ["puzzle/3", "puzzle"], ["lesson/2", "lesson"]]) {
    await person.visit(address, screen);
    const pins = await frame(person);
    await person.see(/clock cycles/);
    await person.evaluate(() => document.querySelector("canvas")?.getContext("2d")?.reset());
    await person.use("From the Verilog");
    await person.see(/Drawn by the model/);
    assert.ok(pins === (await frame(person)), `at ${screen}`);
    await person.use("From the Verilog");
    await person.see(/clock cycles/);
    frames.add(pins);
  }
  assert.equal(frames.size, 4);
});
