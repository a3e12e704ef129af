// Games in and out of the page: files, links and the clipboard. Also the full screen.

import { element } from "./dom.js";
import { Page } from "./gomoku.js";
import { notify } from "./messages.js";

/** @type {(id: string, action: () => unknown) => void} */
const onClick = (id, action) => element(id, HTMLButtonElement).addEventListener("click", action);
/** @type {(event: Event) => boolean} */
const isInField = ({ target }) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/** @param {Page} page */
export function setUpOpening(page) {
  const [dialog, input, text] = [element("opening", HTMLDialogElement), element("files", HTMLInputElement), element("pasted", HTMLTextAreaElement)];
  /** @param {File[]} files */
  async function open(files) {
    dialog.close();
    for (const file of files) {
      const bytes = await file.slice(0, Page.most_file_bytes()).arrayBuffer().catch(() => notify(`Cannot read ${file.name}.`));
      if (bytes) page.open(file.name, new Uint8Array(bytes));
    }
    if (files.length > 1) page.visit("games", false);
  }
  /** @param {DataTransfer | null} data */
  const receive = (data) => (data?.files.length ? open([...data.files]) : page.paste(data?.getData("text/plain") ?? ""));

  onClick("open", () => dialog.showModal());
  onClick("choose", () => input.click());
  input.addEventListener("change", async () => {
    await open([...(input.files ?? [])]);
    // The same file may be chosen again.
    input.value = "";
  });
  element("pasting", HTMLFormElement).addEventListener("submit", () => {
    dialog.close();
    page.paste(text.value);
    text.value = "";
  });
  addEventListener("paste", (event) => isInField(event) || receive(event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isInField(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    receive(event.dataTransfer);
  });
}

/** @param {Page} page */
export function setUpSharing(page) {
  const [link, position] = ["link", "position"].map((id) => element(id, HTMLInputElement));
  onClick("share", () => {
    const [address, moves] = [page.link(), page.position()];
    link.value = new URL(address && `#${address}`, location.href).href;
    position.value = moves ?? "";
    element("position-field", HTMLElement).hidden = !moves;
    element("download", HTMLElement).hidden = !page.can_download();
    element("sharing", HTMLDialogElement).showModal();
  });
  for (const field of [link, position]) {
    onClick(`copy-${field.id}`, async () => {
      try {
        await navigator.clipboard.writeText(field.value);
        notify("Copied.");
      } catch {
        field.select();
        notify("The browser does not let the page copy, so the text is selected for you.");
      }
    });
  }
  element("send", HTMLElement).hidden = !navigator.share;
  // It is also refused when the person cancels.
  onClick("send", () => navigator.share({ title: document.title, url: link.value }).catch(() => {}));
  onClick("download", () => {
    const href = URL.createObjectURL(new Blob([page.sgf()], { type: "application/x-go-sgf" }));
    Object.assign(document.createElement("a"), { href, download: page.file_name() }).click();
    URL.revokeObjectURL(href);
  });
  addEventListener("copy", (event) => {
    const moves = page.position();
    if (!moves || isInField(event) || String(getSelection())) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", moves);
    notify("The moves are copied.");
  });
}

export function setUpFullScreen() {
  element("expand", HTMLButtonElement).hidden = !document.fullscreenEnabled;
  onClick("expand", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
}
