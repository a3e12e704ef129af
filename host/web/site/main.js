// Connects the console to the browser.

import { element } from "./dom.js";
import { Page } from "./gomoku.js";
import { listenToButtons, listenToKeys, listenToPointer } from "./input.js";
import { load } from "./load.js";
import { lock } from "./lock.js";
import { pollPads, rumble } from "./pads.js";
import { Picture } from "./picture.js";
import * as storage from "./storage.js";
import { sound } from "./sound.js";
import { Engine } from "./engine.js";
import { setUpFiles, setUpFullScreen, setUpLinks } from "./tools.js";

/** How many announcements a screen reader can go back over. */
const MAX_ANNOUNCEMENTS = 8;

let [timer, hasMoved] = [0, false];
/** Until the console has started, there is nothing to save or to tell. */
let stopPlay = () => {};
/** @type {(text: string) => void} */
let notify = () => {};

const loading = load();
await lock(async () => {
  stopPlay();
  hasMoved = true;
  const dialog = element("moved", HTMLDialogElement);
  dialog.addEventListener("close", () => location.reload());
  dialog.showModal();
  await storage.close("the game has moved to another tab");
});
const closed = () => notify("The browser has closed or cleared its storage. What you do from now on is saved again.");
const storageError = await storage.open(closed).catch((/** @type {Error} */ error) => error);
const module = await loading;
if (hasMoved) await storage.close("the game has moved to another tab").then(() => new Promise(() => {}));

/** @type {(cause: string | undefined) => void} */
const warn = (cause) => void (cause && page.notify(`Cannot save: ${cause}. Play goes on.`));
const fail = () => page.notify("The engine has failed. Reload the page.");
const engine = new Engine(module, (reply) => page.reply(reply), (name, bytes) => storage.put(name, bytes).then(warn), fail);
/** @type {Browser} */
const browser = {
  start: (id, message) => hasMoved || engine.start(id, message),
  cancel: (id) => hasMoved || engine.cancel(id),
  put: (id, name, bytes) => storage.put(name, bytes).then((cause) => page.answer_put(id, cause)),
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

notify = (text) => page.notify(text);
stopPlay = () => {
  page.pause();
  engine.end();
};
page.tick();
warn(storageError?.name);
listenToKeys(page);
listenToButtons(page);
picture.viewports.forEach((viewport) => listenToPointer(page, viewport));
pollPads(page);
setUpFiles(page);
setUpLinks(page);
setUpFullScreen();
document.addEventListener("visibilitychange", () => document.hidden && page.pause());

// Without it the page still plays, but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});
