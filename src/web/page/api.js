// What can be asked of the engine, which knows all the rules. Points are numbered in reading order.

import { post } from "./connection.js";
import { Refusal } from "./refusal.js";

/**
 * @typedef {"Black" | "White"} Side
 * @typedef {{name: string, rows: [string, number[]][], result: string}} Table
 * @typedef {{isEstimate: boolean, dead: number[], unsure: number[], territory: (Side | null)[], tables: Table[]}} Scoring
 * @typedef {{winRate: number, lead: number, ownership: number[]}} Estimate
 * @typedef {{type: string, [key: string]: unknown}} Action
 * @typedef {{forks?: number[][], at?: number}} Place A node of the record. By default, the end of the game.
 * @typedef {{place: Place, player: Side | null, point: number | null}} Branch
 * @typedef {{name: string, kyu: number | null}} Rung A level. 0 kyu is 1 dan, and full strength has no rank.
 * @typedef {"lives" | "kills" | "captures" | "ko" | "seki" | "alive" | "dead"} Fate
 * @typedef {{toMove: Side, defender: Side, target: number[], outcome: Fate, moves: number[], line: (number | null)[], proved: boolean, sentences: string[]}} Solution
 * @typedef {{toMove: Side | null, target: number[], isRealGame: boolean, answer: (number | null)[]}} Posed
 * @typedef {{number: number, player: Side, point: number | null, loss: number, line: (number | null)[]}} Mistake
 * @typedef {Mistake & {numbers: number[], kind: string, title: string, sentences: string[], sequel: string | null, stones: number[], area: number[], punishment: (number | null)[]}} Lesson
 * @typedef {{game: string, name: string | null}} Digest What a summary needs of one side of a game. The rest of it is the engine's.
 * @typedef {{heading: string, example: {game: string, number: number, text: string}}} Habit
 */

/**
 * @typedef {object} Line
 * @property {number[][]} forks
 * @property {number} at
 * @property {(Side | null)[]} movers
 * @property {(number | null)[]} points
 * @property {boolean} hasVariations
 * @property {number[]} gameMoves
 * @property {Branch[]} instead
 * @property {Branch[]} next
 * @property {string} comment
 * @property {[number, string][]} labels
 */

/**
 * @typedef {object} View
 * @property {string} sgf
 * @property {number} size The number of columns.
 * @property {number} height
 * @property {number} komi
 * @property {string} rules
 * @property {number} handicap
 * @property {number[]} stars
 * @property {(Side | null)[]} stones
 * @property {Side} toMove
 * @property {number[]} moves
 * @property {number[]} captures
 * @property {{player: Side, point: number | null} | null} lastMove
 * @property {Side | null} resigned
 * @property {(string | null)[]} players
 * @property {Record<string, string | undefined>} facts
 * @property {string | null} result The game's, wherever in the record the view is.
 * @property {string | null} ending The result of this line, at its end.
 * @property {boolean} hasOwnResult
 * @property {Line} line
 * @property {Scoring | null} scoring
 * @property {number | null} hint
 * @property {Estimate | null} estimate
 * @property {{point: number | null, lead: number}[]} advice
 * @property {string[]} warnings
 * @property {string[]} notes What was assumed in reading an imported record.
 * @property {{title: string, sgf: string}[]} games All those of an imported file, if it has several.
 * @property {number[]} gaps
 * @property {Rung[]} levels
 * @property {string | null} network
 * @property {string[] | null} networks
 * @property {{name: string, isHere: boolean, megabytes: number, bytes: number}[]} offers
 * @property {Solution[]} solutions
 * @property {Posed | null} posed
 * @property {{name: string, grade: string, sgf: string}[]} shapes
 * @property {Lesson | null} flaw What is wrong with a move that was judged.
 * @property {{sentences: string[], kinds: Habit[]} | null} summary
 */

/**
 * @typedef {object} Review
 * @property {unknown[]} findings
 * @property {number} progress
 * @property {string} network
 * @property {number} visits
 * @property {number[]} leads
 * @property {(number | null)[]} accuracy
 * @property {Mistake[][]} worst
 * @property {Lesson[]} lessons
 * @property {boolean} isExplained Whether they have their reasons.
 * @property {Digest[]} digests
 * @property {string | null} annotated
 */

/** @type {Side[]} */
export const SIDES = ["Black", "White"];

const MAX_FILE_MB = 32;

/** @type {string | undefined} */
let weights;

/** @param {string} [name] Of the network for all searches from now on. Without one the engine chooses. */
export const chooseWeights = (name) => (weights = name);

/**
 * @param {{sgf?: string, place?: Place, recount?: number[]}} game
 * @param {Action} action
 * @param {AbortSignal} [signal]
 * @returns {Promise<View>}
 */
export function step({ sgf, place = {}, recount }, action, signal) {
  return post("step", JSON.stringify({ sgf, place, dead: recount, weights, action }), signal);
}

/** @param {View} view */
export const placeOf = ({ sgf, line: { forks, at } }) => ({ sgf, place: { forks, at } });

/**
 * The position of a view after one more move.
 * @param {View} view
 * @param {number | null} point
 */
export const play = (view, point) => step(placeOf(view), point === null ? { type: "pass" } : { type: "play", point });

/**
 * @typedef {object} ReviewRequest
 * @property {string} [sgf]
 * @property {unknown[]} [findings] Those about other positions or terms come back as they are.
 * @property {string} [network] What made the findings that do not say.
 * @property {boolean} [annotate] Writes them into the record, and searches no more.
 * @property {boolean} [pause] Only says what they come to.
 * @property {boolean} [fromRecord] The same, with the review that the record holds.
 * @property {boolean} [afresh] Starts again.
 * @property {number} [lane] Which of several requests at once this is, from 0. Each takes other positions.
 */

/**
 * Does the next part of a review.
 * @param {ReviewRequest} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Review>}
 */
export function review(request, signal) {
  return post("review", JSON.stringify({ ...request, weights }), signal, request.lane);
}

/**
 * Sends the bytes as they are, because the engine works out their charset.
 * @param {Blob} record
 * @returns {Promise<View>}
 */
export async function importRecord(record) {
  // A browser reports a refused upload as a lost connection, so the limit is known here too.
  if (record.size > MAX_FILE_MB << 20) throw new Refusal(`it is larger than the limit of ${MAX_FILE_MB} MB`);
  const bytes = await record.arrayBuffer().catch(() => Promise.reject(new Refusal("it cannot be read")));
  return post("import", bytes);
}
