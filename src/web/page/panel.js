// Puts the state of the game into words, beside the board.

import { SIDES } from "./api.js";
import { pointName } from "./board.js";
import { button, element, find, make, speak } from "./dom.js";

/**
 * @typedef {import("./api.js").View} View
 * @typedef {import("./store.js").Game} Game
 */

/** @param {string} text */
export function tell(text, isProblem = false) {
  element("message").textContent = text;
  element("message").classList.toggle("problem", isProblem);
  if (text) speak(text);
}

/**
 * @param {Game} game
 * @param {View} view
 */
export function isComputersTurn({ human }, view) {
  return human !== null && view.toMove !== human && !view.scoring && !view.resigned;
}

/**
 * @param {Game} game
 * @param {import("./api.js").Side} side
 */
function subject({ human }, side) {
  if (human === null) return side;
  return side === human ? "You" : "The computer";
}

/** @param {string} result As GTP spells it. */
function inWords(result) {
  const margin = Number(result.slice(2));
  if (result === "0") return "The game is a draw";
  return `${result.startsWith("B") ? "Black" : "White"} wins by ${margin}`;
}

/**
 * Tells what has just happened.
 * @param {Game} game
 * @param {View} view
 * @param {View} before
 */
export function announce(game, view, before) {
  const last = view.lastMove;
  if (view.resigned) return tell(`${subject(game, view.resigned)} resigned.`);
  if (!last) return tell("");
  if (last.point === null) {
    const counting = view.scoring ? " Tap a group to mark it dead or alive." : "";
    tell(`${subject(game, last.player)} passed.${counting}`);
    return view.scoring ? speak(status(game, view)) : undefined;
  }
  const index = SIDES.indexOf(last.player);
  const taken = view.captures[index] - before.captures[index];
  tell(`${subject(game, last.player)} played ${pointName(view.size, last.point)}${taken ? ` and captured ${taken}` : ""}.`);
}

/**
 * @param {Game} game
 * @param {View} view
 */
export function status(game, view) {
  if (view.resigned) return `${SIDES.find((side) => side !== view.resigned)} wins by resignation`;
  if (view.scoring) return `${game.accepted ? "Game over" : "Counting"}: ${inWords(view.scoring.tables[0].result)}`;
  if (isComputersTurn(game, view)) return "The computer is thinking…";
  return game.human ? `Your turn, ${view.toMove}` : `${view.toMove} to play`;
}

/**
 * @param {Game} game
 * @param {View} view
 */
export function draw(game, view) {
  const [isPlaying, isThinking] = [!view.scoring && !view.resigned, isComputersTurn(game, view)];
  const moves = view.moves[0] + view.moves[1];
  const handicap = view.handicap ? ` · handicap ${view.handicap}` : "";
  element("terms").textContent = `${view.size} × ${view.size}${handicap} · komi ${view.komi} · move ${moves}`;
  element("status").textContent = status(game, view);
  element("status").classList.toggle("thinking", isThinking);
  SIDES.forEach((side, index) => {
    const [, name, captures] = element(`player-${side}`).children;
    name.textContent = view.players[index] ?? (game.human && game.human !== side ? `Hoshi, ${game.level}` : subject(game, side));
    captures.textContent = `Captures: ${view.captures[index]}`;
    element(`player-${side}`).ariaCurrent = String(isPlaying && view.toMove === side);
  });
  button("pass").disabled = button("hint").disabled = !isPlaying || isThinking;
  button("resign").disabled = !isPlaying;
  button("undo").disabled = !view.resigned && (game.human ? view.moves[SIDES.indexOf(game.human)] : moves) === 0;
  button("accept").hidden = game.accepted;
  drawScoring(view.scoring);
  const unsure = game.accepted ? [] : (view.scoring?.unsure ?? []).map((point) => pointName(view.size, point));
  element("unsure").hidden = unsure.length === 0;
  element("unsure").textContent = `Hoshi is not sure about the stones at ${unsure.join(", ")}. Please check them.`;
  drawEstimate(game.showEstimate && isPlaying, view.estimate);
}

/** @param {import("./api.js").Scoring | null} scoring */
function drawScoring(scoring) {
  element("scoring").hidden = !scoring;
  if (!scoring) return;
  const [table, other] = scoring.tables;
  element("count-name").textContent = `${table.name} count, ${table.result}`;
  element("score-rows").replaceChildren(
    ...table.rows.map(([label, figures]) => make("tr", make("th", label), ...figures.map((figure) => make("td", String(figure))))),
  );
  element("other-count").textContent = `Counted by ${other.name.toLowerCase()}: ${inWords(other.result)}.`;
}

/**
 * The last figures stay while new ones are on their way, so that the panel does not jump.
 * @param {boolean} isShown
 * @param {import("./api.js").Estimate | null} estimate
 */
function drawEstimate(isShown, estimate) {
  element("estimate").hidden = !isShown;
  if (!estimate) return;
  const { winRate, lead } = estimate;
  const leader = lead === 0 ? "The game is even" : `${lead > 0 ? "Black" : "White"} leads by ${Math.abs(lead).toFixed(1)}`;
  find("win-rate", HTMLMeterElement).value = winRate;
  element("estimate-text").textContent =
    `Black's win rate ${Math.round(100 * winRate)}% · ${leader}`;
}
