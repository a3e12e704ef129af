// Game pads. A browser tells only of their arrival, so they are polled while there is one.

/** @import { Page } from "./gomoku.js" */

/** @returns {Gamepad[]} */
const pads = () => (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);

/** The standard mapping's numbers for the D-pad and Start. */
const [UP, DOWN, LEFT, RIGHT, START] = [12, 13, 14, 15, 9];
/** A hat switch that is reported as one axis goes clockwise from up, from -1 to 1, and rests beyond that. */
const HAT = [[UP], [UP, RIGHT], [RIGHT], [DOWN, RIGHT], [DOWN], [DOWN, LEFT], [LEFT], [UP, LEFT]];

/**
 * The buttons that are down, by the standard mapping's numbers. A pad with no mapping has its D-pad on its
 * last axes: on one of ten, or else on two. Triggers may be there too, so an axis counts only once it has
 * been seen at rest, which `rested` remembers.
 * @type {(pad: Gamepad, rested: Set<number>) => number[]}
 */
function buttonsDown({ buttons, axes, mapping }, rested) {
  const down = buttons.flatMap(({ pressed }, at) => (pressed && at <= RIGHT ? at : []));
  if (mapping === "standard") return down;
  const last = axes.length - 1;
  if (axes.length === 10) {
    if (Math.abs(axes[last]) > 1.1) rested.add(last);
    return [...down, ...((rested.has(last) && HAT[Math.round((axes[last] + 1) * 3.5)]) || [])];
  }
  /** @type {(axis: number, less: number, more: number) => number[]} */
  const tilt = (axis, less, more) => {
    if (axes[axis] === 0) rested.add(axis);
    return axis > 3 && rested.has(axis) && Math.abs(axes[axis]) > 0.5 ? [axes[axis] < 0 ? less : more] : [];
  };
  // Linux gives an Xbox pad 11 buttons, of which Start is the eighth.
  const start = buttons.length === 11 && down.includes(7) ? [START] : [];
  return [...down, ...start, ...tilt(last - 1, LEFT, RIGHT), ...tilt(last, UP, DOWN)];
}

/**
 * @param {Page} page
 * @param {() => void} used is called while a button or the stick is held.
 */
export function pollPads(page, used) {
  /** @type {Map<number, {reading: string, rested: Set<number>}>} */
  const states = new Map();
  const poll = () => {
    const present = pads();
    for (const pad of present) {
      const state = states.get(pad.index) ?? { reading: "", rested: new Set() };
      const down = buttonsDown(pad, state.rested).reduce((all, at) => all | (1 << at), 0);
      const [x = 0, y = 0] = pad.axes;
      const reading = [down, x, y].join();
      if (state.reading !== reading) page.pad(pad.index, down, x, y);
      if (down || Math.hypot(x, y) > 0.5) used();
      states.set(pad.index, { ...state, reading });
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
