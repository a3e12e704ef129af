// What must hold on every screen: axe-core's rules, and the sizes of text and controls.

/** @import { Person } from "./harness.js" */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe-core finds with all its default rules, or with only these. @type {(person: Person, rules?: string[]) => Promise<string[]>} */
export async function axe(person, rules) {
  if (!(await person.evaluate(() => "axe" in window))) {
    // The page's policy lets in only the site's own scripts.
    person.site.changes.set("axe.js", AXE);
    await person.evaluate(() => new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src: "axe.js", onload, onerror }))).then(() => {}));
  }
  return person.evaluate(async (runOnly) => {
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await Reflect.get(window, "axe").run({ ...(runOnly && { runOnly }), resultTypes: ["violations"], preload: false });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 100)}: ${nodes[0].failureSummary}`);
  }, rules);
}

/**
 * In the page: each text under 14 px, each control under 44 px, and whatever is cut off or spills out of its
 * control. The board's points are exempt from the 44 px, since 15 of them must fit the width of a phone.
 */
export function measure() {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const width = document.documentElement.clientWidth;
  const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  if (scope.scrollWidth > scope.clientWidth) faults.push("the dialog scrolls sideways");
  for (const control of scope.querySelectorAll("button, a, input, select, textarea")) {
    const box = control.getBoundingClientRect();
    if (box.width > 0 && Math.min(box.width, box.height) < 43.99) faults.push(`small control: ${control.outerHTML.slice(0, 80)}`);
    if (control instanceof HTMLSelectElement && box.width > 0) {
      const [ruler, { font, paddingLeft, paddingRight }] = [document.createElement("canvas").getContext("2d"), getComputedStyle(control)];
      const needed = Object.assign(ruler ?? {}, { font }) && (ruler?.measureText(control.value).width ?? 0);
      if (needed > control.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight)) faults.push(`cut off: ${control.value}`);
    }
  }
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const [parent, range] = [/** @type {Element} */ (text.parentElement), new Range()];
    range.selectNodeContents(text);
    const box = range.getBoundingClientRect();
    if (!text.nodeValue?.trim() || box.width === 0 || parent.closest(".unseen, option")) continue;
    if (parseFloat(getComputedStyle(parent).fontSize) < 14) faults.push(`small text: ${text.nodeValue}`);
    const room = (parent.closest("button, li, .card, #board, dialog, #panel > *, header") ?? document.body).getBoundingClientRect();
    const isAcross = box.left >= Math.max(0, room.left) - 1 && box.right <= Math.min(width, room.right) + 1;
    const isDown = parent.closest("button") === null || (box.top >= room.top - 2 && box.bottom <= room.bottom + 2);
    for (const { index, 0: word } of parent.closest("#toolbar") ? text.nodeValue.matchAll(/\S+/g) : []) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getBoundingClientRect().height > 1.8 * parseFloat(getComputedStyle(parent).fontSize)) faults.push(`broken: ${word}`);
    }
    if (!isAcross || !isDown) faults.push(`cut off: ${text.nodeValue}`);
  }
  const board = document.querySelector("#stage")?.getBoundingClientRect();
  if (board && board.height > innerHeight + 1 && !document.body.classList.contains("vga")) faults.push("the board is higher than the window");
  return faults;
}
