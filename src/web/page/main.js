// The flow of a game: what the player does goes to the server, and what comes back is shown.

import * as api from "./api.js";
import { Board, pointName } from "./board.js";
import { ask, button, download, element, find, speak } from "./dom.js";
import * as panel from "./panel.js";
import * as settings from "./settings.js";
import * as store from "./store.js";

/** @typedef {import("./api.js").View} View */

const HEARTBEAT_MS = 2000;

let game = store.FIRST_GAME;
/** @type {View | null} */
let view = null;
/** The player's actions run one after another, each on the outcome of the last. */
let actions = Promise.resolve();
/** The computer's move, a hint or an estimate. Whatever changes the game abandons it. */
let thought = new AbortController();

const board = new Board((point) => enqueue(() => choose(point)));
const estimateSwitch = find("show-estimate", HTMLInputElement);
const [pasted, filePicker] = [find("pasted", HTMLTextAreaElement), find("file", HTMLInputElement)];

/** @param {unknown} error */
function report(error) {
  if (error instanceof api.Refusal) panel.tell(error.message[0].toUpperCase() + error.message.slice(1), true);
  else if (!(error instanceof DOMException && error.name === "AbortError")) element("offline").hidden = false;
}

/** @param {() => unknown} action */
function enqueue(action) {
  actions = actions.then(action).then(() => {}, report);
}

function isHumansTurn() {
  return view !== null && !view.scoring && !view.resigned && !panel.isComputersTurn(game, view);
}

function draw() {
  if (!view) return;
  board.draw(view, isHumansTurn() ? view.toMove : null);
  panel.draw(game, view);
}

/** @param {Partial<store.Game>} changes */
function update(changes) {
  game = { ...game, ...changes };
  if (view && !store.save(game)) panel.tell("This browser does not let the game be stored.", true);
  draw();
}

/**
 * Makes `next` the position, and lets the computer go on from it.
 * @param {View} next
 * @param {Partial<store.Game>} changes
 */
function adopt(next, changes = {}) {
  view = next;
  if (next.network) Object.assign(element("network"), { hidden: false, textContent: `Network: ${next.network}` });
  update({ sgf: next.sgf, dead: next.scoring?.dead, accepted: game.accepted && next.scoring !== null, ...changes });
  think().catch(report);
}

/**
 * @param {api.Action} action
 * @param {{sgf?: string, dead?: number[]}} [on]
 */
const step = (action, on = game) => api.step(on, action);

/** @param {api.Action} action */
function stepInThought(action) {
  thought.abort();
  thought = new AbortController();
  return api.step(game, action, thought.signal);
}

async function think() {
  thought.abort();
  if (view && panel.isComputersTurn(game, view)) {
    await move(stepInThought({ type: "think", level: game.level }));
  } else if (isHumansTurn() && game.showEstimate) {
    const { estimate } = await stepInThought({ type: "estimate" });
    view &&= { ...view, estimate };
    draw();
  }
}

/** @param {Promise<View>} outcome */
async function move(outcome) {
  const [before, next] = [view, await outcome];
  adopt(next);
  panel.announce(game, next, before ?? next);
}

/** @param {number} point */
async function choose(point) {
  if (isHumansTurn()) return move(step({ type: "play", point }));
  if (!view?.scoring || game.accepted || !view.stones[point]) return;
  adopt(await step({ type: "toggle", point }));
  panel.tell(`The group at ${pointName(view.size, point)} is marked ${game.dead?.includes(point) ? "dead" : "alive"}.`);
  speak(panel.status(game, view));
}

async function undo() {
  thought.abort();
  const next = await step({ type: "undo", player: game.human }).catch((error) => (think().catch(report), Promise.reject(error)));
  adopt(next);
  panel.tell("The move was taken back.");
}

async function resign() {
  if (!view || !(await ask("Resign this game?", "Resign"))) return;
  if (!view.scoring && !view.resigned) await move(step({ type: "resign", player: game.human ?? view.toMove }));
}

async function hint() {
  panel.tell("Looking for a good move…");
  const { hint, size } = await stepInThought({ type: "hint" });
  view &&= { ...view, hint };
  draw();
  panel.tell(hint === null ? "Hint: nothing is left to gain, so pass." : `Hint: try ${pointName(size, hint)}.`);
  await think();
}

/** Whether anything would be lost with this game. The computer's opening move is no loss. */
function isInProgress() {
  if (!view || view.resigned || game.accepted) return false;
  const stones = view.stones.filter(Boolean).length;
  const computersOpening = game.human && view.moves[api.SIDES.indexOf(game.human)] === 0 ? view.moves[0] + view.moves[1] : 0;
  return stones > view.handicap + Math.min(computersOpening, 1) || view.moves[0] + view.moves[1] > computersOpening;
}

const mayReplace = async () => !isInProgress() || ask("Replace the game in progress?", "Replace it");

async function newGame() {
  const { terms, human, level } = settings.read();
  if (!settings.form.reportValidity() || !(await mayReplace())) return;
  adopt(await step({ type: "new", ...terms }, {}), { human, level });
  panel.tell("A new game has begun.");
}

/** @param {string} setting */
async function changeSetting(setting) {
  const { terms, level } = settings.read();
  if (setting === "level") update({ level });
  else if (setting === "rules") adopt(await step({ type: "rules", rules: terms.rules }));
  else if (isInProgress() || game.accepted || view?.resigned) panel.tell("That setting applies when you start a new game.");
  else await newGame();
}

/** @param {Blob} record */
async function importRecord(record) {
  const next = await api.importRecord(record).catch((error) => {
    throw error instanceof api.Refusal ? new api.Refusal(`That game cannot be opened: ${error.message}.`) : error;
  });
  if (!(await mayReplace())) return;
  // The player takes the side to move, so that the computer does not alter the game unasked.
  adopt(next, { human: game.human && next.toMove, accepted: false });
  settings.show(game, next);
  const doubts = next.warnings.join("; ");
  panel.tell(doubts ? `The game was opened, but ${doubts}.` : "The game was opened.", doubts !== "");
}

async function copy() {
  try {
    await navigator.clipboard.writeText(game.sgf ?? "");
    panel.tell("The SGF was copied.");
  } catch {
    pasted.value = game.sgf ?? "";
    pasted.select();
    panel.tell("The browser keeps the clipboard closed. Copy the SGF from the box.", true);
  }
}

async function start() {
  const stored = store.load();
  /** @param {unknown} error */
  const unreadable = (error) => (error instanceof api.Refusal ? null : Promise.reject(error));
  const resumed = stored?.sgf ? await step({ type: "show" }, stored).catch(unreadable) : null;
  const isLost = !resumed && stored !== store.FIRST_GAME;
  if (isLost) store.setAside();
  game = (resumed && stored) ?? store.FIRST_GAME;
  const next = resumed ?? (await step({ type: "new", ...settings.read().terms }, {}));
  adopt(next);
  settings.show(game, next);
  estimateSwitch.checked = game.showEstimate;
  if (isLost) panel.tell("The stored game cannot be read. It has been set aside.", true);
}

async function heartbeat() {
  const [wasOffline, isOnline] = [!element("offline").hidden, await api.isReachable()];
  element("offline").hidden = isOnline;
  if (wasOffline && isOnline) enqueue(view ? () => void think().catch(report) : start);
  setTimeout(heartbeat, HEARTBEAT_MS);
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  pass: () => isHumansTurn() && move(step({ type: "pass" })),
  undo,
  resign,
  hint: () => isHumansTurn() && void hint().catch(report),
  accept: () => (update({ accepted: true }), panel.tell("The score is accepted.")),
  download: () => download(`hoshi-${new Date().toISOString().slice(0, 10)}.sgf`, `${game.sgf}\n`),
  copy,
  import: () => importRecord(new Blob([pasted.value])),
};

for (const [id, action] of Object.entries(BUTTONS)) button(id).addEventListener("click", () => enqueue(action));
button("open").addEventListener("click", () => filePicker.click());
filePicker.addEventListener("change", () => {
  for (const file of filePicker.files ?? []) enqueue(() => importRecord(file));
  filePicker.value = "";
});
settings.form.addEventListener("submit", (event) => {
  event.preventDefault();
  enqueue(newGame);
});
settings.form.addEventListener("change", ({ target }) => target instanceof Element && enqueue(() => changeSetting(target.id)));
estimateSwitch.addEventListener("change", () => {
  view &&= { ...view, estimate: null };
  update({ showEstimate: estimateSwitch.checked });
  if (isHumansTurn()) think().catch(report);
});

enqueue(start);
setTimeout(heartbeat, HEARTBEAT_MS);
