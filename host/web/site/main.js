// Connects the console to the browser.

import { element } from "./dom.js";
import { Engine } from "./engine.js";
import init, { Page } from "./gomoku.js";
import { History } from "./history.js";
import { describeClick, isPointing, listenToKeys, listenToWheel, useDevice } from "./input.js";
import { compile } from "./load.js";
import { lock } from "./lock.js";
import { announce, notify } from "./messages.js";
import { pollPads, rumble } from "./pads.js";
import { Picture } from "./picture.js";
import { ScreenView } from "./screen.js";
import { sound } from "./sound.js";
import * as storage from "./storage.js";
import { setUpFullScreen, setUpOpening, setUpSharing } from "./tools.js";
import { keepOffline } from "./updates.js";

let [timer, hasStopped] = [0, false];
/** The engine may reply many times in a frame, so what it changes waits for the next. Anything else is drawn at once. */
let [isReplying, isDue, frameRequest] = [false, false, 0];
/** Until the console has started, there is nothing to save. */
let stopPlay = () => {};

/** Pauses, and settles once all is saved. Nothing is stored after it. @param {string} why */
async function stop(why) {
  stopPlay();
  hasStopped = true;
  await storage.close(why);
}

async function openStorage() {
  await lock(async () => {
    const [saved, dialog] = [stop("the game has moved to another tab"), element("moved", HTMLDialogElement)];
    dialog.addEventListener("close", () => location.reload());
    dialog.showModal();
    await saved;
  });
  const closed = () => notify("The browser has closed or cleared its storage. What you do from now on is saved again.");
  return storage.open(closed).catch((/** @type {Error} */ error) => error);
}

const [storageError] = await Promise.all([openStorage(), compile("gomoku_bg.wasm").then((module) => init({ module_or_path: module }))]);
if (hasStopped) await stop("the game has moved to another tab").then(() => new Promise(() => {}));

/** @type {(cause: string | undefined) => void} */
const warn = (cause) => void (cause && notify(`Cannot save: ${cause}. Play goes on.`));
/** @param {string} message */
function reply(message) {
  isReplying = true;
  page.reply(message);
  isReplying = false;
}
const engine = new Engine(reply, (name, bytes) => storage.put(name, bytes).then(warn), notify);
/** @type {Browser} */
const browser = {
  start: (id, message) => hasStopped || engine.start(id, message),
  cancel: (id) => hasStopped || engine.cancel(id),
  put: (id, name, bytes) => storage.put(name, bytes).then((cause) => page.answer_put(id, cause)),
  sound,
  rumble,
  announce,
  notify,
  schedule(wake) {
    if (isReplying) frameRequest ||= requestAnimationFrame(draw);
    else if (!isDue) queueMicrotask(draw);
    isDue ||= !isReplying;
    clearTimeout(timer);
    if (wake !== undefined && !hasStopped) timer = window.setTimeout(() => page.tick(), Math.ceil(wake));
  },
  today() {
    const now = new Date();
    return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  },
};
const page = new Page(browser, Math.random() * 2 ** 32);
/** The screen that the last click was on. */
let clicked = "";
/** @type {Send} */
function send(intent, click) {
  // The console times double clicks too, but a slow device may be late with the second.
  if (click && click.detail > 1 && clicked !== frame.screen) return;
  if (click) clicked = frame.screen;
  page.perform(JSON.stringify(intent), describeClick(click));
}
const [screen, picture, places] = [new ScreenView(send), new Picture(page), new History(page, send)];

let drawn = "";
/** @type {Frame} */
let frame;
function draw() {
  cancelAnimationFrame(frameRequest);
  [isDue, frameRequest] = [false, 0];
  if (hasStopped) return;
  const json = page.frame();
  element("start", HTMLElement).hidden = true;
  element("app", HTMLElement).hidden = false;
  if (json !== drawn) screen.draw((frame = JSON.parse((drawn = json))));
  places.follow(frame);
  picture.draw();
}

/** A key or a pad has acted on the console's cursor, so the focus goes there once that is drawn. */
function followCursor() {
  const name = frame.screen;
  useDevice("keys");
  queueMicrotask(() => name !== frame.screen || isPointing() || screen.followCursor());
}

stopPlay = () => {
  page.pause();
  engine.end();
};
warn(storageError?.name);
listenToKeys(page, followCursor);
listenToWheel(element("stage", HTMLElement), (seek) => frame.canSeek && send({ Seek: seek }));
pollPads(page, followCursor);
setUpOpening(page);
setUpSharing(page);
setUpFullScreen();
document.addEventListener("visibilitychange", () => document.hidden && page.pause());

// Nothing else is fetched until the first picture is up.
requestAnimationFrame(() =>
  setTimeout(async () => {
    performance.mark("first picture");
    await engine.load();
    await keepOffline(() => stop("the page is being updated"));
  }),
);
