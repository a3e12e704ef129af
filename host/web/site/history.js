// Keeps the browser's history in step with the console's screens, so that Back goes up one.
//
// Each entry's state is its trail: the console's depth at each of our entries up to that one.

/** @import { Page } from "./gomoku.js" */

/** Safari refuses a burst of changes to the history. */
const RETRY_MS = 1000;

/** @returns {number[] | undefined} */
const storedTrail = () => history.state?.trail;

/** Some programs escape the colons and slashes of a link. */
const address = () => new URLSearchParams(`link=${location.hash.slice(1).replaceAll("&", "%26").replaceAll("+", "%2B")}`).get("link") ?? "";

export class History {
  #page;
  #trail = storedTrail()?.slice(0, -1) ?? [];
  /** The console's. */
  #place = { address: "", depth: 1 };
  /** Whether the browser is on its way to an entry that we have asked for. */
  #isMoving = false;
  /** Whether the entry is yet to be added to the trail, as after a load or a change in the address bar. */
  #isNew = true;
  #timer = 0;

  /**
   * Goes to the address that the page was opened at.
   * @param {Page} page
   * @param {Send} send
   */
  constructor(page, send) {
    this.#page = page;
    history.scrollRestoration = "manual";
    page.visit(address(), Boolean(storedTrail()));
    addEventListener("popstate", () => this.#arrive(send));
  }

  /** @param {Send} send */
  #arrive(send) {
    const [from, to, wasMoving] = [this.#trail, storedTrail(), this.#isMoving];
    [this.#trail, this.#isNew, this.#isMoving] = [to ?? from, !to, false];
    if (wasMoving && to) this.#page.tick();
    else if (!to || to.length >= from.length || to[to.length - 1] >= this.#place.depth) this.#page.visit(address(), Boolean(to));
    else for (let steps = from.length - to.length; steps > 0; steps--) send("Back");
  }

  /** Takes the console's place after any change. @param {{address: string, depth: number}} place */
  follow(place) {
    const [{ address, depth }, trail] = [(this.#place = place), this.#trail];
    clearTimeout(this.#timer);
    if (this.#isMoving) return;
    const last = trail[trail.length - 1];
    const kept = Math.max(0, trail.map((it) => it <= depth).lastIndexOf(true));
    if (!this.#isNew && depth < last && kept < trail.length - 1) {
      this.#isMoving = true;
      return history.go(kept - (trail.length - 1));
    }
    const url = new URL(address ? `#${address}` : "", location.href).href;
    if (!this.#isNew && depth === last && url === location.href) return;
    const isDeeper = !this.#isNew && depth > last;
    const next = [...(this.#isNew || isDeeper ? trail : trail.slice(0, -1)), depth];
    try {
      history[isDeeper ? "pushState" : "replaceState"]({ trail: next }, "", url);
      [this.#trail, this.#isNew] = [next, false];
    } catch {
      this.#timer = window.setTimeout(() => this.follow(place), RETRY_MS);
    }
  }
}
