// Which lessons are due for practice, and the round that is under way. Both outlast a reload.

import { attempt } from "./store.js";

const KEY = "hoshi.practice";

/**
 * @typedef {{id: string, number: number}} Card A game in the library, and the move of one of its lessons.
 * @typedef {{due: Record<string, number | null>, round: Card[], done: number}} Schedule A card's day is `null` once it is passed.
 */

/** Stands in for a storage that is closed. @type {Schedule} */
let last = { due: {}, round: [], done: 0 };

/** Another tab may have changed it. */
function load() {
  const stored = attempt(() => JSON.parse(localStorage.getItem(KEY) ?? ""));
  if (stored?.due && Array.isArray(stored.round)) last = stored;
  return last;
}

/** @param {Partial<Schedule>} changes */
function save(changes) {
  last = { ...load(), ...changes };
  attempt(() => localStorage.setItem(KEY, JSON.stringify(last)));
}

/** Days since 1970, where the player is. */
const today = () => Math.floor((Date.now() / 60_000 - new Date().getTimezoneOffset()) / (24 * 60));

/** @param {Card} card */
const key = ({ id, number }) => `${id} ${number}`;

/** @param {Card} card */
const dayOf = (card) => load().due[key(card)];

/** @param {Card} card */
export const isNew = (card) => dayOf(card) === undefined;

/** @param {Card} card */
export const isBack = (card) => (dayOf(card) ?? Infinity) <= today();

/**
 * One that was missed today comes back tomorrow, even if a later try is right.
 * @param {Card} card
 * @param {boolean} isRight
 */
export function record(card, isRight) {
  const isMissed = !isRight || (dayOf(card) ?? 0) > today();
  save({ due: { ...load().due, [key(card)]: isMissed ? today() + 1 : null } });
}

export function round() {
  const { round, done } = load();
  return { card: round.at(done), done, length: round.length };
}

/** @param {Card[]} cards */
export const begin = (cards) => save({ round: cards, done: 0 });

export const advance = () => save({ done: load().done + 1 });
