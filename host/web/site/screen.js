// Puts a frame on the page, moves the focus, and tells a screen reader what is new.

/** @import { Part } from "./widgets.js" */
import { BoardView } from "./board.js";
import { element, h, icon, patch } from "./dom.js";
import { isPointing } from "./input.js";
import { listControls } from "./menu.js";
import { announce, notify } from "./messages.js";
import { graph, moveList, toolbar, unpack, widget } from "./widgets.js";

/** For the screens that have no heading of their own. @type {Record<string, string>} */
const HEADINGS = { title: "Gomoku", winner: "Result", retry: "Second try" };
/** These go above the board, or on a wide screen at the top of the panel. */
const BANNER = ["Card", "Trophy", "Defeat", "Logo"];

const [heading, banner, panel, bar, content] = ["heading", "banner", "panel", "toolbar", "dialog-content"].map((id) => element(id, HTMLElement));
const dialog = element("dialog", HTMLDialogElement);

export class ScreenView {
  #send;
  #board;
  /** @type {Frame | undefined} */
  #frame;
  /** The last frame that was no dialog. It stays behind one. @type {Frame | undefined} */
  #under;
  /** @type {string[]} */
  #sentences = [];

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#board = new BoardView(element("board", HTMLElement), send);
    element("back", HTMLElement).onclick = () => send("Back");
    element("board", HTMLElement).onclick = (event) => this.#frame?.screen === "title" && send({ Row: [this.#frame.rowIds[0], "A"] }, event);
    dialog.onclose = () => this.#frame?.isModal && !dialog.open && send("Back");
  }

  /** @param {Frame} frame */
  draw(frame) {
    const [before, under, focused] = [this.#frame, this.#under, document.activeElement];
    const parts = frame.panel.map(unpack);
    const hasMoved = !frame.isModal && (under?.screen !== frame.screen || under.depth !== frame.depth);
    this.#frame = frame;
    Object.assign(document.body.dataset, { screen: frame.screen, position: frame.board.position, theme: frame.theme });
    this.#board.draw(frame.board);
    patch(banner, this.#widgets(parts.filter(({ kind }) => BANNER.includes(kind)), frame));
    const rest = parts.filter(({ kind }) => !BANNER.includes(kind));
    if (!frame.isModal) this.#drawPage((this.#under = frame), rest);
    else if (!under) this.#drawPage({ ...frame, screen: "game", toolbar: [] }, []);
    if (frame.isModal) this.#drawDialog(frame, rest);
    else dialog.close();

    if (hasMoved) scrollTo(0, 0);
    if (before && (before.screen !== frame.screen || hasMoved)) this.#focusScreen(frame);
    else if (focused && (!focused.isConnected || !before) && focused !== document.body) (this.#target() ?? bar.querySelector(".primary:not(.place)") ?? heading).focus({ preventScroll: isPointing() });
    if (hasMoved && frame.layout === "SmallBoard") panel.querySelector("li + li [data-chosen]")?.scrollIntoView({ block: "nearest" });
    this.#tell(frame, before, parts);
  }

  /** Moves the focus to the console's cursor or chosen row, after a key or a pad has been used. */
  followCursor() {
    this.#target()?.focus();
  }

  /** @returns {HTMLElement | null} */
  #target() {
    const row = (this.#frame?.isModal ? content : panel).querySelector("[data-chosen]");
    return /** @type {HTMLElement | null} */ (row ?? document.querySelector('[role="gridcell"][tabindex="0"]'));
  }

  /** @param {Frame} frame */
  #focusScreen({ screen, isModal, board }) {
    // A press that was meant for the last stone must not start a rematch.
    const wantsTarget = isModal || board.cursor || (!isPointing() && screen !== "winner");
    ((wantsTarget && this.#target()) || heading).focus({ preventScroll: true });
  }

  /** @type {(parts: Part[], frame: Frame) => import("./dom.js").Child[]} */
  #widgets = (parts, frame) => parts.flatMap((part) => widget(part, frame, this.#send));

  /** @type {(frame: Frame, parts: Part[]) => void} */
  #drawPage(frame, parts) {
    const title = parts[0]?.kind === "Heading" && !frame.panel.some((it) => unpack(it).kind === "Card") ? parts[0].data : undefined;
    patch(heading, [title ?? HEADINGS[frame.screen] ?? "Game"]);
    document.title = frame.screen === "title" ? "Gomoku" : `${heading.textContent} - Gomoku`;
    Object.assign(element("app", HTMLElement).dataset, { page: frame.screen, layout: frame.layout });
    const stretch = parts.findIndex(({ kind }) => kind === "Stretch");
    const [top, foot] = [parts.slice(title ? 1 : 0, stretch < 0 ? undefined : stretch), stretch < 0 ? [] : parts.slice(stretch)];
    const lacksRules = frame.layout === "LargeBoard" && !parts.some(({ kind, data }) => kind === "Text" && data[0] === frame.rules);
    const flags = new Map(parts.flatMap(({ kind, data }) => (kind === "Graph" ? data.flags : [])));
    const [search, pages] = listControls(frame, this.#send);
    patch(panel, [
      h("div", { class: "body" }, search, this.#widgets(top, frame), pages),
      frame.chances && graph(frame.chances, frame, this.#send),
      frame.layout === "LargeBoard" && moveList(frame, flags, this.#send),
      h("div", { class: "foot" }, this.#widgets(foot, frame), lacksRules && h("p", { class: "Quiet" }, frame.rules)),
    ]);
    patch(bar, toolbar(frame, this.#send));
    if (frame.moves?.shown !== this.#shown) showCurrentMove();
    this.#shown = frame.moves?.shown;
  }

  /** The move that the list was last scrolled to. @type {number | undefined} */
  #shown;

  /** A dialog starts at the panel's last heading. @type {(frame: Frame, parts: Part[]) => void} */
  #drawDialog(frame, parts) {
    const start = parts.map(({ kind }) => kind).lastIndexOf("Heading");
    const close = h("button", { class: "tool", "aria-label": "Close", onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || this.#send("Back") }, icon("close"));
    // A name's advice is for the keys on the screen.
    const shown = parts.slice(start + 1).filter(({ kind }) => frame.hasPad || frame.screen !== "name" || kind === "Keypad");
    dialog.dataset.page = frame.screen;
    patch(content, [h("div", { class: "top" }, h("h2", { id: "dialog-heading" }, String(parts[start]?.data)), close), ...this.#widgets(shown, frame), ...toolbar(frame, this.#send)]);
    if (!dialog.open) dialog.showModal();
  }

  /** @type {(frame: Frame, before: Frame | undefined, parts: Part[]) => void} */
  #tell(frame, before, parts) {
    const { board, moves, screen } = frame;
    if (board.remark && board.remark !== before?.board.remark) notify(board.remark);
    if (screen === "analysis" && moves && before?.screen === screen && before.moves?.shown !== moves.shown) {
      announce(moves.shown ? `Move ${moves.shown}: ${moves.line[moves.shown - 1].join(" ")}.` : "The start.");
    }
    // What changes with every step of some work would drown the rest.
    const isBusy = parts.some(({ kind }) => kind === "Progress") && before?.screen === screen && before.moves?.shown === moves?.shown;
    const sentences = parts.flatMap(sentence);
    if (!isBusy) sentences.filter((text) => !this.#sentences.includes(text)).forEach(announce);
    this.#sentences = sentences;
  }
}

/** What a part says that is worth reading out when it appears. @type {(part: Part) => string[]} */
function sentence({ kind, data }) {
  if (kind === "Text" && data[1] !== "Quiet") return [data[0]];
  if (kind === "Legend" || kind === "Trophy") return [data[1]];
  return kind === "Defeat" ? [data] : [];
}

/** Scrolls the move list, and never the page, which would take the board away. */
function showCurrentMove() {
  requestAnimationFrame(() => {
    const [list, move] = [panel.querySelector(".moves"), panel.querySelector(".moves [aria-current]")];
    if (!list || !move) return;
    const [outer, inner] = [list.getBoundingClientRect(), move.getBoundingClientRect()];
    list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
  });
}
