// Takes the module and the shelf, then assignments. Posts answers, writes to the shelf, and null after each assignment.

import { Brain, initSync } from "./gomoku.js";
import { mirror } from "./shelf.js";

/** @param {MessageEvent<{module: WebAssembly.Module, texts: Map<string, string>}>} first */
onmessage = ({ data: { module, texts } }) => {
  initSync({ module });
  mirror(texts, (name, text) => postMessage([name, text]));
  const brain = new Brain(Math.random() * 2 ** 32);
  /** @param {MessageEvent<string>} assignment */
  onmessage = (assignment) => {
    brain.work(assignment.data);
    postMessage(null);
  };
};
