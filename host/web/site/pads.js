// Game pads. A browser tells only of their arrival, so they are polled while there is one.

/** @import { Page } from "./gomoku.js" */

/** @returns {Gamepad[]} */
const pads = () => (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);

/** @param {Page} page */
export function pollPads(page) {
  /** @type {Map<number, string>} */
  const states = new Map();
  const poll = () => {
    const present = pads();
    for (const { index, buttons, axes } of present) {
      const down = buttons.slice(0, 16).reduce((all, it, at) => all | (Number(it.pressed) << at), 0);
      const [x = 0, y = 0] = axes;
      const state = [down, x, y].join();
      if (states.get(index) !== state) page.pad(index, down, x, y);
      states.set(index, state);
    }
    for (const index of states.keys()) {
      if (!present.some((pad) => pad.index === index) && states.delete(index)) page.lose_pad(index);
    }
    if (states.size > 0) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => states.size === 0 && poll());
  poll();
}

/** @type {Browser["rumble"]} */
export function rumble(slot, strongMagnitude, weakMagnitude, duration) {
  for (const pad of pads().filter(({ index }) => slot === undefined || index === slot)) {
    // A pad with no motors refuses.
    pad.vibrationActuator?.playEffect("dual-rumble", { duration, strongMagnitude, weakMagnitude }).catch(() => {});
  }
}
