// Posts each engine's name and its bench.

import init, { bench } from "./gomoku_engine.js";
import { compile } from "./load.js";

await init({ module_or_path: await compile("gomoku_engine_bg.wasm") });
for (const engine of ["large", "software", "unit"]) {
  // A browser optimises a function only once it has run for a while.
  bench(engine);
  postMessage([engine, bench(engine)]);
}
