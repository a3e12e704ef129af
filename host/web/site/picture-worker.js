// Takes a view, and posts its picture: from the model, or from the pins of the Verilated video design.
// With a pixel, it posts what lies there.

import init, { Video } from "./gomoku_picture.js";
import { compile } from "./load.js";

/** @typedef {{view: string, usesVerilog?: boolean, pixel?: [number, number], click?: string}} Question */

const FRAME_BYTES = 640 * 480 * 4;
const ready = compile("gomoku_picture_bg.wasm").then(async (module) => (await init({ module_or_path: module })) && new Video());
/** @type {ReturnType<typeof powerOn> | undefined} */
let hardware;

async function powerOn() {
  // Left to fetch it, Emscripten complains of a server that does not know its type.
  const [script, file] = await Promise.all([import("./video.js"), fetch("video.wasm")]);
  return script.default({ wasmBinary: await file.arrayBuffer() });
}

/** @param {Question} question */
async function answer({ view, usesVerilog, pixel, click }) {
  const video = await ready;
  if (pixel) return { target: video.target(view, ...pixel), click };
  if (!usesVerilog) return { pixels: video.pixels(view) };
  const [design, writes] = [await (hardware ??= powerOn()), video.writes(view)];
  for (let at = 0; at < writes.length; at += 2) design._write_word(writes[at], writes[at + 1]);
  const start = design._next_frame();
  if (start === 0) throw new Error("the VGA pins carry no picture");
  return { pixels: new Uint8ClampedArray(design.HEAPU8.subarray(start, start + FRAME_BYTES)), cycles: design._cycle_count() };
}

/** @param {MessageEvent<Question>} message */
onmessage = ({ data }) => answer(data).then((reply) => postMessage(reply), reportError);
