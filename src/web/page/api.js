// Talks to the server, which knows all the rules. Points are numbered in reading order.

/**
 * @typedef {"Black" | "White"} Side
 * @typedef {{name: string, rows: [string, number[]][], result: string}} Table
 * @typedef {{dead: number[], unsure: number[], territory: (Side | null)[], tables: Table[]}} Scoring
 * @typedef {{winRate: number, lead: number, ownership: number[]}} Estimate
 * @typedef {{type: string, [key: string]: unknown}} Action
 */

/**
 * @typedef {object} View
 * @property {string} sgf
 * @property {number} size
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
 * @property {Scoring | null} scoring
 * @property {number | null} hint
 * @property {Estimate | null} estimate
 * @property {string[]} warnings
 * @property {string | null} network
 */

/** @type {Side[]} */
export const SIDES = ["Black", "White"];

/** The server understood, and says no. Any other error means that it could not be reached. */
export class Refusal extends Error {}

const MAX_FILE_MB = 32;

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<View>}
 */
async function post(path, body, signal) {
  const response = await fetch(path, { method: "POST", body, signal });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/**
 * @param {{sgf?: string, dead?: number[]}} game
 * @param {Action} action
 * @param {AbortSignal} [signal]
 */
export function step({ sgf, dead }, action, signal) {
  return post("api/step", JSON.stringify({ sgf, dead, action }), signal);
}

/**
 * Sends the bytes as they are, because the server works out their charset.
 * @param {Blob} record
 */
export async function importRecord(record) {
  // A browser reports a refused upload as a lost connection, so the limit is known here too.
  if (record.size > MAX_FILE_MB << 20) throw new Refusal(`it is larger than the limit of ${MAX_FILE_MB} MB`);
  const bytes = await record.arrayBuffer().catch(() => Promise.reject(new Refusal("it cannot be read")));
  return post("api/import", bytes);
}

export async function isReachable() {
  return fetch("icon.svg").then((response) => response.ok, () => false);
}
