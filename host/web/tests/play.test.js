// Whole games: by the accessibility tree and keys, by touch and by a pad.

/** @import { Person } from "./harness.js" */
import assert from "node:assert/strict";
import { SIZES, scenario, until } from "./harness.js";

/** The role and the name of what has the focus, from the browser's own accessibility tree. @type {(person: Person) => Promise<() => Promise<string>>} */
async function screenReader(person) {
  const tools = await person.page.context().newCDPSession(person.page);
  return async () => {
    const { result } = await tools.send("Runtime.evaluate", { expression: "document.activeElement" });
    const { nodes } = await tools.send("Accessibility.getPartialAXTree", { objectId: result.objectId, fetchRelatives: false });
    return nodes[0].ignored ? "ignored" : `${nodes[0].role?.value} ${nodes[0].name?.value}`;
  };
}

scenario("a whole game is played from the accessibility tree and keys alone", { only: ["chromium"] }, async (person) => {
  const focus = await screenReader(person);
  /** @param {RegExp} wanted */
  const tabTo = async (wanted) => {
    for (let presses = 0; !wanted.test(await focus()); presses++) await (presses < 20 ? person.press("Tab") : assert.fail(`no ${wanted}`));
  };
  /** The latest lines of the live region, as the tree has them. */
  const heard = () => person.page.getByRole("log").ariaSnapshot();
  await person.tab.goto(person.site.url);
  await person.page.getByRole("button", { name: "Play now" }).waitFor();
  await tabTo(/^button Play now/);
  await person.press("Enter");
  assert.equal(await focus(), "gridcell H8, empty");

  const points = [..."ACEGIKMO"].flatMap((column) => [1, 3, 13, 15].map((row) => column + row));
  for (const point of points) {
    for (let at; !(at = (await focus()).split(/[ ,]/)[1]).match(`^${point}$`); ) {
      const across = Math.sign(point.charCodeAt(0) - at.charCodeAt(0));
      await person.press(across ? ["ArrowLeft", "", "ArrowRight"][across + 1] : Number(point.slice(1)) > Number(at.slice(1)) ? "ArrowUp" : "ArrowDown");
    }
    if (!(await focus()).endsWith("empty")) continue;
    await person.press("Enter");
    assert.doesNotMatch(await focus(), /empty/);
    const reply = await until("the reply", async () => (await heard()).match(new RegExp(`Black ${point}\\.[^]*White (\\w+)\\.[^]*(Your turn|White wins)`)));
    if (reply[2] === "White wins") break;
    assert.equal(await person.page.getByRole("gridcell", { name: `${reply[1]}, white, last move` }).count(), 1);
  }
  await until("the result", async () => (await focus()) === "heading Result" && /You lost/.test(await heard()));
  await tabTo(/^button Review the game/);
  await person.press("Enter");
  assert.equal(await focus(), "heading Review");
  assert.match(await person.page.getByRole("img", { name: /^Board/ }).ariaSnapshot(), /white, .*winning line/);
});

scenario("the mouse plays a whole game, with sound, which is then in the list", {}, async (person) => {
  await person.visit("", "title");
  await person.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      if (this.buffer?.getChannelData(0).some((sample) => sample > 0.1)) document.body.dataset.heard = "yes";
      start.call(this, when);
    };
  });
  await person.use("Play now");
  await person.lose((point) => person.play(point));
  assert.equal(await person.evaluate(() => document.body.dataset.heard), "yes");
  const game = await person.stones();
  await person.reload("review");
  await person.visit("games", "games");
  assert.deepEqual(await person.stones(), game);
});

scenario("a finger plays a whole game, with two taps for a stone or a tap and Place", { size: SIZES.phone, hasTouch: true, only: ["chromium"] }, async (person) => {
  await person.visit("", "title");
  await person.use("Play now");
  await person.play("b2");
  assert.deepEqual(await person.stones(), []);
  await person.lose(async (point) => {
    await person.play(point);
    await person.picture("phone");
    await (point === "h8" ? person.use("Place H8") : person.tab.tap(...(await person.find(`${point.toUpperCase()},`))));
  });
});

scenario("neither a double tap on Resume nor a second finger plays a stone", { size: SIZES.phone, hasTouch: true, only: ["chromium"] }, async (person) => {
  await person.visit("play", "game");
  await person.use("Pause");
  const resume = await person.find("Resume");
  await person.use("Resume");
  for (let taps = 0; taps < 2; taps++) await person.tab.tap(...resume);
  await person.play("m13");
  const [[x, y], [restX, restY]] = [await person.find("M13,"), await person.find("C3,")];
  const [resting, tapping] = [{ x: restX, y: restY, id: 0 }, { x, y, id: 1 }];
  const screen = await person.page.context().newCDPSession(person.page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [resting] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [resting, tapping] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.deepEqual(await person.stones(), []);
  await person.play("m13");
  assert.equal((await person.stones())[0], "m13");
});

scenario("a double click opens one screen, and R on a Russian keyboard plays a stone again", { only: ["chromium", "firefox"] }, async (person) => {
  await person.visit("", "title");
  await person.page.mouse.dblclick(...(await person.find("Puzzles")));
  await person.reach("puzzles");
  await person.use("Back", "Play a friend", "Start");
  await person.press("Enter Backspace");
  await person.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "к", code: "KeyR" })));
  assert.deepEqual(await person.stones(), ["h8"]);
});

scenario("a pad plays, is rumbled in two ways, and pauses the game when it is pulled", {}, async (person) => {
  const [A, UP] = [0, 12];
  await person.visit("", "title");
  await person.holdPad({});
  await person.hear(/Pad 1 is connected/);
  for (const button of [A, UP]) await person.tapPad({ button });
  await person.tapPad({ axes: [1, 0] });
  await person.tapPad({ button: A });
  assert.equal((await person.stones())[0], "i9");
  await person.hear(/^White/);
  await person.holdPad({ isPulled: true });
  await person.reach("pause");
  await person.holdPad({});
  for (const button of [UP + 1, UP + 1, A, UP + 1, A]) await person.tapPad({ button });
  await person.reach("winner");
  /** @type {GamepadEffectParameters[]} */
  const shakes = await person.evaluate(() => Reflect.get(window, "shakes"));
  assert.deepEqual([...new Set(shakes.map((shake) => shake.duration))], [140, 700]);
  assert.ok(shakes.every((shake) => Number(shake.strongMagnitude) > 0.1 && Number(shake.weakMagnitude) > 0.1));
});

scenario("the analysis board walks by its list, graph and arrows, and then gives way to a game", {}, async (person) => {
  await person.visit("freestyle:15:5:h8i9j8i8", "analysis");
  await person.use("1 Black");
  assert.deepEqual(await person.stones(), ["h8"]);
  await person.use("Next move");
  await person.hear(/Move 2: White I9/);
  await until("the graph", () => person.evaluate(() => document.querySelector("polyline")?.points.length === 5));
  const corner = await person.evaluate(() => document.querySelector(".graph")?.getBoundingClientRect().toJSON());
  await person.tab.click(corner.right - 8, corner.bottom - 20);
  await person.reachPosition("h8i9j8i8");
  await person.see(/Depth/);
  await person.use("Back", "Play now");
  await person.play("a1");
  await person.hear(/^White/);
});
