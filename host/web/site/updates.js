// Registers the service worker, and offers a new version of the site once that has it whole.

import { element } from "./dom.js";
import { announce } from "./messages.js";

/** @param {() => Promise<void>} stop pauses the game, and settles when it is saved. */
export async function keepOffline(stop) {
  // Without it the page still plays, but not offline.
  const registration = await navigator.serviceWorker?.register("offline.js").catch(() => {});
  if (!registration) return;
  const offer = () => {
    if (!registration.waiting || !navigator.serviceWorker.controller) return;
    element("update", HTMLElement).hidden = false;
    announce("A new version is ready.");
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // An installed page may go for weeks with no reload.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  element("upgrade", HTMLElement).onclick = async () => {
    await stop();
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  };
}
