// The board: SVG for the eye, and over it a grid of named points for pointers, keys and screen readers.
// The drawing has no viewBox and is placed in percentages, so that its lines stay one pixel wide and
// its numbers never shrink below MIN_FONT.

/** @import { Attributes, Tree } from "./dom.js" */
import { cached, h, patch } from "./dom.js";
import { FINGER_PIXELS, isPointing } from "./input.js";

const MIN_FONT = 14;
/** The most that a bold digit takes, as a share of the font's size. */
const DIGIT_WIDTH = 0.62;
/** As much of a label as fits on a point. */
const LABEL_CHARS = 3;
const MARK_NAMES = { Forbidden: "forbidden", Hint: "hint", Suggestion: "good move", Threat: "threat", Book: "in the book", Ghost: "to confirm", Proposal: "proposed" };

/** @type {(column: number) => string} */
const letter = (column) => String.fromCharCode("A".charCodeAt(0) + column);
/** @type {(point: Point) => string} */
export const pointName = ({ column, row }) => letter(column) + (row + 1);
/** @type {(count: number) => number[]} */
const range = (count) => [...Array(count).keys()];

/** A mark's kind, and the stone that it shows. @type {(mark: Mark) => [keyof typeof MARK_NAMES, Stone?]} */
export const markParts = (mark) => (typeof mark === "string" ? [mark] : "Ghost" in mark ? ["Ghost", mark.Ghost] : ["Proposal", mark.Proposal]);

export class BoardView {
  #box;
  #send;
  /** @type {Board | undefined} */
  #board;
  #drawn = "";
  #width = 0;

  /**
   * @param {HTMLElement} box
   * @param {Send} send
   */
  constructor(box, send) {
    this.#box = box;
    this.#send = send;
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      if (this.#board) this.draw(this.#board);
    }).observe(box);
  }

  /** @param {Board} board */
  draw(board) {
    const state = JSON.stringify([(this.#board = board), this.#width]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    this.#box.dataset.toMove = board.toMove;
    // The coordinates take about a twentieth of the width.
    const [lines, pitch] = [range(board.size), (0.95 * this.#width) / board.size];
    document.body.classList.toggle("one-tap", pitch > FINGER_PIXELS + 1);
    patch(this.#box, [
      cached("div", { class: "ranks", "aria-hidden": "true" }, board.size, () => lines.map((row) => h("span", {}, String(board.size - row)))),
      cached("div", { class: "files", "aria-hidden": "true" }, board.size, () => lines.map((column) => h("span", {}, letter(column)))),
      h("div", { class: "points" }, drawing(board, pitch), board.cursor && this.#grid(board, board.cursor)),
    ]);
  }

  /** @type {(board: Board, cursor: Point) => Tree} */
  #grid(board, cursor) {
    const notes = describe(board);
    const taken = new Set(board.stones.map(({ point }) => pointName(point)));
    /** @type {(point: Point) => Tree} */
    const cell = (point) => {
      const name = pointName(point);
      const label = [name, ...(notes.get(name) ?? ["empty"])].join(", ");
      const tabindex = name === pointName(cursor) ? 0 : -1;
      return h("div", { key: name, role: "gridcell", "aria-label": label, tabindex, "data-column": point.column, "data-row": point.row, "data-free": !taken.has(name) });
    };
    const rows = range(board.size).reverse().map((row) => {
      const version = [board.size, row, row === cursor.row && cursor.column, [...notes].filter(([name]) => Number(name.slice(1)) === row + 1)];
      return cached("div", { role: "row" }, version, () => range(board.size).map((column) => cell({ column, row })));
    });
    return h("div", { role: "grid", "aria-label": `Board, ${board.size} by ${board.size}`, onclick: this.#click, onkeydown: this.#press }, rows);
  }

  /** @param {MouseEvent} event */
  #click = (event) => {
    const point = pointOf(event);
    if (point) this.#send({ Point: point }, event);
  };

  /** A screen reader can focus a point with no key that the page sees, so the focus counts, not the cursor. @param {KeyboardEvent} event */
  #press = (event) => {
    const [point, cursor] = [pointOf(event), this.#board?.cursor];
    if (point && cursor && pointName(point) !== pointName(cursor) && !isPointing()) this.#send({ Cursor: point });
  };
}

/** @type {(event: Event) => Point | undefined} */
function pointOf({ target }) {
  if (target instanceof HTMLElement && target.dataset.row) return { column: Number(target.dataset.column), row: Number(target.dataset.row) };
}

/** What there is to say of each point that is not bare. @type {(board: Board) => Map<string, string[]>} */
function describe({ stones, marks, scores, labels, winningLine }) {
  /** @type {Map<string, string[]>} */
  const notes = new Map();
  /** @type {(point: Point, note: string) => void} */
  const add = (point, note) => void notes.set(pointName(point), [...(notes.get(pointName(point)) ?? []), note]);
  for (const { point, stone, number, isLast } of stones) {
    add(point, stone.toLowerCase());
    if (number) add(point, `number ${number}`);
    if (isLast) add(point, "last move");
  }
  winningLine.forEach((point) => add(point, "winning line"));
  scores.forEach(([point, score]) => add(point, `${score}% to win`));
  labels.forEach(([point, text]) => add(point, `labelled ${text}`));
  marks.forEach(([point, mark]) => add(point, MARK_NAMES[markParts(mark)[0]]));
  return notes;
}

/** The stars of a Go board: the centre, and four points near the corners. @type {(size: number) => Point[]} */
function stars(size) {
  const near = size >= 13 ? 3 : 2;
  const corners = size < 9 ? [] : [near, size - 1 - near];
  const centre = size % 2 ? [{ column: (size - 1) / 2, row: (size - 1) / 2 }] : [];
  return [...centre, ...corners.flatMap((column) => corners.map((row) => ({ column, row })))];
}

/** `pitch` is the distance between points, in pixels. @type {(board: Board, pitch: number) => Tree} */
function drawing(board, pitch) {
  const { size, stones, marks, scores, labels, winningLine, cursor, aimed } = board;
  /** @type {(points: number) => string} */
  const share = (points) => `${((100 * points) / size).toFixed(3)}%`;
  /** @type {(point: Point) => [string, string]} */
  const centre = ({ column, row }) => [share(column + 0.5), share(size - row - 0.5)];
  /** @type {(from: Point, to: Point, attributes?: Attributes) => Tree} */
  const line = (from, to, attributes) => {
    const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
    return h("line", { x1, y1, x2, y2, ...attributes });
  };
  /** @type {(symbol: string, point: Point, style?: string) => Tree} */
  const use = (symbol, point, style) =>
    h("use", { key: symbol + pointName(point), href: `#${symbol}`, class: style, x: share(point.column), y: share(size - 1 - point.row), width: share(1), height: share(1) });
  const font = Math.max(MIN_FONT, Math.round(0.42 * pitch));
  /** @type {(text: string, point: Point, style: string) => Tree} */
  const label = (text, point, style) => {
    const [[x, y], isWide] = [centre(point), text.replace(/[\u2e80-\uffff]/g, "00").length * DIGIT_WIDTH * font > 0.8 * pitch];
    return h("text", { key: pointName(point), x, y, dy: "0.36em", class: style, textLength: isWide && share(0.76), lengthAdjust: "spacingAndGlyphs" }, text);
  };
  /** @type {(point: Point, stone: Stone, isRinged: boolean) => Tree[]} */
  const faint = (point, stone, isRinged) => [use(stone, point, "faint"), ...(isRinged ? [use("ring", point, "aim")] : [])];

  const grid = () => range(size).flatMap((at) => {
    const style = { class: at === 0 || at === size - 1 ? "edge" : "inner" };
    return [line({ column: at, row: 0 }, { column: at, row: size - 1 }, style), line({ column: 0, row: at }, { column: size - 1, row: at }, style)];
  });
  const dots = () => stars(size).map(centre).map(([cx, cy]) => h("circle", { cx, cy, r: share(0.09) }));
  const last = stones.find(({ isLast }) => isLast);
  const colours = new Map(stones.map(({ point, stone }) => [pointName(point), stone]));
  const best = scores[0] && pointName(scores[0][0]);
  /** A label takes the place of a score or a number. @type {Map<string, [Point, string]>} */
  const texts = new Map();
  for (const [point, text] of [...stones.map(({ point, number }) => /** @type {const} */ ([point, number])), ...scores, ...labels]) {
    if (text !== null) texts.set(pointName(point), [point, [...String(text)].slice(0, LABEL_CHARS).join("")]);
  }
  const discs = [...texts].map(([name, [point]]) => !colours.has(name) && use("Score", point, name === best ? "best" : "other"));
  const writing = [...texts].map(([name, [point, text]]) => label(text, point, `on-${colours.get(name) ?? (name === best ? "White" : "Black")}`));
  const signs = marks.flatMap(([point, mark]) => {
    const [[kind, stone], hasText] = [markParts(mark), texts.has(pointName(point))];
    if (stone) return hasText ? [use("ring", point, `of-${stone}`)] : faint(point, stone, kind === "Ghost");
    return [kind === "Book" && hasText ? use("ring", point, "of-book") : use(kind, point)];
  });
  // A line would strike the stones' numbers out.
  const win = winningLine.some((point) => texts.has(pointName(point)))
    ? h("g", { class: "rings" }, winningLine.map((point) => use("ring", point, "won")))
    : winningLine.length > 0 && line(winningLine[0], winningLine[winningLine.length - 1], { class: "win", "stroke-width": share(0.16) });
  // With no grid of points over it, the drawing itself says what it shows.
  const summary = [...describe(board)].map(([name, notes]) => `${name} ${notes.join(", ")}`).join("; ") || "empty";
  const role = cursor ? { "aria-hidden": "true" } : { role: "img", "aria-label": `Board, ${size} by ${size}: ${summary}` };
  return h(
    "svg",
    { ...role, "font-size": font },
    cached("g", { class: "lines" }, size, () => [...grid(), ...dots()]),
    h("g", { class: "stones" }, stones.map(({ point, stone, isLast }) => use(stone, point, isLast ? "new" : undefined))),
    win,
    h("g", { class: "discs" }, discs),
    h("g", { class: "signs" }, signs, last && use(texts.has(pointName(last.point)) ? "ring" : "last", last.point, `on-${last.stone}`), aimed && faint(aimed, board.toMove, true)),
    h("g", { class: "labels" }, writing),
    cursor && h("g", { class: "cursor" }, use("cursor", cursor)),
  );
}
