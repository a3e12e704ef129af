// Which keys go to the console, and what kind of pointer made a click.

/** @import { Page } from "./gomoku.js" */

/** A finger can be trusted to hit a target of this many pixels. */
export const FINGER_PIXELS = 44;
/** How far the wheel turns for one move. */
const PIXELS_PER_STEP = 40;

/** Notes what was last used, for the style sheet and the focus. @param {"mouse" | "touch" | "keys"} device */
export function useDevice(device) {
  if (document.body.dataset.device !== device) document.body.dataset.device = device;
}

export const isPointing = () => document.body.dataset.device !== "keys";

useDevice(matchMedia("(pointer: coarse)").matches ? "touch" : "mouse");
// Safari calls every click a mouse's, so the kind is taken from the press.
addEventListener("pointerdown", ({ pointerType }) => useDevice(pointerType === "touch" ? "touch" : "mouse"), { capture: true });
addEventListener("keydown", () => useDevice("keys"), { capture: true });

/**
 * A click as the console takes it, on a target that is `pixels` wide. One from a key or a script is none.
 * @type {(event: MouseEvent | undefined, pixels?: number) => string}
 */
export function describeClick(event, pixels = event?.target instanceof Element ? event.target.clientWidth : 0) {
  if (!event?.detail || !isPointing()) return "null";
  const place = [event.clientX, event.clientY].map((it) => Math.max(0, Math.round(it)));
  const isCoarse = document.body.dataset.device === "touch" && pixels < FINGER_PIXELS;
  return JSON.stringify({ place, is_coarse: isCoarse || !(event.target instanceof Element && event.target.closest("#stage")) });
}

/** Whether the browser has a use of its own for this key where the focus is. @param {KeyboardEvent} event */
function isTheBrowsers({ key, target, metaKey, ctrlKey, altKey }) {
  if (metaKey || ctrlKey || altKey || document.querySelector("dialog[open]:not(#dialog)")) return true;
  if (!(target instanceof Element)) return false;
  // On the title it would be Start, and begin a game.
  if (key === "Escape") return target.matches("dialog input, [type=search]") || document.body.dataset.screen === "title";
  if (target.closest("input, select")) return true;
  // A form is crossed with Tab, since its controls keep the arrows.
  if (target.closest("dialog, main")?.querySelector("select") && /^Arrow/.test(key)) return true;
  return (key === "Enter" || key === " ") && target.closest("button, a") !== null;
}

/**
 * @param {Page} page
 * @param {() => void} used is called after a key that the console has a use for.
 */
export function listenToKeys(page, used) {
  addEventListener("keydown", (event) => {
    if (isTheBrowsers(event)) {
      // A held Enter would press whatever the next screen focuses.
      if (event.repeat && event.key === "Enter") event.preventDefault();
    } else if (page.press(event.key, event.code)) {
      event.preventDefault();
      used();
    }
  });
  addEventListener("keyup", (event) => page.release(event.code));
  addEventListener("blur", () => page.release());
}

/**
 * Makes the wheel step through the moves, wherever it has no page to scroll.
 * @type {(box: HTMLElement, step: (seek: Seek) => void) => void}
 */
export function listenToWheel(box, step) {
  let turned = 0;
  /** @param {WheelEvent} event */
  const turn = ({ ctrlKey, deltaY }) => {
    turned += ctrlKey || document.documentElement.scrollHeight > innerHeight ? 0 : deltaY;
    if (Math.abs(turned) < PIXELS_PER_STEP) return;
    step(turned < 0 ? "Back" : "Forward");
    turned = 0;
  };
  box.addEventListener("wheel", turn, { passive: true });
}
