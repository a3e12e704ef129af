// The Verilated video page: takes a batch of writes, and posts the next frame from its pins.

import powerOn from "./video.js";

const FRAME_BYTES = 640 * 480 * 4;
// Left to fetch it, Emscripten complains of a server that does not know its type.
const hardware = fetch("video.wasm").then(async (file) => powerOn({ wasmBinary: await file.arrayBuffer() }));

/** @param {Uint32Array} writes */
async function show(writes) {
  const video = await hardware;
  for (let at = 0; at < writes.length; at += 2) video._write_word(writes[at], writes[at + 1]);
  const start = video._next_frame();
  if (start === 0) throw new Error("the VGA pins carry no picture");
  const pixels = new Uint8ClampedArray(video.HEAPU8.subarray(start, start + FRAME_BYTES));
  postMessage({ pixels, cycles: video._cycle_count() });
}

/** @param {MessageEvent<Uint32Array>} message */
onmessage = ({ data }) => show(data).catch(reportError);
