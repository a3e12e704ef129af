// Shows a rectangle of the picture on a canvas, as large as fits.

export class Viewport {
  canvas = document.createElement("canvas");
  box;
  /** Left, top, width and height in the picture. */
  #part = [0, 0, 1, 1];

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    box.replaceChildren(this.canvas);
  }

  /** @returns {boolean} */
  get isShown() {
    return this.box.clientWidth > 0;
  }

  /**
   * Enlarges by a whole number and leaves the browser to shrink the rest of the way, so that lines
   * stay even and only their edges are mixed.
   * @param {HTMLCanvasElement} picture
   * @param {number[]} part
   */
  draw(picture, part) {
    const [left, top, width, height] = (this.#part = part);
    const { canvas } = this;
    const room = [this.box.clientWidth, this.box.clientHeight].map((it) => it * devicePixelRatio);
    const scale = Math.min(room[0] / width, room[1] / height);
    const whole = Math.max(1, Math.ceil(scale));
    if (canvas.width !== width * whole || canvas.height !== height * whole) {
      [canvas.width, canvas.height] = [width * whole, height * whole];
    }
    /** @type {(pixels: number) => string} */
    const css = (pixels) => `${Math.floor(pixels) / devicePixelRatio}px`;
    Object.assign(canvas.style, {
      width: css(width * scale),
      height: css(height * scale),
      left: css((room[0] - width * scale) / 2),
      top: css((room[1] - height * scale) / 2),
    });
    canvas.dataset.part = part.join();
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(picture, left, top, width, height, 0, 0, canvas.width, canvas.height);
  }

  /**
   * The pixel of the picture that is nearest to a pointer.
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  pixel({ clientX, clientY }) {
    const [left, top, width, height] = this.#part;
    const box = this.canvas.getBoundingClientRect();
    /** @type {(share: number, size: number) => number} */
    const within = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
    return [
      left + within((clientX - box.left) / box.width, width),
      top + within((clientY - box.top) / box.height, height),
    ];
  }
}
