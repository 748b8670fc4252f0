// Shows the players, the state of the game and its count, beside the board.

import { SIDES } from "./api.js";
import { button, element, enable, find, make } from "./dom.js";
import { game, now, view, watch } from "./session.js";
import * as words from "./words.js";

/** An estimate cannot tell a smaller lead from none. */
const EVEN = 1.5;

watch(() => {
  drawHeading();
  drawButtons();
  drawScoring();
  drawEstimate();
});

function drawHeading() {
  const { isPlaying, isComputersTurn, isInVariation } = now();
  const terms = [`${view.size} × ${view.height}`, view.handicap && `handicap ${view.handicap}`, `komi ${view.komi}`];
  element("terms").textContent = [...terms, isInVariation && "variation", `move ${view.moves[0] + view.moves[1]}`].filter(Boolean).join(" · ");
  element("status").textContent = words.status(game, view);
  element("status").classList.toggle("thinking", isComputersTurn);
  SIDES.forEach((side, index) => {
    const [, name, captures] = element(`player-${side}`).children;
    name.textContent = words.playerName(game, view, side);
    captures.textContent = `Captures: ${view.captures[index]}`;
    element(`player-${side}`).ariaCurrent = String(isPlaying && view.toMove === side);
  });
  const facts = ["GN", "EV", "RO", "PC", "DT"].map((name) => view.facts[name]);
  element("facts").textContent = [...facts, game.record && view.result && `Result: ${view.result}`].filter(Boolean).join(" · ");
}

function drawButtons() {
  const { isHumansTurn, canResign, canWithdraw, undoTo, isCounting, isAtEndOfLine, isInVariation, hasBegun } = now();
  enable("pass", isHumansTurn);
  enable("hint", isHumansTurn);
  enable("resign", canResign);
  enable("undo", canWithdraw || undoTo >= 0);
  button("accept").hidden = !isCounting;
  button("recount").hidden = isCounting || !isAtEndOfLine;
  button("cancel-count").hidden = !game.recount;
  button("promote").hidden = !isInVariation;
  element("counting-help").hidden = !isCounting;
  element("take-over").hidden = !(game.record || (game.human === null && hasBegun));
  for (const side of SIDES) button(`take-${side}`).ariaPressed = String(game.human !== null && game.human !== side);
}

function drawScoring() {
  const { scoring } = view;
  element("scoring").hidden = !scoring;
  if (!scoring) return;
  const [table, other] = scoring.tables;
  const isOverruled = now().isOver && words.outcome(view.ending ?? "") !== words.outcome(table.result);
  element("unfinished").hidden = !scoring.isEstimate;
  element("overruled").hidden = !isOverruled;
  element("count-name").textContent = `${table.name} ${scoring.isEstimate ? "estimate" : "count"}, ${table.result}`;
  element("score-rows").replaceChildren(
    ...table.rows.map(([label, figures]) => make("tr", make("th", label), ...figures.map((figure) => make("td", String(figure))))),
  );
  const verb = scoring.isEstimate ? "Estimated" : "Counted";
  element("other-count").textContent = `${verb} by ${other.name.toLowerCase()}: ${words.outcome(other.result)}.`;
  // A count that differs from the record's result is shown only to somebody who asks for it.
  element("count").hidden = isOverruled;
  const unsure = now().isCounting && !scoring.isEstimate ? scoring.unsure.map((point) => words.pointName(view, point)) : [];
  element("unsure").hidden = unsure.length === 0;
  element("unsure").textContent = `Hoshi is not sure about the stones at ${unsure.join(", ")}. Please check them.`;
}

function drawEstimate() {
  const { estimate, advice, toMove } = view;
  element("estimate").hidden = !(now().isPlaying && (game.showEstimate || game.showAdvice));
  find("win-rate", HTMLMeterElement).value = estimate?.winRate ?? 0.5;
  element("estimate").ariaBusy = String(!estimate);
  element("estimate-text").textContent = estimate
    ? `Black's win rate ${Math.round(100 * estimate.winRate)}% · ${Math.abs(estimate.lead) < EVEN ? "About even" : words.lead(estimate.lead)}`
    : "Estimating…";
  const moves = advice.map(({ point }) => words.pointName(view, point));
  element("advice").textContent = moves.length ? `Best for ${toMove}: ${moves.join(", ")}` : "";
}
