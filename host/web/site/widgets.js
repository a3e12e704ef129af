// The parts of a panel, the move list and the toolbar.

/** @import { Child, Tree } from "./dom.js" */
import { markParts, pointName } from "./board.js";
import { cached, h, icon } from "./dom.js";
import { menu, textField } from "./menu.js";

/** A widget with its kind. @typedef {{[Kind in keyof Widgets]: {kind: Kind, data: Widgets[Kind]}}[keyof Widgets]} Part */

/** @type {(widget: Widget) => Part} */
export function unpack(widget) {
  const [kind, data] = typeof widget === "string" ? [widget] : Object.entries(widget)[0];
  return /** @type {Part} */ ({ kind, data });
}

/** @type {(symbol: string) => Tree} */
const swatch = (symbol) => h("svg", { class: "swatch", "aria-hidden": "true" }, h("use", { href: `#${symbol}` }));
/** @type {(share: number) => string} */
const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** @type {(part: Part, frame: Frame, send: Send) => Child[]} */
export function widget({ kind, data }, frame, send) {
  switch (kind) {
    case "Gap":
    case "Stretch":
      return [];
    case "Logo":
      return [h("p", { class: "tagline" }, "Five in a row wins.")];
    case "Heading":
      return [h("h2", {}, data)];
    case "Text":
    case "Centred":
      return [h("p", { class: data[1] }, data[0])];
    case "Excerpt":
      return [data[0] && h("p", { class: "excerpt", dir: "auto" }, data[0])];
    case "Trophy":
      return [h("h2", { class: "result" }, data[0] ? swatch(data[0]) : [swatch("Black"), swatch("White")], data[1])];
    case "Defeat":
      return [h("h2", { class: "result Bad" }, data)];
    case "Card":
      return [card(data)];
    case "SeriesScore":
      return [h("p", { class: "series" }, data.map(([name, wins]) => h("span", {}, h("bdi", {}, name), " ", h("b", {}, String(wins)))))];
    case "Menu":
      return [data[0].length > 0 && menu(data, frame, send)];
    case "Keypad":
      return [textField(data, frame, send)];
    case "EvaluationBar":
      return [h("svg", { class: "evaluation", role: "img", "aria-label": `Black's chances: ${Math.round(100 * data)}%` }, h("rect", { width: percent(data), height: "100%" }))];
    case "Progress":
      return [h("progress", { value: data, "aria-label": "Progress" })];
    case "Graph":
      return [graph(data, frame, send)];
    case "Legend": {
      const [symbol, stone] = markParts(data[0]);
      return [h("p", { class: "legend" }, swatch(stone ?? symbol), data[1])];
    }
    case "Readout":
      return data.map((row) => h("p", { class: "Quiet" }, row.join(" ")));
  }
  throw new TypeError(`the page cannot draw a ${kind}`);
}

/** @type {(card: Card) => Tree} */
const card = ({ stone, title, detail, clock, wins, active, hurried }) =>
  h(
    "div",
    { class: "card", role: "group", "aria-label": `${stone}: ${title}`, "aria-current": active },
    swatch(stone),
    h("bdi", { class: "name" }, title),
    h("span", { key: "clock", class: hurried ? "clock Bad" : "clock", role: "timer" }, clock),
    h("small", {}, wins ? `${detail}, won ${wins}` : detail),
  );

/** The move list leads to the same positions, for those who do not point. @type {(graph: Graph, frame: Frame, send: Send) => Tree} */
export function graph({ values, span, cursor, flags }, { canSeek }, send) {
  const steps = Math.max(1, span - 1);
  const curve = values.map((value, index) => `${index},${(1 - value).toFixed(3)}`).join(" ");
  const area = `0,1 ${curve} ${Math.max(0, values.length - 1)},1`;
  /** @type {(event: MouseEvent & {currentTarget: Element}) => void} */
  const seek = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    send({ Seek: { To: Math.max(0, Math.round((steps * (clientX - left)) / width)) } });
  };
  const here = cursor !== null && values[cursor] !== undefined ? `: ${Math.round(100 * values[cursor])}% here` : "";
  /** Kept clear of the ends, where half of it would be lost. @type {(index: number) => string} */
  const across = (index) => percent(Math.min(0.975, Math.max(0.025, index / steps)));
  return h(
    "svg",
    { key: "graph", class: canSeek ? "graph chances" : "graph", role: "img", "aria-label": canSeek ? `Graph of black's chances${here}` : "Graph of strength", onclick: canSeek ? seek : null },
    h("svg", { viewBox: `0 0 ${steps} 1`, preserveAspectRatio: "none" }, h("polygon", { points: area }), h("polyline", { points: curve })),
    canSeek && h("line", { class: "even", x2: "100%", y1: "50%", y2: "50%" }),
    cursor !== null && h("line", { class: "now", x1: percent(cursor / steps), x2: percent(cursor / steps), y2: "100%" }),
    flags.map(([index]) => h("circle", { cx: across(index), cy: percent(Math.min(0.9, Math.max(0.1, 1 - (values[index] ?? 0.5)))), r: 5 })),
  );
}

/** `flags` are the review's signs, by move number. @type {(frame: Frame, flags: Map<number, string>, send: Send) => Child} */
export function moveList({ moves, canSeek }, flags, send) {
  if (!moves || moves.line.length === 0) return false;
  const items = moves.line.map(([stone, text], index) => {
    const [number, flag] = [index + 1, flags.get(index + 1)];
    const isCurrent = number === moves.shown;
    const tabindex = number === Math.max(1, moves.shown) ? 0 : -1;
    return cached("li", {}, [stone, text, flag, isCurrent, tabindex, canSeek], () => {
      const parts = [h("small", {}, String(number)), h("span", { class: "unseen" }, ` ${stone} `), swatch(stone), text, flag && h("b", { class: "Bad" }, ` ${flag}`)];
      const shared = { class: "move", "aria-current": isCurrent && "step" };
      return [canSeek ? h("button", { ...shared, tabindex, onclick: () => send({ Seek: { To: number } }) }, parts) : h("span", shared, parts)];
    });
  });
  return h("ol", { class: "moves", "aria-label": "Moves", tabindex: !canSeek && 0 }, items);
}

/** The toolbar's icons, by the first word of a label. @type {Record<string, string>} */
const ICONS = { Take: "undo", Undo: "undo", Redo: "redo", Hint: "hint", Show: "hint", Pause: "pause", Menu: "menu", Place: "check", Confirm: "check", Cancel: "close" };
/** @type {Partial<Record<Button, string>>} */
const KEYS = { B: "Backspace", X: "R", Y: "H", Start: "Escape" };

/** @type {(frame: Frame, send: Send) => Child[]} */
export function toolbar({ toolbar, board: { aimed }, canSeek, moves, hasPad }, send) {
  /** @type {(label: string, name: string, seek: Seek, isSpent: boolean) => Tree} */
  const arrow = (label, name, seek, isSpent) =>
    h("button", { class: "tool", "aria-label": label, title: label, "aria-disabled": isSpent, onclick: () => isSpent || send({ Seek: seek }) }, icon(name));
  const [isFirst, isLast] = [moves?.shown === 0, moves?.shown === moves?.line.length];
  const arrows = [arrow("First move", "first", "Start", isFirst), arrow("Previous move", "previous", "Back", isFirst), arrow("Next move", "next", "Forward", isLast), arrow("Last move", "last", "End", isLast)];
  const buttons = toolbar.map(({ button, label }) => {
    const name = ICONS[label.split(" ")[0]];
    const parts = [name && icon(name), h("span", {}, label)];
    if (!button) {
      const onclick = () => aimed && send({ Point: aimed });
      return h("button", { key: "place", class: "primary place", "aria-label": aimed && `Place ${pointName(aimed)}`, "aria-disabled": !aimed, onclick }, parts);
    }
    const [key, onclick] = [KEYS[button], (/** @type {MouseEvent} */ event) => send({ Hint: button }, event)];
    const badge = hasPad && (key || button === "A") && h("kbd", { "aria-hidden": "true" }, button);
    return h("button", { key: button, class: button === "A" && "primary", "aria-keyshortcuts": key, title: key && `${label} (${key})`, onclick }, parts, badge);
  });
  return [canSeek && h("div", { class: "arrows" }, arrows), buttons.length > 0 && h("div", { class: "actions" }, buttons)];
}
