// The library's games that have been reviewed.

import * as api from "./api.js";
import * as database from "./database.js";
import { Refusal } from "./refusal.js";
import { game } from "./session.js";

/** Of the latest games, so many are looked at. */
const MOST_GAMES = 100;

/** @typedef {{id: string, sgf: string, human: api.Side | null, lessons: api.Lesson[], digests: api.Digest[]}} Reviewed */

/**
 * @param {string} id
 * @returns {Promise<Reviewed | null>} `null` without a whole review.
 */
export async function reviewed(id) {
  const stored = id === game.id ? game : await database.get(id).catch(() => null);
  if (!stored?.review?.findings?.length || !stored.sgf) return null;
  const { sgf, human, review } = stored;
  // A review that was loaded from a file, or made by an earlier release, has only its findings.
  const request = { sgf, findings: review.findings, network: review.network, pause: true };
  const whole = review.digests ? review : await api.review(request).catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));
  return whole?.progress === 1 ? { id, sgf, human, lessons: whole.lessons ?? [], digests: whole.digests ?? [] } : null;
}

/** The earliest first. */
export async function allReviewed() {
  const entries = (await database.list().catch(() => [])).slice(0, MOST_GAMES).reverse();
  const games = [];
  for (const { id } of entries) games.push(await reviewed(id));
  return games.filter((game) => game !== null);
}
