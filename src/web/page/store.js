// Keeps games on this device: each tab's own, the one last played, and the recent ones.

/**
 * @typedef {object} Game
 * @property {string} [id] Its name among the recent games.
 * @property {string} [sgf]
 * @property {import("./api.js").Place} [place]
 * @property {number[]} [dead] Only in games stored before the record held the dead stones.
 * @property {boolean} accepted Whether the result is final.
 * @property {import("./api.js").Side | null} human Who plays the computer, if anybody does.
 * @property {boolean} [replyIsDue] Whether the computer is to move although the record goes on.
 * @property {{lastNode: number, hasResult: boolean}} [record] What came from a file, and may not be undone.
 * @property {Partial<import("./api.js").Review> & {isRunning: boolean}} [review]
 * @property {string} level
 * @property {boolean} teach
 * @property {boolean} showEstimate
 * @property {boolean} showAdvice
 * @property {string} [title]
 * @property {number} [savedAt]
 */

const KEY = "hoshi.game";
const RECENT = "hoshi.recent.";
const VERSION = 1;
const MOST_RECENT = 30;
/** A page that is being reloaded lets go of its game within this time. */
const HANDOVER_MS = 300;

/** @type {Game} */
export const FIRST_GAME = { accepted: false, human: "Black", level: "easy", teach: false, showEstimate: false, showAdvice: false };

/**
 * A browser may forbid storage altogether.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} key */
const get = (key) => attempt(() => localStorage.getItem(key));

/**
 * @param {string} key
 * @param {string | null} text `null` removes the key.
 * @returns {boolean} Whether the browser took it.
 */
function put(key, text) {
  return attempt(() => (text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text), true)) ?? false;
}

/**
 * @param {string | null} text
 * @returns {Game | null}
 */
function parse(text) {
  const { version, ...game } = attempt(() => JSON.parse(text ?? "")) ?? {};
  return version === VERSION && typeof game.sgf === "string" ? { ...FIRST_GAME, ...game } : null;
}

const textAtStart = attempt(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
const recentKeys = () => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(RECENT))) ?? [];
const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

/** @returns {Game | null} `null` if something is stored that this version cannot read. */
export function load() {
  // An earlier release kept no list, so its game in another tab would be overwritten and gone.
  const latest = get(KEY);
  const unlisted = latest === textAtStart ? null : parse(latest);
  if (unlisted && !unlisted.id) save({ ...unlisted, id: newId(), title: "An earlier game" });
  return textAtStart === null ? FIRST_GAME : parse(textAtStart);
}

/** Copies what is stored to a key of its own, so that the next save does not destroy it. */
export function setAside() {
  put(`${KEY}.unreadable.${Date.now()}`, textAtStart ?? "");
}

/** The latest first. */
export function recent() {
  const games = recentKeys().flatMap((key) => parse(get(key)) ?? []);
  return games.sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
}

let letGo = () => {};

/**
 * Makes a game this tab's own. If another tab has it, this one gets a copy, so that neither overwrites the other.
 * @returns {Promise<string>} The name to store it under.
 */
export function claim(id = newId()) {
  letGo();
  return new Promise((resolve) => {
    const hold = () => new Promise((release) => ((letGo = () => release(null)), resolve(id)));
    const request = attempt(() => navigator.locks.request(RECENT + id, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold));
    if (request) request.catch(({ name }) => resolve(name === "TimeoutError" ? claim() : id));
    else resolve(id);
  });
}

/**
 * A game with no title has not begun, and is not listed. The oldest games make room for it, and are put back if that is not enough.
 * @param {Game} game
 * @returns {boolean} Whether the browser took it.
 */
export function save(game) {
  const [text, ownKey] = [JSON.stringify({ version: VERSION, ...game, savedAt: Date.now() }), RECENT + game.id];
  const isKeptByTab = attempt(() => (sessionStorage.setItem(KEY, text), true)) ?? false;
  const otherKeys = () => recent().map(({ id }) => RECENT + id).filter((key) => key !== ownKey);
  const write = () => put(KEY, text) && put(ownKey, game.title ? text : null);
  const before = new Map([KEY, ownKey].map((key) => [key, get(key)]));
  /** @param {string} key */
  const fitsWithout = (key) => (before.set(key, get(key)), put(key, null), write());

  if (!write() && !otherKeys().reverse().some(fitsWithout)) {
    before.forEach((kept, key) => put(key, kept));
    return false;
  }
  if (recentKeys().length > MOST_RECENT) for (const key of otherKeys().slice(MOST_RECENT - 1)) put(key, null);
  return isKeptByTab;
}
