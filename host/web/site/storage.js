// Files by name: in memory, so that the console can read them at once, and written through to IndexedDB.

/** @typedef {(name: string, text: string | undefined) => void} Writer */

const STORE = "texts";
/** @type {Map<string, string>} */
let texts = new Map();
/** @type {Writer} */
let store = () => {};

/** @returns {string[]} */
export const names = () => [...texts.keys()];

/** @type {(name: string) => string | undefined} */
export const read = (name) => texts.get(name);

/** @type {Writer} */
export function write(name, text) {
  if (text === undefined) texts.delete(name);
  else texts.set(name, text);
  store(name, text);
}

/** @returns {Map<string, string>} */
export const contents = () => texts;

/**
 * Makes this a worker's copy of the page's storage.
 * @param {Map<string, string>} copy
 * @param {Writer} writer
 */
export function mirror(copy, writer) {
  [texts, store] = [copy, writer];
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Loads what is stored. From then on, the writes of one task are stored together or not at all.
 * @param {(cause: string) => void} warn
 */
export async function open(warn) {
  const request = indexedDB.open("gomoku", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await result(request);
  const stored = database.transaction(STORE).objectStore(STORE);
  const [keys, values] = await Promise.all([result(stored.getAllKeys()), result(stored.getAll())]);
  texts = new Map(keys.map((key, index) => [String(key), String(values[index])]));

  /** @type {IDBTransaction | undefined} */
  let batch;
  store = (name, text) => {
    if (!batch) {
      const transaction = (batch = database.transaction(STORE, "readwrite"));
      transaction.onabort = () => warn(transaction.error?.name ?? "the browser refused");
      // Left to end by itself, it would be dropped if the page closed first.
      queueMicrotask(() => {
        batch = undefined;
        transaction.commit();
      });
    }
    if (text === undefined) batch.objectStore(STORE).delete(name);
    else batch.objectStore(STORE).put(text, name);
  };
}
