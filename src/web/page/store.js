// Keeps each tab's game, and the one last played, and sees that they are in the library.

import * as database from "./database.js";
import { checksum, content, newId, read, VERSION } from "./stored.js";

/** @typedef {import("./stored.js").Game} Game */

const KEY = "hoshi.game";
/** Where the release before the library kept its list, and where any keeps a game that it cannot read. */
const RECENT = "hoshi.recent.";
const UNREADABLE = `${KEY}.unreadable.`;
/** A page that is being reloaded lets go of its game within this time. */
const HANDOVER_MS = 300;

/**
 * A browser may forbid storage altogether.
 * @template T
 * @param {() => T} use
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string | null} text */
const parse = (text) => attempt(() => JSON.parse(text ?? ""));
const textAtStart = attempt(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));

/** Moves what earlier releases stored into the library. Nothing is removed before the library has it. */
async function migrate() {
  const latest = read(parse(localStorage.getItem(KEY)));
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(RECENT) || key.startsWith(UNREADABLE))) {
    const game = read(parse(localStorage.getItem(key)));
    if (!game) continue;
    if (game.title) await database.merge([game]);
    localStorage.removeItem(key);
  }
  // Its tab may also have closed before the library had its last move.
  if (latest?.title && latest.copyOf !== content(latest)) await database.putIfNewer(latest);
}

/** @returns {Promise<Game | null | undefined>} `null` if something is stored that this release cannot read. */
export async function load() {
  // What is not moved now stays where it is.
  await migrate().catch(() => {});
  if (textAtStart === null) return undefined;
  const stored = parse(textAtStart);
  if (stored?.version !== VERSION || !stored.isInLibrary) return read(stored);
  return (await database.get(stored.id).catch(() => null)) ?? undefined;
}

/** Copies what is stored to a key of its own, so that the next save does not destroy it. */
export function setAside() {
  attempt(() => localStorage.setItem(UNREADABLE + checksum(textAtStart ?? ""), textAtStart ?? ""));
}

let letGo = () => {};

/**
 * Makes a game this tab's own. If another tab has it, this one gets a copy, so that neither overwrites the other.
 * @returns {Promise<string>} The key to store it under.
 */
export function claim(id = newId()) {
  letGo();
  return new Promise((resolve) => {
    const hold = () => {
      resolve(id);
      return new Promise((release) => (letGo = () => release(null)));
    };
    const request = attempt(() => navigator.locks.request(RECENT + id, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold));
    if (request) request.catch(({ name }) => resolve(name === "TimeoutError" ? claim() : id));
    else resolve(id);
  });
}

let hasAskedToPersist = false;
/** The last game that this tab put into the library. @type {string | undefined} */
let listed;

/**
 * @param {Game} game
 * @returns {Promise<boolean>} Whether the browser took it.
 */
export async function save(game) {
  const stored = { version: VERSION, ...game, savedAt: Date.now() };
  const texts = [stored, { version: VERSION, id: game.id, isInLibrary: true }].map((whole) => JSON.stringify(whole));
  for (const storage of [() => sessionStorage, () => localStorage]) {
    texts.some((text) => attempt(() => storage().setItem(KEY, text)) !== null);
  }
  if (game.copyOf && game.copyOf === content(game)) return true;
  if (!game.title) {
    // All of its moves were taken back.
    if (game.id && listed === game.id) await database.remove(game.id).catch(() => {});
    return true;
  }
  listed = game.id;
  // Otherwise a browser that is short of space may clear the library.
  if (!hasAskedToPersist) void navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  return database.put(stored).then(() => true, () => false);
}

/** @param {string} id */
export async function remove(id) {
  await database.remove(id);
  attempt(() => parse(localStorage.getItem(KEY))?.id === id && localStorage.removeItem(KEY));
}
