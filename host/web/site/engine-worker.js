// Receives the module and a copy of the storage, then tasks. Posts replies, writes, and null after each task.

import { EngineWorker, initSync } from "./gomoku.js";
import { mirror } from "./storage.js";

/** @param {MessageEvent<{module: WebAssembly.Module, texts: Map<string, string>}>} first */
onmessage = ({ data: { module, texts } }) => {
  initSync({ module });
  mirror(texts, (name, text) => postMessage([name, text]));
  const runner = new EngineWorker(Math.random() * 2 ** 32);
  /** @param {MessageEvent<string>} task */
  onmessage = (task) => {
    runner.run(task.data);
    postMessage(null);
  };
};
