// Prints what `gomoku bench` does.

import { element } from "./dom.js";
import { bench } from "./gomoku.js";
import { load } from "./load.js";

await load();
// A browser optimises a function only once it has run for a while.
bench(true);
bench(false);
element("unit", HTMLElement).textContent = bench(true);
element("software", HTMLElement).textContent = bench(false);
