// The console's picture, from the model or from the Verilog's pins, on its viewports.

/** @import { Page } from "./gomoku.js" */
import { element } from "./dom.js";
import { Viewport } from "./viewport.js";

const [WIDTH, HEIGHT] = [640, 480];

export class Picture {
  viewports = ["hints", "main", "side", "fold"].map((id) => new Viewport(element(id, HTMLElement)));
  #page;
  #frame = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  /** @type {number[]} */
  #parts = [];
  #isDue = false;
  /** Whether the frame is older than the console's picture, or from the other source. */
  #isStale = true;
  /** @type {Worker | undefined} */
  #verilog;
  #usesVerilog = false;
  #awaitsVerilog = false;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    new ResizeObserver(() => this.#layOut()).observe(element("main", HTMLElement));
    const button = element("verilog", HTMLButtonElement);
    button.addEventListener("click", () => this.#switch(!this.#usesVerilog));
  }

  /** Draws in the browser's next frame, if anything has changed. */
  invalidate() {
    if (!this.#isDue) requestAnimationFrame(() => this.#draw());
    this.#isDue = true;
  }

  /** @param {boolean} usesVerilog */
  #switch(usesVerilog) {
    [this.#usesVerilog, this.#isStale] = [usesVerilog, true];
    element("verilog", HTMLButtonElement).ariaPressed = String(usesVerilog);
    element("cycles", HTMLOutputElement).value = "";
    this.invalidate();
  }

  #draw() {
    this.#isDue = false;
    this.#isStale = this.#page.has_changed() || this.#isStale;
    Object.assign(document.body.dataset, { screen: this.#page.screen(), position: this.#page.position() });
    if (!this.#isStale || (this.#usesVerilog && this.#awaitsVerilog)) return;
    this.#isStale = false;
    if (!this.#usesVerilog) return this.#show(this.#page.pixels());
    this.#awaitsVerilog = true;
    (this.#verilog ??= this.#powerOn()).postMessage(this.#page.writes());
  }

  #powerOn() {
    const worker = new Worker(new URL("video-worker.js", import.meta.url), { type: "module" });
    /** @param {MessageEvent<{pixels: Uint8ClampedArray, cycles: number}>} message */
    worker.onmessage = ({ data: { pixels, cycles } }) => {
      this.#awaitsVerilog = false;
      if (!this.#usesVerilog) return;
      element("cycles", HTMLOutputElement).value = `${cycles.toLocaleString("en")} clock cycles`;
      this.#show(pixels);
      this.invalidate();
    };
    worker.onerror = () => {
      this.#switch(false);
      element("verilog", HTMLButtonElement).disabled = true;
      this.#page.notify("The Verilog cannot run here, so the model draws the picture.");
    };
    return worker;
  }

  /** @param {Uint8ClampedArray} pixels */
  #show(pixels) {
    const image = new ImageData(WIDTH, HEIGHT);
    image.data.set(pixels);
    this.#frame.getContext("2d")?.putImageData(image, 0, 0);
    this.#parts = [...this.#page.parts()];
    this.#layOut();
  }

  #layOut() {
    const [hints, main, , fold] = this.viewports;
    if (!hints.isShown) return main.draw(this.#frame, [0, 0, WIDTH, HEIGHT]);
    const parts = this.viewports.map((_, at) => this.#parts.slice(4 * at, 4 * at + 4));
    fold.box.hidden = parts[3].length === 0;
    this.viewports.forEach((viewport, at) => parts[at].length > 0 && viewport.draw(this.#frame, parts[at]));
  }
}
