// The game in this tab and the view of it. Whatever changes them goes through here.

import * as api from "./api.js";
import { isOffline } from "./connection.js";
import { element, keepingFocus, speak } from "./dom.js";
import { report, tell } from "./message.js";
import { standing } from "./standing.js";
import * as store from "./store.js";
import * as words from "./words.js";

/** @typedef {import("./api.js").View} View */

export let game = store.FIRST_GAME;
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
 * While the server is away, only the action that was under way is kept for it.
 * @param {() => unknown} action
 */
export function enqueue(action) {
  if (!isOffline()) actions = actions.then(action).then(() => {}, report);
}

/** @param {Partial<View>} additions */
export function show(additions = {}) {
  view = { ...view, ...additions };
  keepingFocus(() => watchers.forEach((watcher) => watcher()));
}

/** @param {Partial<store.Game>} changes */
export function update(changes) {
  game = { ...game, ...changes };
  game.title = now().hasBegun ? words.title(game, view) : undefined;
  element("unstored").hidden = store.save(game);
  show();
}

/**
 * Makes `next` the position, and lets the computer go on from it.
 * @param {View} next
 * @param {Partial<store.Game>} changes
 */
export function adopt(next, changes = {}) {
  position.abort();
  position = new AbortController();
  view = next;
  const { forks, at, movers } = next.line;
  update({ sgf: next.sgf, place: at === movers.length - 1 ? { forks } : { forks, at }, replyIsDue: false, ...changes });
  think();
}

/**
 * Puts another game in this one's place, with the tab's switches.
 * @param {View} next
 * @param {Partial<store.Game>} other
 */
export async function replace(next, other) {
  const id = await store.claim(other.id);
  const { level, teach, showEstimate, showAdvice } = game;
  game = { ...store.FIRST_GAME, level, teach, showEstimate, showAdvice, ...other, id, dead: undefined };
  adopt(next, { replyIsDue: other.replyIsDue });
}

/**
 * Does something that the computer's move must not overtake.
 * @param {api.Action} action
 * @param {{sgf?: string, place?: api.Place}} [on]
 */
export async function step(action, on = game) {
  thought.abort();
  return api.step(on, action).catch((error) => (think(), Promise.reject(error)));
}

/**
 * Asks about the position, for as long as it stands.
 * @param {api.Action} action
 */
export const consult = (action) => api.step(game, action, position.signal);

/** @param {View} next */
export function announce(next, replyIsDue = false) {
  const before = view;
  adopt(next, { replyIsDue });
  tell(words.news(game, next, before));
  if (next.scoring) speak(words.status(game, next));
}

/** Starts on what the position and the settings call for. */
export function think() {
  if (!view) return;
  thought.abort();
  thought = new AbortController();
  const { isComputersTurn, isHumansTurn } = now();
  /** @param {api.Action} action */
  const ask = (action) => api.step(game, action, thought.signal);
  if (isComputersTurn) {
    ask({ type: "think", level: game.level, teach: game.teach }).then(announce).catch(report);
  } else if (isHumansTurn && (game.showAdvice || game.showEstimate)) {
    ask({ type: game.showAdvice ? "analyze" : "estimate" }).then(({ estimate, advice }) => show({ estimate, advice })).catch(report);
  }
}
