// Puts what a solver or a review has found on the board.

/** @typedef {import("./api.js").View} View */

/**
 * A line in the form in which the board numbers it.
 * @param {import("./api.js").Side} player
 * @param {(number | null)[]} line
 * @returns {import("./better.js").Shown}
 */
export const numbered = (player, line) => ({ mistake: { number: 0, player, point: null, loss: 0, line }, followed: 0 });

/**
 * @param {View} view
 * @param {number[]} stones
 * @returns {View}
 */
export function marked(view, stones) {
  const marks = stones.filter((point) => view.stones[point]).map((point) => /** @type {[number, string]} */ ([point, "□"]));
  return marks.length ? { ...view, line: { ...view.line, labels: marks } } : view;
}

/**
 * Without the record's marks and variations, which may give an answer away.
 * @param {View} view
 * @returns {View}
 */
export const bare = (view) => ({ ...view, scoring: null, line: { ...view.line, next: [], labels: [] } });
