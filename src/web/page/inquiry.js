// Asks whether a group of the game on the board lives.

import { button, onPress, showBoard } from "./dom.js";
import { report, tell, tellDuring } from "./message.js";
import { consult, show, view, watch } from "./session.js";

/** The stones on the board when the button was pressed, while it waits for one of them to be picked. @type {unknown} */
let askedOn = null;

export const isAsking = () => askedOn === view.stones;

/** The answer that has a line to show, and of two the one for the player to move. */
export const shownSolution = () => view.solutions.find(({ toMove, moves }) => toMove === view.toMove && moves.length) ?? view.solutions[0];

/** @param {number} point */
async function solve(point) {
  const action = { type: "solve", toMove: null, target: [point], isRealGame: view.moves[0] + view.moves[1] > 0, movesTried: 0 };
  const { solutions } = await tellDuring("Reading the group out…", consult(action));
  show({ solutions });
  const doubt = solutions.every(({ proved }) => proved) ? "This is proved." : "This is only likely.";
  tell([...solutions.map(({ sentences }) => sentences[0]), doubt].join(" "));
}

/** @param {number} point */
export function pick(point) {
  if (!view.stones[point]) return tell("Pick a stone, or press the button again to go on playing.", true);
  askedOn = null;
  show();
  solve(point).catch(report);
}

watch(() => (button("ask-life").ariaPressed = String(isAsking())));
onPress(button("ask-life"), () => {
  if (!view) return;
  askedOn = isAsking() ? null : view.stones;
  show({ solutions: [] });
  tell(isAsking() ? "Pick a stone of the group." : "");
  showBoard();
});
