// Puts points, results and the state of the game into words.

import { SIDES } from "./api.js";
import { standing } from "./standing.js";

/**
 * @typedef {import("./api.js").View} View
 * @typedef {import("./api.js").Side} Side
 * @typedef {import("./stored.js").Game} Game
 */

export const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
/** @type {Record<string, string | undefined>} */
const WAYS_TO_WIN = { R: " by resignation", T: " on time", F: " by forfeit" };

/**
 * @param {{size: number, height: number}} board
 * @param {number | null} point
 */
export function pointName({ size, height }, point) {
  return point === null ? "pass" : `${COLUMNS[point % size]}${height - Math.floor(point / size)}`;
}

/** @param {string} result As SGF spells it. */
export function outcome(result) {
  if (/^(0|draw|jigo)$/i.test(result)) return "The game is a draw";
  const [, winner, how] = result.toUpperCase().match(/^([BW])\+(R|RESIGN|T|TIME|F|FORFEIT|\d+\.?\d*|)$/) ?? [];
  if (!winner) return result;
  return `${winner === "B" ? "Black" : "White"} wins${how && (WAYS_TO_WIN[how[0]] ?? ` by ${Number(how)}`)}`;
}

/** @param {number} forBlack */
export function lead(forBlack) {
  const points = Math.abs(forBlack).toFixed(1);
  return points === "0.0" ? "The game is even" : `${forBlack > 0 ? "Black" : "White"} leads by ${points}`;
}

/**
 * @param {Game} game
 * @param {Side} side
 */
function subject({ human }, side) {
  if (human === null) return side;
  return side === human ? "You" : "The computer";
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {Side} side
 */
export function playerName(game, { players, facts }, side) {
  const name = players[SIDES.indexOf(side)];
  const rank = facts[`${side[0]}R`];
  const computer = game.human && game.human !== side ? `Hoshi, ${game.teach ? "teaching" : game.level}` : null;
  if (name === null) return computer ?? subject(game, side);
  return `${name}${rank ? ` ${rank}` : ""}${computer ? ` (${computer})` : ""}`;
}

/**
 * @param {Game} game
 * @param {View} view
 */
export function title(game, view) {
  const moves = view.line.gameMoves.length;
  const players = SIDES.map((side) => playerName(game, view, side).slice(0, 40)).join(" against ");
  const length = `${moves} move${moves === 1 ? "" : "s"}${view.line.hasVariations ? " and variations" : ""}`;
  return [players, `${view.size} × ${view.height}`, length, view.result?.slice(0, 20)].filter(Boolean).join(" · ");
}

/**
 * @param {Game} game
 * @param {View} view
 */
export function status(game, view) {
  const { isOver, isComputersTurn, isAtEndOfLine, isInVariation } = standing(game, view);
  if (isComputersTurn) return "The computer is thinking…";
  if (view.resigned) return `${SIDES.find((side) => side !== view.resigned)} wins by resignation`;
  if (isOver) return `${isInVariation ? "This variation is over" : "Game over"}: ${outcome(view.ending ?? "")}`;
  if (view.scoring) return `${view.scoring.isEstimate ? "Unfinished, estimate" : "Counting"}: ${outcome(view.scoring.tables[0].result)}`;
  return game.human === view.toMove && isAtEndOfLine ? `Your turn, ${view.toMove}` : `${view.toMove} to play`;
}

/**
 * What has just happened.
 * @param {Game} game
 * @param {View} view
 * @param {View} before
 * @param {"player" | "computer"} actor
 */
export function news(game, view, before, actor) {
  const last = view.lastMove;
  if (view.resigned) return `${subject(game, view.resigned)} resigned.`;
  if (!last) return "";
  const isForComputer = actor === "player" && game.human !== null && last.player !== game.human;
  const who = isForComputer ? `For ${last.player}, you` : subject(game, last.player);
  if (last.point === null) return `${who} passed.${view.scoring ? " Tap a group to mark it dead or alive." : ""}`;
  const index = SIDES.indexOf(last.player);
  const taken = view.captures[index] - before.captures[index];
  return `${who} played ${pointName(view, last.point)}${taken ? ` and captured ${taken}` : ""}.`;
}
