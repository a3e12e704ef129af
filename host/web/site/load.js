/**
 * Compiles a module of the site as it arrives, whatever type the server gives its file.
 * @param {string} name
 */
export async function compile(name) {
  const file = await fetch(name);
  if (!file.ok) throw new Error(`${name}: status ${file.status}`);
  return WebAssembly.compileStreaming(new Response(file.body, { headers: { "content-type": "application/wasm" } }));
}
