// The VGA picture in place of the board. A worker draws it, and is fetched when it is first asked for.

/** @import { Page } from "./gomoku.js" */
import { element } from "./dom.js";
import { describeClick } from "./input.js";
import { notify } from "./messages.js";

const [WIDTH, HEIGHT] = [640, 480];
/** The distance between the points of a 15 x 15 board in the picture. */
const PITCH = 27;

const [canvas, verilog] = [element("canvas", HTMLCanvasElement), element("verilog", HTMLInputElement)];
const [figure, caption, button, source] = ["picture", "caption", "vga", "source"].map((id) => element(id, HTMLElement));

export class Picture {
  #page;
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;
  /** What the worker was last asked to draw, and from which source. */
  #asked = { view: "", usesVerilog: false };

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    button.onclick = () => this.#show(figure.hidden);
    verilog.onchange = () => this.draw();
    canvas.onclick = (event) => {
      const scale = canvas.clientWidth / WIDTH;
      const pixel = [event.offsetX, event.offsetY].map((it) => Math.max(0, Math.floor(it / scale)));
      this.#worker?.postMessage({ view: this.#asked.view, pixel, click: describeClick(event, PITCH * scale) });
    };
  }

  /** Asks for the console's present view, unless the last is still being drawn. */
  draw() {
    if (figure.hidden || this.#isBusy) return;
    const wanted = { view: this.#page.view(), usesVerilog: !source.hidden && verilog.checked };
    this.#isBusy = wanted.view !== this.#asked.view || wanted.usesVerilog !== this.#asked.usesVerilog;
    figure.ariaBusy = String(this.#isBusy);
    if (this.#isBusy) (this.#worker ??= this.#start()).postMessage((this.#asked = wanted));
  }

  /** @param {boolean} isShown */
  #show(isShown) {
    figure.hidden = !isShown;
    button.ariaPressed = String(isShown);
    document.body.classList.toggle("vga", isShown);
    this.draw();
  }

  #start() {
    caption.textContent = "Loading the picture…";
    const worker = new Worker(new URL("picture-worker.js", import.meta.url), { type: "module" });
    /** @param {MessageEvent<{pixels: Uint8ClampedArray<ArrayBuffer>, cycles?: number} | {target: string, click: string}>} message */
    worker.onmessage = ({ data }) => {
      if ("target" in data) return void (data.click === "null" || this.#page.click(data.target, data.click));
      canvas.getContext("2d")?.putImageData(new ImageData(data.pixels, WIDTH, HEIGHT), 0, 0);
      caption.textContent = data.cycles ? `At the VGA pins after ${data.cycles.toLocaleString("en")} clock cycles` : "Drawn by the model of the FPGA's video";
      this.#isBusy = false;
      this.draw();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      [this.#worker, this.#isBusy, this.#asked] = [undefined, false, { view: "", usesVerilog: false }];
      this.#show(false);
      notify("The VGA picture could not be loaded. Check the connection.");
    };
    return worker;
  }
}
