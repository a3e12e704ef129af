import init from "./gomoku.js";

/**
 * Makes the module's functions ready, whatever type the server gives its file.
 * @returns {Promise<WebAssembly.Module>}
 */
export async function load() {
  const module = await WebAssembly.compile(await (await fetch("gomoku_bg.wasm")).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}
