// The game in this tab and the view of it. Whatever changes them goes through here.

import * as api from "./api.js";
import * as better from "./better.js";
import { isOffline } from "./connection.js";
import { element, keepingFocus, speak } from "./dom.js";
import { report, tell } from "./message.js";
import { isFailing, persist } from "./outage.js";
import { showing, standing } from "./standing.js";
import * as store from "./store.js";
import { content, FIRST_GAME } from "./stored.js";
import * as words from "./words.js";

/**
 * @typedef {import("./api.js").View} View
 * @typedef {import("./stored.js").Game} Game
 */

export let game = FIRST_GAME;
/** Set before any of the player's actions runs. @type {View} */
export let view;
/** @type {(() => void)[]} */
const watchers = [];
/** The player's actions run one after another, each on the outcome of the last. */
let actions = Promise.resolve();
/** Stands for the position. What is being thought about it ends with it. */
let position = new AbortController();
/** The computer's move or the estimate, which a change of setting also ends. */
let thought = new AbortController();

export const now = () => standing(game, view);

/** @param {() => void} watcher */
export const watch = (watcher) => watchers.push(watcher);

/**
 * While the server is away or the engine has not started, only the action that was under way is kept for it.
 * @param {() => unknown} action
 */
export function enqueue(action) {
  if (!isOffline() && (view || !isFailing())) actions = actions.then(action).then(() => {}, report);
}

/** @param {Partial<View>} additions */
export function show(additions = {}) {
  view = { ...view, ...additions };
  keepingFocus(() => watchers.forEach((watcher) => watcher()));
}

/** @param {Partial<Game>} changes */
export function update(changes) {
  game = { ...game, ...changes };
  game.title = now().hasBegun ? words.title(game, view) : undefined;
  game.accepted = view.result !== null;
  game.showing = showing(game, view);
  void store.save(game).then((isStored) => (element("unstored").hidden = isStored));
  show();
}

/**
 * Makes `next` the position, and lets the computer go on from it.
 * @param {View} next
 * @param {Partial<Game>} changes
 */
export function adopt(next, changes = {}) {
  position.abort();
  position = new AbortController();
  view = next;
  const { forks, at, movers } = next.line;
  const place = at === movers.length - 1 ? { forks } : { forks, at };
  const isResumed = game.isResumed && !now().isAtEnd;
  update({ sgf: next.sgf, place, replyIsDue: false, recount: undefined, isResumed, ...changes });
  think();
}

/**
 * Has a game at hand for saving, while the engine cannot yet show it.
 * @param {Game} stored
 */
export function hold(stored) {
  game = stored;
}

/**
 * Puts another game in this one's place, with the tab's switches.
 * @param {View} next
 * @param {Partial<Game>} other
 */
export async function replace(next, other) {
  const id = await store.claim(other.id);
  const { level, teach, warns, showEstimate, showAdvice } = game;
  game = { ...FIRST_GAME, level, teach, warns, showEstimate, showAdvice, ...other, id, dead: undefined };
  if (other.id && other.id !== id) game.copyOf = content({ ...game, sgf: next.sgf });
  better.pick(null);
  // The record gets the marks of a new count only when that is accepted.
  adopt(next, { replyIsDue: other.replyIsDue, ...(other.recount && { recount: other.recount, sgf: other.sgf }) });
}

/**
 * Does something that the computer's move must not overtake.
 * @param {api.Action} action
 * @param {{sgf?: string, place?: api.Place, recount?: number[]}} [on]
 */
export async function step(action, on = game) {
  thought.abort();
  return api.step(on, action).catch((error) => {
    think();
    throw error;
  });
}

/**
 * Asks about the position, for as long as it stands.
 * @param {api.Action} action
 */
export const consult = (action) => api.step(game, action, position.signal);

/**
 * @param {View} next
 * @param {"player" | "computer"} actor
 */
export function announce(next, actor) {
  const before = view;
  adopt(next, { replyIsDue: actor === "player" });
  tell(words.news(game, next, before, actor));
  if (next.scoring) speak(words.status(game, next));
}

/** Starts on what the position and the settings call for. */
export function think() {
  if (!view) return;
  thought.abort();
  thought = new AbortController();
  const { isComputersTurn, isHumansTurn } = now();
  const { signal } = thought;
  /** @param {api.Action} action */
  const ask = (action) => persist(() => api.step(game, action, signal), signal);
  if (isComputersTurn) {
    const action = better.nextMove(view) ?? { type: "think", level: game.level, teach: game.teach };
    ask(action).then((next) => announce(next, "computer")).catch(report);
  } else if (isHumansTurn && (game.showAdvice || game.showEstimate)) {
    ask({ type: game.showAdvice ? "analyze" : "estimate" }).then(({ estimate, advice }) => show({ estimate, advice })).catch(report);
  }
}
