// Connects the console to the browser.

import { element } from "./dom.js";
import { Page } from "./gomoku.js";
import { listenToButtons, listenToKeys, listenToPointer } from "./input.js";
import { load } from "./load.js";
import { pollPads, rumble } from "./pads.js";
import { Picture } from "./picture.js";
import * as storage from "./storage.js";
import { sound } from "./sound.js";
import { Engine } from "./engine.js";
import { setUpFiles, setUpFullScreen, setUpLinks } from "./tools.js";

/** How many announcements a screen reader can go back over. */
const MAX_ANNOUNCEMENTS = 8;

// Two tabs would overwrite each other's saves, so the older one stops.
const tabs = new BroadcastChannel("gomoku");
tabs.postMessage("opened");

/** @param {string} cause */
const warn = (cause) => page.notify(`Cannot save: ${cause}. Play goes on.`);
const opening = storage.open(warn).catch((/** @type {Error} */ error) => error);
const module = await load();
const storageError = await opening;

let [timer, hasMoved] = [0, false];
const fail = () => page.notify("The engine has failed; the game is saved. Reload the page.");
const engine = new Engine(module, (reply) => page.reply(reply), fail);
/** @type {Browser} */
const browser = {
  start: (id, message) => hasMoved || engine.start(id, message),
  cancel: (id) => hasMoved || engine.cancel(id),
  sound,
  rumble,
  announce(text) {
    const log = element("announcements", HTMLElement);
    log.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (log.childElementCount > MAX_ANNOUNCEMENTS) log.firstElementChild?.remove();
  },
  schedule(wake) {
    picture.invalidate();
    clearTimeout(timer);
    if (wake !== undefined && !hasMoved) timer = window.setTimeout(() => page.tick(), Math.ceil(wake));
  },
  today() {
    const now = new Date();
    return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  },
};
const page = new Page(browser, Math.random() * 2 ** 32, matchMedia("(pointer: fine)").matches);
const picture = new Picture(page);

page.tick();
if (storageError) warn(storageError.name);
listenToKeys(page);
listenToButtons(page);
picture.viewports.forEach((viewport) => listenToPointer(page, viewport));
pollPads(page);
setUpFiles(page);
setUpLinks(page);
setUpFullScreen();
document.addEventListener("visibilitychange", () => document.hidden && page.pause());

tabs.onmessage = () => {
  hasMoved = true;
  storage.mirror(storage.contents(), () => {});
  engine.end();
  const dialog = element("moved", HTMLDialogElement);
  dialog.addEventListener("close", () => location.reload());
  dialog.showModal();
};

// Without it the page still plays, but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});
