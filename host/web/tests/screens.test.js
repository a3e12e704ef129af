// Every screen, reached with the mouse, then checked by axe-core and measured at each size.

/** @import { Person } from "./harness.js" */
import assert from "node:assert/strict";
import { axe, measure } from "./audit.js";
import { BROWSER } from "./browsers.js";
import { PICTURES, SIZES, scenario, until } from "./harness.js";

const NOTES = "(;SZ[15]PB[Ann]PW[Bob]DT[2024-04-25];B[hh];W[ig];B[ii];W[gg];B[hg]LB[hf:A][jj:五](;W[hf]C[The usual reply. It keeps both lines open.])(;W[hi]))";

/** Sets the browser's own text size where a test can, and elsewhere the root's. @type {(person: Person) => Promise<(pixels: number) => Promise<unknown>>} */
async function textSizer(person) {
  if (BROWSER !== "chromium") return (pixels) => person.evaluate((it) => void (document.documentElement.style.fontSize = `${it}px`), pixels);
  const tools = await person.page.context().newCDPSession(person.page);
  await tools.send("Page.enable");
  return (standard) => tools.send("Page.setFontSizes", { fontSizes: { standard } });
}

/** @type {(name: string, steps: (person: Person, check: (screen: string, name?: string) => Promise<void>) => Promise<void>) => void} */
const tour = (name, steps) =>
  scenario(name, {}, async (person) => {
    /** @type {string[]} */
    const faults = [];
    const setTextSize = await textSizer(person);
    await steps(person, async (screen, name = screen) => {
      await person.reach(screen);
      await person.evaluate(() => Promise.allSettled(document.getAnimations().map((it) => it.finished)).then(() => {}));
      /** @type {(where: string, found: string[]) => void} */
      const note = (where, found) => void faults.push(...found.slice(0, 3).map((fault) => `${name}, ${where}: ${fault}`));
      note("axe", await axe(person));
      if (BROWSER === "chromium") {
        await person.page.emulateMedia({ colorScheme: "dark" });
        note("axe in the dark", await axe(person, ["color-contrast"]));
        await person.picture(`dark-${name}`);
        await person.page.emulateMedia({ colorScheme: "light" });
      }
      for (const [device, size] of Object.entries(SIZES)) {
        await person.tab.resize(...size);
        // A finger has one more button.
        await person.evaluate((it) => void (document.body.dataset.device = it), device === "desk" ? "mouse" : "touch");
        for (const [suffix, pixels] of /** @type {const} */ ([["-200", 32], ["", 16]])) {
          await setTextSize(pixels);
          if (PICTURES || BROWSER !== "chromium") await person.settle();
          note(device + suffix, await person.evaluate(measure));
          await person.picture(`${device}${suffix}-${name}`);
        }
      }
    });
    assert.deepEqual(faults, []);
  });

tour("the screens of a game", async (person, check) => {
  await person.visit("", "title");
  await check("title");
  await person.use("Options", "Move numbers", "Evaluation bar", "Coach");
  await check("options");
  await person.use("Back", "Play a friend");
  await check("setup");
  await person.use("Start");
  await person.play("h8 h9 i7 g9 j8 i8 j7 j9 k9 h6 h7 k7 j6");
  await person.see(/Good moves/);
  await check("game");
  await person.use("Pause");
  await check("pause");
  await person.use("Offer a draw");
  await check("draw-offer");
  await person.use("Play on", "Pause", "Resign");
  await check("resign");
  await person.use("Play on");
  await person.play("a1 j5 a2 j4");
  await check("winner");
  await person.use("Review the game");
  await until("the review", async () => (await person.texts(".move .Bad")).length > 0);
  await person.use("Previous mistake");
  await check("review");
  await person.use("Why");
  await check("review", "reason");
  await person.use("Back to the game", "Try again");
  await check("retry");
});

tour("the screens of the openings and of learning", async (person, check) => {
  await person.visit("new", "setup");
  await person.pick("Opponent", "A friend");
  await person.pick("Opening", "Swap2");
  await person.pick("Clock", "5 min");
  await person.use("Start");
  await person.play("h8 i9 g10");
  await check("swap2");
  await person.visit("new", "setup");
  await person.pick("Rule", "Renju");
  await person.pick("Opening", "Soosõrv-8");
  await person.use("Start");
  await person.play("h8 i9 g8");
  await person.use("Take white");
  await person.play("g10");
  await check("opening");
  await person.visit("lessons", "lessons");
  await check("lessons");
  await person.use("4.", "Show me");
  await check("lesson");
  await person.visit("puzzles", "puzzles");
  await check("puzzles");
  await person.use("1.");
  await check("puzzle");
  await person.use("Pause", "The solution");
  await person.see(/Stone 1 of/);
  await check("solution");
  await person.visit("puzzles", "puzzles");
  await person.use((await person.texts(".row")).find((row) => row.includes("Defend")) ?? "a defence");
  await check("defence");
  await person.visit("help", "help");
  await person.use("Previous page");
  await check("help");
  await person.visit("train", "train");
  await check("train");
});

tour("the screens of analysis, players and files", async (person, check) => {
  await person.visit("players", "players");
  await person.use("New player");
  await person.press("M i a");
  await check("name");
  await person.use("Done");
  await check("players");
  await person.use("Remove");
  await check("remove");
  await person.use("Keep", "Back", "Open");
  await check("title", "open");
  await person.drop(["notes.sgf", NOTES]);
  await person.see(/Depth/);
  await check("analysis");
  await person.use("2.");
  await check("analysis", "line");
  await person.use("Board", "Share");
  await check("analysis", "share");
  await person.use("Close", "Menu");
  await check("analysis-menu");
  await person.use("Read comment");
  await check("comment");
  await person.use("Close", "Menu", "Write a note");
  await check("note");
  await person.use("Close", "Menu", "Add to book", "Previous move", "Menu", "Book");
  await person.see(/Known moves/);
  await check("analysis", "book");
  await person.use("Menu", "Set up stones");
  await person.play("c3");
  await check("editor");
  await person.visit("games", "games");
  await check("games");
  await person.use("Menu");
  await check("games-menu");
  await person.visit("", "title");
  await person.use("VGA picture");
  await person.see(/VGA pins|model of/);
  await check("title", "vga");
});
