// Receives the module and the stored trainees, then tasks. Posts replies, writes, and null after each task.

import { EngineWorker, initSync } from "./gomoku_engine.js";
import { mirror } from "./storage.js";

/** @param {MessageEvent<{module: WebAssembly.Module, values: Map<string, import("./storage.js").Value>}>} first */
onmessage = ({ data: { module, values } }) => {
  initSync({ module });
  mirror(values, (name, bytes) => postMessage([name, bytes]));
  const runner = new EngineWorker(Math.random() * 2 ** 32);
  /** @param {MessageEvent<string>} task */
  onmessage = (task) => {
    runner.run(task.data);
    postMessage(null);
  };
};
