// What a player does in a game: moves, passes, takes back, resigns and counts.

import { SIDES } from "./api.js";
import { ask } from "./dialog.js";
import { button, find, onPress, showBoard, speak } from "./dom.js";
import { report, tell, tellDuring } from "./message.js";
import { adopt, announce, consult, enqueue, game, now, show, step, think, update, view, watch } from "./session.js";
import * as settings from "./settings.js";
import { goTo } from "./stepper.js";
import { pointName, status } from "./words.js";

/** More open points than these are not named one by one. */
const MOST_NAMED = 6;

/**
 * Shows a move while it is judged, and asks what to do about a blunder.
 * @param {import("./api.js").View} next
 */
async function isTakenBack(next) {
  const { stones, lastMove } = view;
  show({ stones: next.stones, lastMove: next.lastMove });
  try {
    const { flaw } = await step({ type: "warn", point: next.lastMove?.point });
    return flaw !== null && (await ask(`That looks like a blunder. ${flaw.sentences[0]}`, "Take it back", { isAboutBoard: true, no: "Keep the move" }));
  } finally {
    show({ stones, lastMove });
  }
}

/** @param {import("./api.js").Action} action */
async function move(action) {
  if (!now().isHumansTurn) return;
  const next = await step(action);
  if (!(game.warns && game.human === view.toMove && (await isTakenBack(next)))) return announce(next, "player");
  tell("The move was taken back.");
  think();
}

/** The stones on which somebody has passed although they were asked. */
let passedAnyway = "";

async function mayPass() {
  if (!now().isAtEndOfLine || passedAnyway === String([game.id, view.stones])) return true;
  const { gaps } = await consult({ type: "borders" });
  if (gaps.length === 0) return true;
  show({ gaps });
  showBoard();
  const where = gaps.length > MOST_NAMED ? "at the marked points" : `at ${gaps.map((point) => pointName(view, point)).join(", ")}`;
  const agrees = await ask(`The borders are still open ${where}. An area counts only once it is walled off.`, "Pass anyway", { isAboutBoard: true });
  if (agrees) passedAnyway = String([game.id, view.stones]);
  return agrees;
}

/** @param {number} point */
export async function choose(point) {
  if (!now().isCounting) return move({ type: "play", point });
  if (!view.stones[point]) return;
  const next = await step({ type: "toggle", point });
  adopt(next, game.recount && { sgf: game.sgf, recount: next.scoring?.dead });
  tell(`The group at ${pointName(view, point)} is marked ${view.scoring?.dead.includes(point) ? "dead" : "alive"}.`);
  speak(status(game, view));
}

async function undo() {
  const { canWithdraw, undoRemoves, undoTo, isAtEnd, isFinished } = now();
  if (canWithdraw || undoRemoves) {
    adopt(await step({ type: "undo", player: isAtEnd && undoTo >= (game.record?.lastNode ?? 0) ? game.human : null }));
    tell(canWithdraw ? "The game goes on." : "The move was taken back.");
  } else if (undoTo >= 0) {
    const resumes = isAtEnd && isFinished && !game.record?.hasResult;
    await goTo({ forks: view.line.forks, at: undoTo });
    if (resumes) update({ isResumed: true });
    if (resumes) tell("Play on from here. The result stays until you accept another.");
  }
  // The form may have been set for the next game.
  if (isFinished) settings.show(game, view);
}

/**
 * Makes a variation the game.
 * @param {{sgf?: string, place?: import("./api.js").Place}} variation
 */
const promoted = (variation) => step({ type: "promote" }, variation);

/**
 * Ends the line. In a game that was resumed, that is the game's new end.
 * @param {import("./api.js").Action} action
 */
async function conclude(action) {
  const next = await step(action);
  return game.isResumed ? promoted({ sgf: next.sgf, place: { forks: next.line.forks } }) : next;
}

async function promote() {
  if (!now().isInVariation) return;
  const next = await promoted({ sgf: game.sgf, place: game.place });
  adopt(next, { record: game.record && { lastNode: next.line.at, hasResult: next.result !== null } });
  settings.show(game, view);
  tell("This is the main line now, and the old one is a variation.");
}

async function resign() {
  if (!now().canResign || !(await ask(now().isInVariation ? "Resign this variation?" : "Resign this game?", "Resign"))) return;
  if (now().canResign) announce(await conclude({ type: "resign", player: game.human ?? view.toMove }), "player");
}

async function hint() {
  const { hint } = await tellDuring("Looking for a good move…", consult({ type: "hint" }));
  show({ hint });
  tell(hint === null ? "Hint: nothing is left to gain, so pass." : `Hint: try ${pointName(view, hint)}.`);
}

async function accept() {
  if (!now().isCounting) return;
  adopt(await conclude({ type: "accept" }));
  tell("The score is accepted.");
}

function recount() {
  update({ recount: view.scoring?.dead });
  tell("Tap a group to mark it dead or alive. The result stays until you accept another.");
}

async function cancelCount() {
  await goTo(game.place ?? {});
  tell("The count is cancelled, and the result stands.");
}

/** @param {number} index Of the side that the computer is to take, or to give up. */
function takeOver(index) {
  const human = SIDES[1 - index] === game.human ? null : SIDES[1 - index];
  update({ human, replyIsDue: true, record: game.record ?? { lastNode: 0, hasResult: false } });
  tell(human ? `The computer plays ${SIDES[index]} from here.` : "The computer has stopped playing.");
  think();
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  pass: async () => now().isHumansTurn && (await mayPass()) && move({ type: "pass" }),
  undo,
  resign,
  hint: () => now().isHumansTurn && void hint().catch(report),
  accept,
  recount,
  "cancel-count": cancelCount,
  promote,
  "take-Black": () => takeOver(0),
  "take-White": () => takeOver(1),
};
for (const [id, action] of Object.entries(BUTTONS)) onPress(button(id), () => enqueue(action));

for (const setting of /** @type {const} */ (["showEstimate", "showAdvice", "teach", "warns"])) {
  const toggle = find(setting, HTMLInputElement);
  watch(() => (toggle.checked = game[setting]));
  toggle.addEventListener("change", () => {
    if (!view) return;
    update({ [setting]: toggle.checked });
    show({ estimate: null, advice: [] });
    if (!now().isComputersTurn) enqueue(think);
  });
}
