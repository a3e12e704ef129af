// The buttons beside the picture: files, links and the full screen.

import { element } from "./dom.js";
import { Page } from "./gomoku.js";

/** @type {(id: string, action: () => unknown) => void} */
const onClick = (id, action) => element(id, HTMLButtonElement).addEventListener("click", action);

/** @param {Page} page */
export function setUpFiles(page) {
  /** @param {File | undefined} file */
  const open = (file) =>
    file
      ?.slice(0, Page.most_file_bytes())
      .arrayBuffer()
      .then(
        (bytes) => page.open(file.name, new Uint8Array(bytes)),
        () => page.notify(`Cannot read ${file.name}.`),
      );
  const input = element("file", HTMLInputElement);
  onClick("open", () => input.click());
  input.addEventListener("change", async () => {
    await open(input.files?.[0]);
    // The same file may be chosen again.
    input.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  onClick("download", () => {
    const href = URL.createObjectURL(new Blob([page.sgf()], { type: "application/x-go-sgf" }));
    Object.assign(document.createElement("a"), { href, download: "gomoku.sgf" }).click();
    URL.revokeObjectURL(href);
  });
}

/** @param {Page} page */
export function setUpLinks(page) {
  const [link, dialog] = [element("link", HTMLInputElement), element("sharing", HTMLDialogElement)];
  onClick("share", () => {
    link.value = new URL(`#${page.link()}`, location.href).href;
    dialog.showModal();
    link.select();
  });
  dialog.addEventListener("close", () => element("main", HTMLElement).focus());
  element("copy", HTMLButtonElement).hidden = !navigator.clipboard;
  onClick("copy", () => navigator.clipboard.writeText(link.value).catch(() => page.notify("The browser refused to copy.")));

  const follow = () => {
    if (!location.hash) return;
    // Some programs escape the colons and slashes of a link.
    page.open_link(new URLSearchParams(`link=${location.hash.slice(1)}`).get("link") ?? "");
    // A reload is to go on from where the player has got to.
    history.replaceState(null, "", location.pathname + location.search);
  };
  addEventListener("hashchange", follow);
  follow();
}

export function setUpFullScreen() {
  element("expand", HTMLButtonElement).hidden = !document.fullscreenEnabled;
  onClick("expand", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
}
