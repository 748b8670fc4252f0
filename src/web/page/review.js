// Has the game reviewed, a little at a time, and shows where it was lost.

import * as api from "./api.js";
import * as better from "./better.js";
import { lanes } from "./connection.js";
import { button, download, element, find, listButtons, onPress, showBoard } from "./dom.js";
import * as graph from "./graph.js";
import { report, tell } from "./message.js";
import { persist } from "./outage.js";
import { enqueue, game, now, show, update, view, watch } from "./session.js";
import { goTo } from "./stepper.js";
import { lead, pointName } from "./words.js";

/** The request that is under way. @type {{id?: string, searches: boolean, halt: AbortController} | null} */
let running = null;
/** The game that the findings were last applied to. @type {{id?: string, sgf?: string}} */
let applied = {};

/** @param {boolean} isRunning */
const setRunning = (isRunning, afresh = false) => update({ review: { ...game.review, isRunning, afresh } });

/**
 * Does one instalment, or only asks what the findings say of the game as it now is.
 * @param {boolean} searches
 * @param {AbortSignal} signal
 */
async function advance(searches, signal) {
  const { id, sgf } = game;
  const { findings, network, afresh } = game.review ?? {};
  applied = { id, sgf };
  const request = { sgf, findings, network, afresh: searches && afresh, pause: !searches };
  const ask = (/** @type {number} */ lane) => persist(() => api.review({ ...request, lane }, signal), signal);
  const [reply, ...others] = await Promise.all(Array.from({ length: searches && !afresh ? lanes() : 1 }, (_, lane) => ask(lane)));
  // Of two findings about one position, the engine takes the later.
  const known = new Set(findings?.map((finding) => JSON.stringify(finding)));
  reply.findings.push(...others.flatMap((other) => other.findings.filter((finding) => !known.has(JSON.stringify(finding)))));
  const isFinished = searches && reply.progress === 1 && sgf === game.sgf;
  running = null;
  update({ review: { ...reply, isRunning: !isFinished && game.review?.isRunning === true, afresh: !searches && game.review?.afresh } });
  if (isFinished) tell("The review is finished.");
}

/** Starts or stops the work, as the stored game says. So a reload goes on with it. */
function follow() {
  const searches = game.review?.isRunning === true;
  if (running && (running.id !== game.id || (running.searches && !searches))) {
    running.halt.abort();
    running = null;
    applied = {};
  }
  const isCurrent = applied.id === game.id && applied.sgf === game.sgf;
  if (running || !game.review || (isCurrent && !searches)) return;
  running = { id: game.id, searches, halt: new AbortController() };
  const { signal } = running.halt;
  advance(searches, signal).catch((error) => {
    if (signal.aborted) return;
    running = null;
    setRunning(false);
    report(error);
  });
}

/** @param {api.Lesson} mistake */
export async function pick(mistake) {
  const { number, player, point, loss, line } = mistake;
  await goTo({ at: Math.max((view.line.gameMoves[number - 1] ?? 0) - 1, 0) });
  better.pick({ mistake, view });
  show();
  showBoard();
  const [best, ...rest] = line.map((point) => pointName(view, point));
  const played = point === null ? "passed" : `played ${pointName(view, point)}`;
  const sequel = rest.length ? `, then ${rest.join(" ")}` : "";
  tell(`At move ${number} ${player} ${played} and lost ${loss.toFixed(1)} points. Better: ${best}${sequel}. Play on from here to try it.`);
}

/** @param {number} move */
const goToMove = (move) => goTo({ at: view.line.gameMoves[move - 1] ?? 0 });

function draw() {
  const { review } = game;
  const { gameMoves, forks, at } = view.line;
  const { leads = [], lessons = [], isExplained = false, accuracy = [null, null], progress = 0, isRunning = false } = review ?? {};
  const isComplete = progress === 1 && leads.length === gameMoves.length;
  element("review").hidden = gameMoves.length === 0 || !(review || game.record || view.result || view.scoring);
  button("start-review").hidden = isRunning || (isComplete && isExplained);
  button("start-review").textContent = isComplete ? "Explain the mistakes" : leads.length ? "Resume the review" : "Review the game";
  button("practise").hidden = isRunning || !isComplete || lessons.length === 0;
  for (const id of ["cancel-review", "progress"]) element(id).hidden = !isRunning;
  for (const id of ["save-review", "review-again"]) element(id).hidden = isRunning || leads.length === 0;
  find("progress", HTMLProgressElement).value = progress;
  element("findings").hidden = !isRunning && leads.length === 0;
  if (!review) return;

  const lastShared = Math.min(at, (forks[0]?.[0] ?? Infinity) - 1);
  const current = gameMoves.findLastIndex((node) => node <= lastShared) + 1;
  graph.draw(leads, { moves: gameMoves.length, current, marked: lessons.map(({ number }) => number) });
  const leadNow = now().isInVariation ? undefined : leads[current - 1];
  element("lead").textContent = leadNow === undefined ? "Tap the graph to go to a move." : `${lead(leadNow)} here.`;
  const credit = `Reviewed by ${review.network}${review.visits ? `, with ${review.visits} visit${review.visits === 1 ? "" : "s"} for each position` : ""}.`;
  element("reviewer").textContent = leads.length ? `${credit}${isComplete ? "" : " Not finished, so these may change."}` : "";
  api.SIDES.forEach((side, index) => {
    element(`accuracy-${side}`).textContent = `${side}${accuracy[index] === null ? "" : `, accuracy ${Math.round(accuracy[index])}%`}`;
    const own = lessons.filter(({ player }) => player === side);
    element(`flawless-${side}`).hidden = !isComplete || own.length > 0;
    listButtons(
      element(`lessons-${side}`),
      own.map((mistake) => ({
        text: `Move ${mistake.number}: ${pointName(view, mistake.point)}, −${mistake.loss.toFixed(1)}. ${mistake.title}`,
        press: () => enqueue(() => pick(mistake)),
        isCurrent: better.shown(view)?.mistake.number === mistake.number,
      })),
    );
  });
}

async function save() {
  const { annotated } = await api.review({ sgf: game.sgf, findings: game.review?.findings, network: game.review?.network, annotate: true });
  download(".review.sgf", annotated ?? "");
}

/** @param {boolean} afresh */
function begin(afresh) {
  setRunning(true, afresh);
  tell("The review has begun.");
}

function cancel() {
  setRunning(false);
  tell("The review is cancelled. It can be resumed.");
}

watch(follow);
watch(draw);
graph.onChoice((move) => enqueue(() => goToMove(move)));
onPress(button("start-review"), () => enqueue(() => begin(false)));
onPress(button("review-again"), () => enqueue(() => begin(true)));
onPress(button("cancel-review"), cancel);
onPress(button("save-review"), () => enqueue(save));
