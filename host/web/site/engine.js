// The Web Worker that runs the console's tasks, in order. Shared memory would need special headers,
// so the only way to stop a task is to terminate the worker.

import { compile } from "./load.js";
import * as storage from "./storage.js";

/** How long a cancelled task may run on. Most end within this, and a held key, which repeats sooner, restarts it. */
const GRACE_MS = 150;
/** How long after a failed download it is tried again. */
const RETRY_MS = 3000;

export class Engine {
  /** @type {WebAssembly.Module | undefined} */
  #module;
  #reply;
  #write;
  #fail;
  /** @type {Worker | undefined} */
  #worker;
  /** The id of the task that the worker is on. @type {number | undefined} */
  #running;
  /** The tasks that are neither done nor cancelled, oldest first. @type {Map<number, string>} */
  #wanted = new Map();
  #timer = 0;

  /**
   * @param {(reply: string) => void} reply
   * @param {storage.Writer} write
   * @param {(message: string) => void} fail
   */
  constructor(reply, write, fail) {
    this.#reply = reply;
    this.#write = write;
    this.#fail = fail;
  }

  /** Fetches the engine, however many tries that takes. Tasks wait for it. */
  async load() {
    for (let hasTold = false; !(this.#module = await compile("gomoku_engine_bg.wasm").catch(() => undefined)); ) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (this.#wanted.size > 0 && !hasTold) this.#fail("The engine could not be loaded. Check the connection.");
      hasTold ||= this.#wanted.size > 0;
    }
    this.#startNext();
  }

  /**
   * @param {number} id
   * @param {string} message
   */
  start(id, message) {
    this.#wanted.set(id, message);
    this.#update();
  }

  /** @param {number} id */
  cancel(id) {
    this.#wanted.delete(id);
    this.#update();
  }

  end() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish();
  }

  #update() {
    clearTimeout(this.#timer);
    if (this.#running === undefined) return this.#startNext();
    if (this.#wanted.has(this.#running)) return;
    this.#timer = window.setTimeout(() => {
      this.end();
      this.#startNext();
    }, GRACE_MS);
  }

  #finish() {
    if (this.#running !== undefined) this.#wanted.delete(this.#running);
    this.#running = undefined;
  }

  #startNext() {
    clearTimeout(this.#timer);
    this.#finish();
    if (!this.#module) return;
    this.#worker ??= this.#spawn();
    const [oldest] = this.#wanted;
    this.#running = oldest?.[0];
    if (oldest) this.#worker.postMessage(oldest[1]);
  }

  #spawn() {
    const worker = new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });
    /** @param {MessageEvent<string | [string, Uint8Array | undefined] | null>} message */
    worker.onmessage = ({ data }) => {
      if (data === null) this.#startNext();
      else if (typeof data === "string") this.#reply(data);
      else this.#write(...data);
    };
    worker.onerror = () => {
      this.end();
      this.#fail("The engine has failed. Reload the page.");
    };
    worker.postMessage({ module: this.#module, values: storage.trainees() });
    return worker;
  }
}
