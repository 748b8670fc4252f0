// Has the game reviewed, a little at a time, and shows where it was lost.

import * as api from "./api.js";
import { button, download, element, find, listButtons, onPress } from "./dom.js";
import * as graph from "./graph.js";
import { report, tell } from "./message.js";
import { enqueue, game, now, show, update, view, watch } from "./session.js";
import { goTo } from "./stepper.js";
import { lead, pointName } from "./words.js";

/** The review that is under way. @type {{id?: string, halt: AbortController} | null} */
let running = null;
/** The mistake that was picked, for as long as the board is there. @type {{mistake: api.Mistake, line: api.Line} | null} */
let picked = null;

export const lesson = () => (picked?.line === view.line ? picked.mistake : null);

/** @param {boolean} isRunning */
const setRunning = (isRunning) => update({ review: { ...game.review, isRunning } });

/** @param {AbortSignal} signal */
async function run(signal) {
  while (!signal.aborted) {
    const review = await api.review({ sgf: game.sgf, findings: game.review?.findings }, signal);
    update({ review: { ...review, isRunning: review.progress < 1 } });
    if (review.progress === 1) tell("The review is finished.");
  }
}

/** Starts or stops the work, as the stored game says. So a reload goes on with it. */
function follow() {
  if (running && (running.id !== game.id || !game.review?.isRunning)) {
    running.halt.abort();
    running = null;
  }
  if (running || !game.review?.isRunning) return;
  const { signal } = (running = { id: game.id, halt: new AbortController() }).halt;
  run(signal).catch((error) => signal.aborted || (setRunning(false), report(error)));
}

/** @param {api.Mistake} mistake */
async function pick(mistake) {
  const { number, player, point, loss, line } = mistake;
  await goTo({ at: Math.max(view.line.gameMoves[number - 1] - 1, 0) });
  picked = { mistake, line: view.line };
  show();
  element("players").scrollIntoView({ block: "nearest" });
  const [better, ...rest] = line.map((point) => pointName(view.size, point));
  const played = point === null ? "passed" : `played ${pointName(view.size, point)}`;
  const sequel = rest.length ? `, then ${rest.join(" ")}` : "";
  tell(`At move ${number} ${player} ${played} and lost ${loss.toFixed(1)} points. Better: ${better}${sequel}. Play on from here to try it.`);
}

/** @param {number} move */
const goToMove = (move) => goTo({ at: view.line.gameMoves[move - 1] ?? 0 });

function draw() {
  const [review, { gameMoves, forks, at }] = [game.review, view.line];
  const { leads = [], worst = [[], []], accuracy = [null, null], progress = 0, isRunning = false } = review ?? {};
  const isComplete = progress === 1 && leads.length === gameMoves.length;
  element("review").hidden = gameMoves.length === 0 || !(review || game.record || view.result);
  button("start-review").hidden = isRunning || isComplete;
  button("start-review").textContent = review ? "Resume the review" : "Review the game";
  button("cancel-review").hidden = element("progress").hidden = !isRunning;
  button("save-review").hidden = isRunning || leads.length === 0;
  find("progress", HTMLProgressElement).value = progress;
  element("findings").hidden = !review;
  if (!review) return;

  const lastShared = Math.min(at, (forks[0]?.[0] ?? Infinity) - 1);
  const current = gameMoves.findLastIndex((node) => node <= lastShared) + 1;
  graph.draw(leads, { moves: gameMoves.length, current, marked: worst.flat().map(({ number }) => number) });
  const leadNow = now().isInVariation ? undefined : leads[current - 1];
  element("lead").textContent = leadNow === undefined ? "Tap the graph to go to a move." : `${lead(leadNow)} here.`;
  element("reviewer").textContent = review.network ? `Reviewed by ${review.network}.${isComplete ? "" : " Not finished, so these may change."}` : "";
  api.SIDES.forEach((side, index) => {
    element(`accuracy-${side}`).textContent = `${side}${accuracy[index] === null ? "" : `, accuracy ${Math.round(accuracy[index])}%`}`;
    element(`flawless-${side}`).hidden = !isComplete || worst[index].length > 0;
    listButtons(
      element(`worst-${side}`),
      worst[index].map((mistake) => ({
        text: `Move ${mistake.number}: ${pointName(view.size, mistake.point)}, −${mistake.loss.toFixed(1)}`,
        press: () => enqueue(() => pick(mistake)),
        isCurrent: lesson()?.number === mistake.number,
      })),
    );
  });
}

async function save() {
  const { annotated } = await api.review({ sgf: game.sgf, findings: game.review?.findings, annotate: true });
  download(".review.sgf", annotated ?? "");
}

watch(follow);
watch(draw);
graph.onChoice((move) => enqueue(() => goToMove(move)));
onPress(button("start-review"), () => enqueue(() => (setRunning(true), tell("The review has begun."))));
onPress(button("cancel-review"), () => (setRunning(false), tell("The review is cancelled. It can be resumed.")));
onPress(button("save-review"), () => enqueue(save));
