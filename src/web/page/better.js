// A review's better line, which stays on the board for as long as it is followed.

/**
 * @typedef {import("./api.js").View} View
 * @typedef {import("./api.js").Lesson} Lesson
 * @typedef {{mistake: import("./api.js").Mistake, followed: number}} Shown With the number of its moves that are played.
 */

/** A mistake, and the moves of the game before it. @type {{mistake: Lesson, before: (number | null)[]} | null} */
let picked = null;

/** @param {View} view */
const movesUpTo = ({ line }) => line.points.filter((_, node) => node <= line.at && line.movers[node] !== null);

/** @param {{mistake: Lesson, view: View} | null} choice With the view of the position before the mistake. */
export function pick(choice) {
  picked = choice && { mistake: choice.mistake, before: movesUpTo(choice.view) };
}

/**
 * @param {View} view
 * @returns {Shown | null}
 */
export function shown(view) {
  if (!picked) return null;
  const { mistake, before } = picked;
  const whole = [...before, ...mistake.line];
  const moves = movesUpTo(view);
  const isOnLine = moves.length >= before.length && moves.every((point, index) => point === whole[index]);
  return isOnLine ? { mistake, followed: moves.length - before.length } : null;
}

/**
 * The lesson that was picked, while the board is at its position.
 * @param {View} view
 */
export const lessonAt = (view) => (picked && shown(view)?.followed === 0 ? picked.mistake : null);

/**
 * The computer answers as the line does.
 * @param {View} view
 * @returns {import("./api.js").Action | undefined}
 */
export function nextMove(view) {
  const line = shown(view);
  const point = line?.followed ? line.mistake.line[line.followed] : undefined;
  if (point === undefined) return undefined;
  return point === null ? { type: "pass" } : { type: "play", point };
}
