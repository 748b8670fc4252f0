// Keeps the game on this device. Each tab has its own copy, and a new tab starts from the latest.

/**
 * @typedef {object} Game
 * @property {string} [sgf]
 * @property {number[]} [dead] Present while the game is being counted.
 * @property {boolean} accepted Whether the count has been accepted.
 * @property {import("./api.js").Side | null} human Who plays the computer, if anybody does.
 * @property {string} level
 * @property {boolean} showEstimate
 */

const KEY = "hoshi.game";
const VERSION = 1;

/** @type {Game} */
export const FIRST_GAME = { accepted: false, human: "Black", level: "easy", showEstimate: false };

function storedText() {
  try {
    return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @returns {Game | null} `null` if something is stored that this version cannot read. */
export function load() {
  const text = storedText();
  if (text === null) return FIRST_GAME;
  try {
    const { version, ...game } = JSON.parse(text);
    return version === VERSION && typeof game.sgf === "string" ? { ...FIRST_GAME, ...game } : null;
  } catch {
    return null;
  }
}

/** Copies what is stored to a key of its own, so that the next save does not destroy it. */
export function setAside() {
  localStorage.setItem(`${KEY}.unreadable.${Date.now()}`, storedText() ?? "");
}

/**
 * @param {Game} game
 * @returns {boolean} Whether the browser took it.
 */
export function save(game) {
  try {
    const text = JSON.stringify({ version: VERSION, ...game });
    sessionStorage.setItem(KEY, text);
    localStorage.setItem(KEY, text);
    return true;
  } catch {
    return false;
  }
}
