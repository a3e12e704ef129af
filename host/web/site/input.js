// Keys, the mouse, fingers, and the buttons that stand in for a pad.

/** @import { Page } from "./gomoku.js" */
/** @import { Viewport } from "./viewport.js" */
import { element } from "./dom.js";

/** How far the wheel turns for one step. */
const PIXELS_PER_STEP = 40;
/** A finger that has gone further is dragging the cursor, not tapping. */
const DRAG_PIXELS = 10;
/** A pixel that is off the picture. @type {[number, number]} */
const AWAY = [640, 480];

/** The touch that will be a tap if it ends where it began. A second finger makes it none. @type {PointerEvent | undefined} */
let tap;

/** @param {Page} page */
export function listenToKeys(page) {
  addEventListener("keydown", (event) => {
    // AltGr writes characters, and some systems report it as both of the others.
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    const isTaken = event.target instanceof Element && event.target.closest("button, dialog");
    if (!isShortcut && !isTaken && page.press(event.key, event.code)) event.preventDefault();
  });
  addEventListener("keyup", (event) => page.release(event.code));
  addEventListener("blur", () => page.release());
}

/**
 * @param {Page} page
 * @param {Viewport} viewport
 */
export function listenToPointer(page, viewport) {
  const { canvas } = viewport;
  let scrolled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") tap = event.isPrimary ? event : undefined;
    else if (event.button === 0) page.click(...viewport.pixel(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") return page.hover(...viewport.pixel(event));
    if (!event.isPrimary || (tap && Math.hypot(event.x - tap.x, event.y - tap.y) < DRAG_PIXELS)) return;
    tap = undefined;
    page.drag(...viewport.pixel(event));
  });
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || page.hover(...AWAY));
  canvas.addEventListener("pointerup", () => {
    if (tap) page.touch(...viewport.pixel(tap), tap.x, tap.y);
    tap = undefined;
  });
  /** @param {WheelEvent} event */
  const scroll = (event) => {
    scrolled += event.ctrlKey ? 0 : event.deltaY;
    if (Math.abs(scrolled) < PIXELS_PER_STEP) return;
    for (const isDown of [true, false]) page.button(scrolled < 0 ? "up" : "down", isDown);
    scrolled = 0;
  };
  canvas.addEventListener("wheel", scroll, { passive: true });
}

/** @param {Page} page */
export function listenToButtons(page) {
  for (const button of element("pad", HTMLElement).querySelectorAll("button")) {
    button.tabIndex = -1;
    button.addEventListener("pointerdown", () => page.button(button.name, true));
    button.addEventListener("pointerleave", () => page.button(button.name, false));
    button.addEventListener("pointerup", () => page.button(button.name, false));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  // Enter would otherwise press the last button again, in place of playing a stone.
  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) element("main", HTMLElement).focus();
  });
}
