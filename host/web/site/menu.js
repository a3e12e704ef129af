// Menus as lists of buttons and form controls, and the text field.

/** @import { Child, Tree } from "./dom.js" */
import { h, icon } from "./dom.js";
import { isPointing } from "./input.js";

/** The title screen's icons, by its rows' labels. @type {Record<string, string>} */
const ICONS = {
  Continue: "play",
  "Play now": "play",
  "Play the computer": "chip",
  "Play a friend": "friends",
  Lessons: "book",
  Puzzles: "target",
  Players: "person",
  "Your games": "list",
  "Analysis board": "search",
  "Watch the computer": "eye",
  "Train an opponent": "chart",
  Options: "sliders",
  "How to play": "help",
};
/** The screens whose first row is what most people have come for. */
const LEADING = ["title", "setup", "winner", "pause", "train"];
/** The keys of `Keypad::KEYS`. */
const KEYS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:-", "Space", "_", "OK"];

/** @type {(menu: Widgets["Menu"], frame: Frame, send: Send) => Tree} */
export function menu([rows, chosen], frame, send) {
  const items = rows.map((row, index) => {
    const id = frame.rowIds[index];
    const onfocus = () => isPointing() || index === chosen || send({ Select: id });
    const control = { "data-chosen": index === chosen, onfocus };
    if (row.adjustable) return h("li", { key: id, class: "setting" }, setting(row, id, `row-${index}`, control, send));
    const isPrimary = index === 0 && LEADING.includes(frame.screen);
    // Tab leaves a list of previews at once, so that the toolbar still acts on the chosen row.
    const isSkipped = frame.previewsRows && index !== (chosen < rows.length ? chosen : 0);
    const attributes = {
      ...control,
      class: isPrimary ? "row primary" : "row",
      key: "row",
      "aria-current": frame.previewsRows && index === chosen,
      tabindex: isSkipped && -1,
      onclick: (/** @type {MouseEvent} */ event) => send({ Row: [id, "A"] }, event),
    };
    const picture = frame.screen === "title" && ICONS[row.label] && icon(ICONS[row.label]);
    const parts = [h("bdi", { class: "label" }, row.label), " ", row.value && h("bdi", { class: "value" }, row.value), " ", row.detail && h("small", {}, row.detail)];
    // The engine's lines change their labels as it thinks, and must keep the focus.
    return h("li", { key: frame.canSeek ? index : id }, h("button", attributes, picture, h("span", {}, parts)));
  });
  return h("ul", { class: "menu" }, items);
}

/** @type {(row: Row, id: string, name: string, control: import("./dom.js").Attributes, send: Send) => Child[]} */
function setting({ label, value, detail, choices }, id, name, control, send) {
  const help = detail && h("small", { id: `${name}-help` }, detail);
  if (choices.length === 0) {
    /** @type {(button: Button, way: string) => Tree} */
    const step = (button, way) =>
      h("button", { ...(button === "Right" && control), class: "tool", "aria-label": `${label}: ${value}, ${way}`, onclick: () => send({ Row: [id, button] }) }, icon(way));
    return [h("span", { class: "label" }, label), h("span", { class: "stepper" }, step("Left", "previous"), h("output", {}, value), step("Right", "next")), help];
  }
  const shared = { ...control, id: name, "aria-describedby": detail ? `${name}-help` : undefined };
  /** @type {(event: {target: HTMLInputElement & HTMLSelectElement}) => void} */
  const onchange = ({ target }) => send({ Value: [id, target.selectedIndex ?? Number(target.checked)] });
  const input =
    choices.join() === "Off,On"
      ? h("input", { ...shared, type: "checkbox", role: "switch", checked: value === "On", onchange })
      : h("select", { ...shared, selectedIndex: choices.indexOf(value), onchange }, choices.map((choice) => h("option", {}, choice)));
  return [h("label", { class: "label", for: name }, label), input, help];
}

/** A long list's search field, and the way to its other pages. @type {(frame: Frame, send: Send) => [Child, Child]} */
export function listControls({ listing, rowIds }, send) {
  if (!listing) return [false, false];
  const { query, first, total } = listing;
  const end = first + rowIds.length;
  /** @type {(event: {target: HTMLInputElement}) => void} */
  const oninput = ({ target }) => send({ Search: target.value });
  /** @type {(label: string, row: number) => Tree} */
  const turn = (label, row) => h("button", { "aria-disabled": row < 0 || row >= total, onclick: () => row >= 0 && row < total && send({ Seek: { To: row } }) }, label);
  return [
    h("input", { key: "search", type: "search", "aria-label": "Search the games", placeholder: "Search", value: query, oninput }),
    rowIds.length < total && h("div", { class: "buttons" }, turn("Previous page", first - 1), h("p", { class: "Quiet" }, `${first + 1} to ${end} of ${total}`), turn("Next page", end)),
  ];
}

/** The keys on the screen are for a pad, which has no other way to write. @type {(keypad: Keypad, frame: Frame, send: Send) => Tree} */
export function textField({ text, chosen, longest }, frame, send) {
  /** @type {(event: SubmitEvent & {target: HTMLFormElement}) => void} */
  const onsubmit = (event) => {
    event.preventDefault();
    send({ Text: String(new FormData(event.target).get("text")) });
  };
  const keys = KEYS.map((key, index) => h("span", { "data-lit": index === chosen }, key));
  return h(
    "form",
    { class: "text", onsubmit },
    h("input", { name: "text", "aria-labelledby": "dialog-heading", "data-chosen": true, value: text, maxlength: longest, autocomplete: "off", enterkeyhint: "done" }),
    h("p", { class: "Quiet" }, `Up to ${longest} characters.`),
    frame.hasPad && h("div", { class: "keypad", "aria-hidden": "true" }, keys),
    h("button", { class: "primary" }, "Done"),
  );
}
