// The worker that does the console's assignments. With no shared memory, which would need special headers,
// the only way to stop one is to end the worker.

import * as shelf from "./shelf.js";

/** Most assignments end by themselves within this, and a held key repeats sooner. */
const GRACE_MS = 150;

export class Thinker {
  #module;
  #answer;
  #fail;
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;
  /** @type {string | undefined} */
  #next;
  #timer = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {(answer: string) => void} answer
   * @param {() => void} fail
   */
  constructor(module, answer, fail) {
    this.#module = module;
    this.#answer = answer;
    this.#fail = fail;
  }

  /**
   * Drops any assignment in hand, and starts this one if there is one.
   * @param {string} [assignment]
   */
  think(assignment) {
    this.#next = assignment;
    clearTimeout(this.#timer);
    if (!this.#isBusy) return this.#goOn();
    this.#timer = window.setTimeout(() => {
      this.end();
      this.#goOn();
    }, GRACE_MS);
  }

  end() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    [this.#worker, this.#isBusy] = [undefined, false];
  }

  #goOn() {
    clearTimeout(this.#timer);
    this.#worker ??= this.#spawn();
    this.#isBusy = this.#next !== undefined;
    if (this.#isBusy) this.#worker.postMessage(this.#next);
    this.#next = undefined;
  }

  #spawn() {
    const worker = new Worker(new URL("thinker-worker.js", import.meta.url), { type: "module" });
    /** @param {MessageEvent<string | [string, string | undefined] | null>} message */
    worker.onmessage = ({ data }) => {
      if (data === null) this.#goOn();
      else if (typeof data === "string") this.#answer(data);
      else shelf.write(...data);
    };
    worker.onerror = () => {
      this.end();
      this.#fail();
    };
    worker.postMessage({ module: this.#module, texts: shelf.contents() });
    return worker;
  }
}
