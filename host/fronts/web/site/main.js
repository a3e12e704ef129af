// Joins the console to the browser.

import { element } from "./dom.js";
import { Page } from "./gomoku.js";
import { followButtons, followKeys, followPointer } from "./hands.js";
import { load } from "./load.js";
import { followPads, rumble } from "./pads.js";
import { Picture } from "./picture.js";
import * as shelf from "./shelf.js";
import { sound } from "./sound.js";
import { Thinker } from "./thinker.js";
import { offerFiles, offerFullScreen, offerLinks } from "./tools.js";

/** A screen reader can go back over this many. */
const KEPT_NEWS = 8;

// Two tabs would overwrite each other's saves, so the older one stops.
const tabs = new BroadcastChannel("gomoku");
tabs.postMessage("opened");

/** @param {string} cause */
const warn = (cause) => page.tell(`Cannot save: ${cause}. Play goes on.`);
const opening = shelf.open(warn).catch((/** @type {Error} */ error) => error);
const module = await load();
const refusal = await opening;

let [alarm, hasMoved] = [0, false];
const fail = () => page.tell("The engine has failed; the game is saved. Reload the page.");
const thinker = new Thinker(module, (answer) => page.answer(answer), fail);
/** @type {Surroundings} */
const surroundings = {
  think: (assignment) => hasMoved || thinker.think(assignment),
  sound,
  rumble,
  announce(text) {
    const news = element("news", HTMLElement);
    news.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (news.childElementCount > KEPT_NEWS) news.firstElementChild?.remove();
  },
  stir(wake) {
    picture.stir();
    clearTimeout(alarm);
    if (wake !== undefined && !hasMoved) alarm = window.setTimeout(() => page.tick(), Math.ceil(wake));
  },
  today() {
    const now = new Date();
    return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  },
};
const page = new Page(surroundings, Math.random() * 2 ** 32, matchMedia("(pointer: fine)").matches);
const picture = new Picture(page);

thinker.think();
page.tick();
if (refusal) warn(refusal.name);
followKeys(page);
followButtons(page);
picture.panes.forEach((pane) => followPointer(page, pane));
followPads(page);
offerFiles(page);
offerLinks(page);
offerFullScreen();
document.addEventListener("visibilitychange", () => document.hidden && page.pause());

tabs.onmessage = () => {
  hasMoved = true;
  shelf.mirror(shelf.contents(), () => {});
  thinker.end();
  const dialog = element("moved", HTMLDialogElement);
  dialog.addEventListener("close", () => location.reload());
  dialog.showModal();
};

// Without it the page still plays, but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});
