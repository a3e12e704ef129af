// Messages: for a screen reader, and as toasts for the eye.

import { element } from "./dom.js";

/** How many announcements a screen reader can go back over. */
const MAX_ANNOUNCEMENTS = 12;
const MAX_TOASTS = 3;
/** How long a toast stays, and how much longer for each character. */
const [TOAST_MS, CHARACTER_MS] = [2500, 60];

/** @type {(text: string) => HTMLElement} */
const paragraph = (text) => Object.assign(document.createElement("p"), { textContent: text });

/** Tells a screen reader, which hears nothing from behind a dialog. @param {string} text */
export function announce(text) {
  // By then the frame that goes with it has opened or closed its dialog.
  setTimeout(() => {
    const log = [...document.querySelectorAll('dialog[open] [role="log"]')].pop() ?? element("log", HTMLElement);
    log.append(paragraph(text));
    if (log.childElementCount > MAX_ANNOUNCEMENTS) log.firstElementChild?.remove();
  });
}

/** Tells everybody. @param {string} text */
export function notify(text) {
  const [toasts, toast] = [element("toasts", HTMLElement), paragraph(text)];
  [...toasts.children].filter((other, index, all) => other.textContent === text || index <= all.length - MAX_TOASTS).forEach((it) => it.remove());
  toasts.append(toast);
  // Shown again, it comes above any dialog.
  setTimeout(() => [false, true].forEach((isShown) => toasts.togglePopover?.(isShown)));
  setTimeout(() => toast.remove(), TOAST_MS + CHARACTER_MS * text.length);
  announce(text);
}
