/**
 * A file of the site, or nothing if it cannot be had. It waits, as a search cannot be suspended.
 * @param {string} name
 */
export function fetchWeights(name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(name, import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(/** @type {ArrayBuffer} */ (request.response)) : undefined;
}
