// Prints the site's figures. It needs an idle machine, and a release build as GOMOKU.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { SIZES, gomoku, scenario, until } from "./harness.js";

/** @import { Person } from "./harness.js" */

const ROUNDS = 5;
const PHONE = { size: SIZES.phone, hasTouch: true };
/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
/** @type {(values: number[]) => string} */
const summary = (values) => `median ${quantile(values, 0.5).toFixed(0)} ms, worst ${quantile(values, 1).toFixed(0)} ms of ${values.length}`;

/** Gives the page's thread a quarter of the machine's speed. @param {Person} person */
async function slowDown({ page }) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return tools;
}

/** @type {number[]} */
const loads = [];
for (let round = 1; round <= ROUNDS; round++) {
  scenario(`a first visit, ${round} of ${ROUNDS}`, PHONE, async (person) => {
    const tools = await slowDown(person);
    await tools.send("Network.enable");
    await tools.send("Network.emulateNetworkConditions", { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: -1 });
    await person.page.goto(`${person.site.url}#play`, { waitUntil: "commit" });
    // Asking sooner would take the page's time.
    await sleep(3000);
    const painted = await until("the first picture", () => person.evaluate(() => performance.getEntriesByName("first picture")[0]?.startTime));
    await person.play("h8");
    await person.use("Place");
    await person.hear(/^White/);
    loads.push(painted);
    if (round < ROUNDS) return;
    const early = await person.evaluate((time) => /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource")).filter((it) => it.startTime < time).map((it) => it.encodedBodySize), painted);
    console.log(`before the first picture: ${early.reduce((sum, bytes) => sum + bytes)} bytes with gzip`);
    console.log(`a playable board at 10 Mbit/s, 40 ms and a quarter of the speed: ${summary(loads)}`);
  });
}

for (const isSlow of [false, true]) {
  scenario(`taps at ${isSlow ? "a quarter of the" : "full"} speed`, PHONE, async (person) => {
    // The analysis board keeps the strongest level thinking.
    await person.visit("freestyle:15:5:h8i9", "analysis");
    await person.see(/Depth/);
    if (isSlow) await slowDown(person);
    await person.evaluate(() => {
      const times = (Reflect.set(window, "times", []), Reflect.get(window, "times"));
      addEventListener("click", ({ timeStamp }) => requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))), { capture: true });
    });
    const points = [..."bdfjln"].flatMap((column) => [2, 4, 6, 12, 14].map((row) => column + row));
    for (const point of points) {
      const place = await person.find(`${point.toUpperCase()},`);
      for (let taps = 0; taps < 2; taps++) await person.tab.tap(...place).then(() => sleep(300));
    }
    assert.equal((await person.stones()).length, 2 + points.length);
    /** @type {number[]} */
    const times = await person.evaluate(() => Reflect.get(window, "times"));
    console.log(`from the tap that plays to its frame, while the engine thinks: ${summary(times.filter((_, index) => index % 2))}`);
  });
}

scenario("the search", {}, async (person) => {
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    await person.tab.goto(`${person.site.url}bench.html`);
    const [, rate] = await until("the last bench", async () => (await person.texts("#unit"))[0] && (await person.texts("#large"))[0].match(/(\d+) a second/));
    const { nodes, seconds } = gomoku("bench");
    ratios.push(Number(rate) / (nodes / seconds));
  }
  console.log(`the search's speed, as a share of the native program's: median ${quantile(ratios, 0.5).toFixed(2)}`);
});
