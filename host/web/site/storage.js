// Values by name: in memory, so that the console can read them at once, and written through to IndexedDB.

/** Text is stored as a string, as it was by every earlier version. @typedef {string | Uint8Array} Value */
/** @typedef {(name: string, bytes: Uint8Array | undefined) => void} Writer */

const STORE = "texts";
/** @type {Map<string, Value>} */
let values = new Map();
/** @type {Writer} */
let writer = () => {};
/** None while the database is closed. @type {IDBDatabase | undefined} */
let database;
/** The puts that wait for it to open again. @type {Promise<unknown> | undefined} */
let reopening;
/** The transaction for this task's puts. @type {{transaction: IDBTransaction, done: Promise<void>} | undefined} */
let batch;
/** @type {Promise<unknown>} */
let lastPut = Promise.resolve();
/** Why nothing may be stored, if that is so. */
let refusal = "the browser's storage is not open";
let onClose = () => {};

/** @returns {string[]} */
export const names = () => [...values.keys()];

/** @type {(name: string) => Uint8Array | undefined} */
export function read(name) {
  const value = values.get(name);
  return typeof value === "string" ? new TextEncoder().encode(value) : value;
}

/** @type {(name: string, bytes: Uint8Array | undefined) => Value | undefined} */
function remember(name, bytes) {
  if (!bytes) return void values.delete(name);
  try {
    values.set(name, new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
  } catch {
    values.set(name, bytes);
  }
  return values.get(name);
}

/** A worker's write, which the page stores. @type {Writer} */
export function write(name, bytes) {
  remember(name, bytes);
  writer(name, bytes);
}

/** What a worker needs. @returns {Map<string, Value>} */
export const trainees = () => new Map([...values].filter(([name]) => name.startsWith("trainee/")));

/**
 * Makes this a worker's copy of the page's storage.
 * @param {Map<string, Value>} copy
 * @param {Writer} post
 */
export function mirror(copy, post) {
  [values, writer] = [copy, post];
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

async function connect() {
  const request = indexedDB.open("gomoku", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const connection = await result(request);
  // The browser closes it when the site's data is cleared, and asks for that before a deletion.
  connection.onclose = connection.onversionchange = () => {
    connection.close();
    database = undefined;
    onClose();
  };
  return (database = connection);
}

/**
 * Loads what is stored. If that fails, nothing is ever stored, since it might replace what could not be read.
 * @param {() => void} closed is called if the browser closes the database.
 */
export async function open(closed) {
  onClose = closed;
  const stored = (await connect()).transaction(STORE).objectStore(STORE);
  const [keys, all] = await Promise.all([result(stored.getAllKeys()), result(stored.getAll())]);
  values = new Map(keys.map((key, index) => [String(key), all[index]]));
  refusal = "";
}

/** Refuses all later puts, and waits for the earlier ones. @param {string} why */
export async function close(why) {
  refusal = why;
  await lastPut;
}

/** @type {(connection: IDBDatabase, name: string, value: Value | undefined) => Promise<void>} */
function addToBatch(connection, name, value) {
  if (!batch) {
    const transaction = connection.transaction(STORE, "readwrite", { durability: "strict" });
    /** @type {Promise<void>} */
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new Error("the browser refused"));
    });
    batch = { transaction, done };
    // Left to end by itself, it would be dropped if the page closed first.
    queueMicrotask(() => {
      batch = undefined;
      transaction.commit();
    });
  }
  if (value === undefined) batch.transaction.objectStore(STORE).delete(name);
  else batch.transaction.objectStore(STORE).put(value, name);
  return batch.done;
}

/** @type {(name: string, value: Value | undefined) => Promise<void>} */
async function store(name, value) {
  if (refusal) throw new Error(refusal);
  try {
    if (database && !reopening) return addToBatch(database, name, value);
  } catch {
    // It has been closed, and no event has said so yet.
    database = undefined;
  }
  await (reopening ??= connect().finally(() => (reopening = undefined)));
  if (!database) throw new Error("the browser has closed its storage");
  return addToBatch(database, name, value);
}

/**
 * Stores a value, or with none removes it. It never throws, and gives the cause if it failed.
 * @type {(name: string, bytes: Uint8Array | undefined) => Promise<string | undefined>}
 */
export function put(name, bytes) {
  const stored = store(name, remember(name, bytes));
  lastPut = Promise.allSettled([lastPut, stored]).then(() => {});
  return stored.then(
    () => undefined,
    (/** @type {Error} */ error) => error.message.replace(/\.$/, "") || error.name,
  );
}
