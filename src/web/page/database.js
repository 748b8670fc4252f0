// The library's games, in IndexedDB. A list needs only their entries, which are small.

import { checksum, content, newId, read, VERSION } from "./stored.js";

/**
 * @typedef {import("./stored.js").Game} Game
 * @typedef {{id: string, title: string, name?: string, savedAt: number, sum: string, source?: string, showing?: import("./stored.js").Showing}} Entry
 * @typedef {{games: IDBObjectStore, entries: IDBObjectStore}} Stores
 */

const STORES = ["games", "entries"];
const otherTabs = new BroadcastChannel("hoshi.library");
const changes = new EventTarget();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("hoshi", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name, { keyPath: "id" }));
  const opened = await answer(request);
  // Safari closes it behind a tab that was left alone.
  opened.onclose = () => (database = undefined);
  return opened;
}

/**
 * All of the work is done, or none.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<T>} work
 */
async function transact(mode, work) {
  const transaction = (await (database ??= open())).transaction(STORES, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const stores = { games: transaction.objectStore("games"), entries: transaction.objectStore("entries") };
  const worked = work(stores).catch((error) => {
    transaction.abort();
    throw error;
  });
  const [result] = await Promise.all([worked, committed]);
  if (mode === "readwrite") {
    otherTabs.postMessage(null);
    changes.dispatchEvent(new Event("change"));
  }
  return result;
}

/** @param {() => unknown} listener Is called after any tab has changed the library. */
export function onChange(listener) {
  otherTabs.addEventListener("message", listener);
  changes.addEventListener("change", listener);
}

/**
 * A game's name is its entry's, so that a tab which has the game open does not undo a renaming.
 * @param {Stores} stores
 * @param {Game} game
 */
async function write({ games, entries }, { name, ...game }) {
  const { id = "", title = "", savedAt = 0, source, showing } = game;
  const before = await answer(entries.get(id));
  games.put({ version: VERSION, ...game });
  entries.put({ id, title, name: before ? before.name : name, savedAt, sum: checksum(game.sgf), source, showing });
}

/** @param {Game} game */
export const put = (game) => transact("readwrite", (stores) => write(stores, game));

/**
 * The same, unless the library has a later state of it.
 * @param {Game} game
 */
export function putIfNewer(game) {
  return transact("readwrite", async (stores) => {
    const entry = await answer(stores.entries.get(game.id ?? ""));
    if (!entry || entry.savedAt < (game.savedAt ?? 0)) await write(stores, game);
  });
}

/**
 * Adds games from elsewhere. One that differs from its namesake is kept beside it.
 * @param {Game[]} others
 * @returns {Promise<number>} How many were new.
 */
export function merge(others) {
  return transact("readwrite", async (stores) => {
    let added = 0;
    for (const game of others) {
      for (const id of [`${game.id}`, `${game.id}-${content(game)}`, newId()]) {
        const namesake = await answer(stores.games.get(id));
        if (namesake && content(namesake) === content(game)) break;
        if (namesake) continue;
        await write(stores, { ...game, id });
        added += 1;
        break;
      }
    }
    return added;
  });
}

/** @param {string} id */
export const get = (id) => transact("readonly", async ({ games }) => read(await answer(games.get(id))));

/** @returns {Promise<Entry[]>} The latest first. */
export async function list() {
  const all = await transact("readonly", ({ entries }) => answer(entries.getAll()));
  return all.sort((a, b) => b.savedAt - a.savedAt);
}

/** Every game as it is stored, with its name. */
export function everything() {
  return transact("readonly", async ({ games, entries }) => {
    const names = new Map((await answer(entries.getAll())).map(({ id, name }) => [id, name]));
    return (await answer(games.getAll())).map((game) => ({ ...game, name: names.get(game.id) }));
  });
}

/**
 * @param {string} id
 * @param {string | undefined} name
 */
export function rename(id, name) {
  return transact("readwrite", async ({ entries }) => {
    const entry = await answer(entries.get(id));
    if (entry) entries.put({ ...entry, name });
  });
}

/** @param {string} id */
export const remove = (id) => transact("readwrite", async (stores) => Object.values(stores).forEach((store) => store.delete(id)));
