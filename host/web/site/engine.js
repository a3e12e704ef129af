// The Web Worker that runs the console's tasks, in order. Shared memory would need special headers,
// so the only way to stop a task is to terminate the worker.

import * as storage from "./storage.js";

/** How long a cancelled task may run on. Most end within this, and a held key, which repeats sooner, restarts it. */
const GRACE_MS = 150;

export class Engine {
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
   * @param {WebAssembly.Module} module
   * @param {(reply: string) => void} reply
   * @param {storage.Writer} write
   * @param {() => void} fail
   */
  constructor(module, reply, write, fail) {
    this.#module = module;
    this.#reply = reply;
    this.#write = write;
    this.#fail = fail;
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
      this.#fail();
    };
    worker.postMessage({ module: this.#module, values: storage.trainees() });
    return worker;
  }
}
