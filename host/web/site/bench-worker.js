// Posts each engine's name and its bench.

import { bench } from "./gomoku.js";
import { load } from "./load.js";

await load();
for (const engine of ["large", "software", "unit"]) {
  // A browser optimises a function only once it has run for a while.
  bench(engine);
  postMessage([engine, bench(engine)]);
}
