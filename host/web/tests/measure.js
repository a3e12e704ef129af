// Prints the site's figures. It needs an idle machine, and a release build as GOMOKU.

import { gomoku, press, reach, start } from "./harness.js";

const ROUNDS = 5;
/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const site = await start();

await site.as({}, async (page) => {
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  console.log(`first load: ${[...site.sent.values()].reduce((sum, body) => sum + body.length, 0)} bytes with gzip`);
});

for (const megabits of [100, 20, 10]) {
  /** @type {number[]} */
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await site.as({}, async (page) => {
      const line = { offline: false, latency: 40, downloadThroughput: (megabits * 1e6) / 8, uploadThroughput: -1 };
      const tools = await page.context().newCDPSession(page);
      await tools.send("Network.enable");
      await tools.send("Network.emulateNetworkConditions", line);
      await page.goto(site.url, { waitUntil: "commit" });
      const shown = await page.waitForFunction(() => document.body?.dataset.screen && performance.now());
      times.push(Number(await shown.jsonValue()));
    });
  }
  console.log(`first picture at ${megabits} Mbit/s and 40 ms: median ${quantile(times, 0.5).toFixed(0)} ms`);
}

/** @type {number[]} */
const ratios = [];
for (let round = 0; round < ROUNDS; round++) {
  await site.as({}, async (page) => {
    await page.goto(`${site.url}bench.html`);
    const rate = Number((await page.innerText("#software:not(:empty)")).match(/(\d+) a second/)?.[1]);
    const { nodes, seconds } = gomoku("bench", "--handoff", "0");
    console.log(`nodes a second: ${rate} in the page, ${(nodes / seconds).toFixed(0)} native`);
    ratios.push(rate / (nodes / seconds));
  });
}
console.log(`median ratio: ${quantile(ratios, 0.5).toFixed(2)}`);

await site.as({}, async (page) => {
  // The analysis board keeps the strongest level thinking.
  await page.goto(`${site.url}#freestyle:15:5:h8i9j8i8i7g9`);
  await reach(page, "analysis");
  /** @type {number[]} */
  const times = [];
  await page.exposeFunction("note", (/** @type {number} */ time) => times.push(time));
  await page.evaluate(() =>
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => Reflect.get(window, "note")(performance.now() - timeStamp))),
    ),
  );
  for (let round = 0; round < 100; round++) {
    await press(page, round % 2 ? "ArrowLeft" : "ArrowRight");
    await page.waitForTimeout(50);
  }
  const [median, worst] = [0.5, 1].map((share) => quantile(times, share).toFixed(0));
  console.log(`key to picture while master thinks: median ${median} ms, worst ${worst} ms`);
  if (await page.isVisible("#verilog")) {
    await press(page, "Escape ArrowUp Enter");
    await page.click("#verilog");
    await page.getByText("clock cycles").waitFor();
    const [before, begun] = [await page.innerText("#cycles"), Date.now()];
    await press(page, "ArrowDown");
    await page.waitForFunction((before) => document.getElementById("cycles")?.textContent !== before, before);
    console.log(`key to picture through the Verilog: ${Date.now() - begun} ms`);
  }
});
await site.stop();
