// The user's files, in IndexedDB. The engine cannot wait for that, so each worker has a copy of the list, which it brings
// up to date before a request. What the request changed is then stored in one transaction.

/**
 * @typedef {{name: string, modified: number, content: Uint8Array | Blob | null}} Change Null is a file that was removed.
 * @typedef {Change & {revision: number}} Stored Each transaction has a higher revision than all before it.
 */

const VERSION = 1;
/** A larger file is kept as a Blob, which takes no memory until it is read. */
const MAX_SMALL_BYTES = 64 << 10;

/** @type {Promise<IDBDatabase> | null} */
let database = null;
/** @type {Map<string, Stored>} */
const stored = new Map();
let seenRevision = 0;
/** @type {Map<string, Change>} What is not stored yet. If the browser is full, it waits here. */
let changes = new Map();
/** @type {Map<string, number | undefined>} Each with the revision that its change is made from. */
const locked = new Map();

export const isSaved = () => changes.size === 0;

/**
 * Runs the `work`, and again if another worker has meanwhile changed a file that it locked.
 * @template T
 * @param {() => T} work
 * @returns {Promise<T>}
 */
export async function withFiles(work) {
  for (;;) {
    const isFresh = await refresh().then(
      () => true,
      () => false,
    );
    const earlier = new Map(changes);
    for (const name of locked.keys()) if (!changes.has(name)) locked.delete(name);
    const result = (async () => work())();
    await result.catch(() => null);
    const overtaken = isFresh && !isSaved() && (await store().catch(() => null));
    if (!overtaken) return result;
    changes = earlier;
    changes.delete(overtaken);
  }
}

/** @param {string} folder */
export function list(folder) {
  const files = [...new Map([...stored, ...changes]).values()].filter(({ name }) => name.startsWith(`${folder}/`));
  const lengthOf = (/** @type {Uint8Array | Blob} */ content) =>
    content instanceof Blob ? content.size : content.length;
  return JSON.stringify(
    files.flatMap(({ name, content, modified }) => (content ? [[name, lengthOf(content), modified]] : [])),
  );
}

/** @param {string} name */
export function read(name) {
  const content = find(name)?.content;
  return content instanceof Blob ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(content)) : content;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function write(name, bytes) {
  const modified = Math.max(Date.now(), (find(name)?.modified ?? 0) + 1);
  changes.set(name, { name, modified, content: bytes.length > MAX_SMALL_BYTES ? new Blob([bytes]) : bytes });
}

/** @param {string} name */
export function remove(name) {
  if (find(name)?.content) changes.set(name, { name, modified: Date.now(), content: null });
}

/** @param {string} name */
export const lock = (name) => void (locked.has(name) || locked.set(name, stored.get(name)?.revision));

/** @param {string} name */
const find = (name) => changes.get(name) ?? stored.get(name);

async function refresh() {
  const files = (await open()).transaction("files").objectStore("files");
  /** @type {Stored[]} */
  const newer = await resultOf(files.index("revision").getAll(IDBKeyRange.lowerBound(seenRevision, true)));
  for (const file of newer) stored.set(file.name, file);
  seenRevision = newer.at(-1)?.revision ?? seenRevision;
}

/** If another worker has changed a file that is locked here, it stores nothing and returns that name. */
async function store() {
  const transaction = (await open()).transaction("files", "readwrite");
  const files = transaction.objectStore("files");
  for (const [name, known] of locked) if ((await resultOf(files.get(name)))?.revision !== known) return name;
  const revision = Number((await resultOf(files.index("revision").openKeyCursor(null, "prev")))?.key ?? 0) + 1;
  for (const change of changes.values()) files.put({ ...change, revision });
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  changes.clear();
  return null;
}

/** The user may clear the site's data while it is open. */
function open() {
  const forget = () => {
    [database, seenRevision] = [null, 0];
    stored.clear();
  };
  if (!database) {
    const request = indexedDB.open("touchmove", VERSION);
    request.onupgradeneeded = () =>
      request.result.createObjectStore("files", { keyPath: "name" }).createIndex("revision", "revision");
    database = resultOf(request);
    database.then((opened) => (opened.onclose = forget), forget);
  }
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }),
  );
