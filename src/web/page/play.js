// What a player does in a game: moves, takes back, resigns and counts.

import { SIDES } from "./api.js";
import { ask, button, find, onPress, speak } from "./dom.js";
import { report, tell, tellDuring } from "./message.js";
import { adopt, announce, consult, enqueue, game, now, show, step, think, update, view, watch } from "./session.js";
import { goTo } from "./stepper.js";
import { pointName, status } from "./words.js";

/** @param {import("./api.js").Action} action */
async function move(action) {
  if (now().isHumansTurn) announce(await step(action), true);
}

/** @param {number} point */
export async function choose(point) {
  if (!now().isCounting) return move({ type: "play", point });
  if (!view.stones[point]) return;
  adopt(await step({ type: "toggle", point }));
  tell(`The group at ${pointName(view.size, point)} is marked ${view.scoring?.dead.includes(point) ? "dead" : "alive"}.`);
  speak(status(game, view));
}

async function undo() {
  const { canWithdraw, undoRemoves, undoTo } = now();
  if (!canWithdraw && !undoRemoves) return undoTo >= 0 && goTo({ forks: view.line.forks, at: undoTo });
  const next = await step({ type: "undo", player: undoRemoves ? game.human : null });
  const isShorter = next.line.gameMoves.length < view.line.gameMoves.length;
  adopt(next, { accepted: false, review: isShorter ? undefined : game.review });
  tell(canWithdraw ? "The game goes on." : "The move was taken back.");
}

async function resign() {
  if (!now().canResign || !(await ask("Resign this game?", "Resign"))) return;
  if (now().canResign) announce(await step({ type: "resign", player: game.human ?? view.toMove }));
}

async function hint() {
  const { hint, size } = await tellDuring("Looking for a good move…", consult({ type: "hint" }));
  show({ hint });
  tell(hint === null ? "Hint: nothing is left to gain, so pass." : `Hint: try ${pointName(size, hint)}.`);
}

async function accept() {
  if (!now().isCounting) return;
  adopt(await step({ type: "accept" }), { accepted: true });
  tell("The score is accepted.");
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
  pass: () => move({ type: "pass" }),
  undo,
  resign,
  hint: () => now().isHumansTurn && void hint().catch(report),
  accept,
  recount: () => (update({ accepted: false }), tell("Tap a group to mark it dead or alive.")),
  "take-Black": () => takeOver(0),
  "take-White": () => takeOver(1),
};
for (const [id, action] of Object.entries(BUTTONS)) onPress(button(id), () => enqueue(action));

for (const setting of /** @type {const} */ (["showEstimate", "showAdvice", "teach"])) {
  const toggle = find(setting, HTMLInputElement);
  watch(() => (toggle.checked = game[setting]));
  toggle.addEventListener("change", () => {
    if (!view) return;
    update({ [setting]: toggle.checked });
    show({ estimate: null, advice: [] });
    if (!now().isComputersTurn) enqueue(think);
  });
}
