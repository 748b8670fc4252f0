// What is stored of a game.

/**
 * @typedef {object} Game
 * @property {string} [id] Its key in the library.
 * @property {string} [sgf]
 * @property {import("./api.js").Place} [place]
 * @property {number[]} [dead] Only in games stored before the record held the dead stones.
 * @property {number[]} [recount] The dead stones of a new count, which the record gets only if that is accepted.
 * @property {boolean} accepted Whether the game has a result. Earlier releases wrote one into the record before that.
 * @property {boolean} [isResumed] Whether the next result is to be the game's, though it comes in a variation.
 * @property {import("./api.js").Side | null} human Who plays the computer, if anybody does.
 * @property {boolean} [replyIsDue] Whether the computer is to move although the record goes on.
 * @property {{lastNode: number, hasResult: boolean}} [record] What came from a file, and may not be undone.
 * @property {string} [source] The checksum of that file's game.
 * @property {Partial<import("./api.js").Review> & {isRunning: boolean, afresh?: boolean}} [review]
 * @property {string} level
 * @property {boolean} teach
 * @property {boolean} warns Whether a blunder may be taken back before the computer answers it.
 * @property {boolean} showEstimate
 * @property {boolean} showAdvice
 * @property {string} [title] A game has none until it has begun, and is not in the library.
 * @property {string} [name] What its player calls it.
 * @property {Showing} [showing]
 * @property {string} [copyOf] The `content` of another tab's game. It is listed once it differs.
 * @property {number} [savedAt]
 */

/** @typedef {{level: string, handicap: number, size: number, lead: number}} Showing How a game against the computer ended for its player. */

export const VERSION = 1;

/** @type {Game} */
export const FIRST_GAME = { accepted: false, human: "Black", level: "easy", teach: false, warns: false, showEstimate: false, showAdvice: false };

export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

export function checksum(text = "") {
  let first = 0x811c9dc5;
  let second = text.length;
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second + text.charCodeAt(index), 0x9e3779b1) ^ (second >>> 15);
  }
  return [first, second].map((half) => (half >>> 0).toString(36)).join("-");
}

/**
 * Tells two games apart by what somebody played or waited for.
 * @param {Game} game
 */
export const content = ({ sgf, review }) => checksum(sgf + JSON.stringify(review?.findings ?? []));

/**
 * @param {any} stored
 * @returns {Game | null} `null` for what this release cannot read.
 */
export function read(stored) {
  const { version, ...game } = stored ?? {};
  if (version !== VERSION || typeof game.sgf !== "string") return null;
  // The first release kept one game, with no key and no title.
  const hasStones = /[;A\]][BW]\[/.test(game.sgf);
  const first = game.id === undefined && { id: `earlier-${checksum(game.sgf)}`, title: hasStones ? "An earlier game" : undefined };
  return { ...FIRST_GAME, ...game, ...first };
}
