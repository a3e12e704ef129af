// Prints what `gomoku bench` does.

import { element } from "./dom.js";

/** @param {MessageEvent<[string, string]>} result */
new Worker(new URL("bench-worker.js", import.meta.url), { type: "module" }).onmessage = ({ data: [id, text] }) => {
  element(id, HTMLElement).textContent = text;
};
