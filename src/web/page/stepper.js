// Moves through the record, by buttons, slider and keys, and shows its comments and variations.

import { isOffline } from "./connection.js";
import { button, element, enable, find, listButtons, onPress, speak } from "./dom.js";
import { tell } from "./message.js";
import { adopt, enqueue, game, now, step, view, watch } from "./session.js";
import { pointName } from "./words.js";

/** @type {Record<string, (at: number) => number | undefined>} */
const TARGETS = { first: () => 0, back: (at) => Math.max(at - 1, 0), forward: (at) => at + 1, last: () => undefined };
/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "first", PageUp: "back", ArrowLeft: "back", PageDown: "forward", ArrowRight: "forward", End: "last" };
const LONGEST_SPOKEN = 300;

const slider = find("slider", HTMLInputElement);
/** Where the slider has been dragged, while the board is catching up. @type {number | null} */
let dragged = null;
/** A held key can repeat faster than a long record loads. */
let isStepping = false;

/** @param {import("./api.js").Place} place */
export async function goTo(place) {
  adopt(await step({ type: "show" }, { sgf: game.sgf, place }));
  const { lastMove, moves, line } = view;
  const played = lastMove ? `: ${lastMove.player} ${pointName(view, lastMove.point)}` : "";
  tell(`Move ${moves[0] + moves[1]}${played}.`);
  if (line.comment) speak(line.comment.slice(0, LONGEST_SPOKEN));
}

/** @param {string} direction */
function go(direction) {
  enqueue(() => {
    isStepping = true;
    return goTo({ forks: view.line.forks, at: TARGETS[direction](view.line.at) }).finally(() => (isStepping = false));
  });
}

/** A game in play is taken up where it stands, and any other where it was left. */
function returnToGame() {
  const [fork] = view.line.forks;
  return goTo(fork && !game.isResumed && (game.record || view.result) ? { at: fork[0] - 1 } : {});
}

/** @param {"instead" | "next"} kind */
function drawBranches(kind) {
  const branches = view.line[kind];
  element(kind).hidden = branches.length === 0;
  listButtons(
    element(`${kind}-branches`),
    branches.map(({ place, player, point }, index) => ({
      text: player ? `${player} ${pointName(view, point)}` : `Diagram ${index + 1}`,
      press: () => enqueue(() => goTo(place)),
    })),
  );
}

watch(() => {
  const { at, movers, comment } = view.line;
  const { isAtEndOfLine, isInVariation } = now();
  for (const id of ["first", "back"]) enable(id, at > 0);
  for (const id of ["forward", "last"]) enable(id, !isAtEndOfLine);
  slider.max = String(movers.length - 1);
  slider.value = String(dragged ?? at);
  slider.ariaValueText = `move ${view.moves[0] + view.moves[1]} of ${movers.filter(Boolean).length}`;
  button("return").hidden = !isInVariation && !game.isResumed;
  element("comment").hidden = !comment;
  if (element("comment").textContent !== comment) element("comment").textContent = comment;
  drawBranches("instead");
  drawBranches("next");
});

for (const direction of Object.keys(TARGETS)) onPress(button(direction), () => go(direction));
onPress(button("return"), () => enqueue(returnToGame));
slider.addEventListener("input", () => {
  if (isOffline()) return;
  const at = slider.valueAsNumber;
  dragged = at;
  enqueue(() => dragged === at && goTo({ forks: view.line.forks, at }).finally(() => dragged === at && (dragged = null)));
});
addEventListener("keydown", (event) => {
  const direction = KEYS[event.key];
  const { target } = event;
  const hasOwnKeys = target instanceof Element && target.closest("select, textarea, dialog, #comment, input:not([type=checkbox])");
  if (!direction || hasOwnKeys || !element("game").checkVisibility() || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!(event.repeat && isStepping)) go(direction);
});
