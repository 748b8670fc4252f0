// Which game is on the board: a new one, or a stored one.

import * as api from "./api.js";
import * as database from "./database.js";
import { ask } from "./dialog.js";
import { button, onPress, showBoard } from "./dom.js";
import { report, tell } from "./message.js";
import { showNetworks } from "./networks.js";
import { persist } from "./outage.js";
import { Refusal } from "./refusal.js";
import { adopt, enqueue, game, hold, now, replace, step, update, view } from "./session.js";
import * as settings from "./settings.js";
import * as store from "./store.js";

/** @typedef {import("./stored.js").Game} Game */

export async function mayReplace() {
  return !now().hasBegun || now().isFinished || ask("Replace the game in progress? It stays among your games.", "Replace it");
}

export async function begin() {
  const { terms, human, level } = settings.read();
  await replace(await step({ type: "new", ...terms }, {}), { human, level });
}

export async function newGame() {
  if (!settings.form.reportValidity() || !(await mayReplace())) return;
  await begin();
  showBoard();
  tell("A new game has begun.");
}

/**
 * The record of a game that an earlier release stored, as this one would have written it.
 * @param {Game} stored
 */
async function upToDate({ sgf, dead, accepted, record }) {
  if (dead) ({ sgf } = await api.step({ sgf }, { type: "mark", dead }));
  if (!accepted && !record?.hasResult && sgf?.includes("RE[")) ({ sgf } = await api.step({ sgf }, { type: "unaccept" }));
  return sgf;
}

/** @param {Game} stored */
async function resume(stored) {
  const current = { ...stored, sgf: await upToDate(stored) };
  await replace(await step({ type: "show" }, current), current);
  settings.show(game, view);
  void showNetworks().catch(report);
}

export async function start() {
  const stored = await store.load();
  if (stored) hold(stored);
  settings.listLevels((await persist(() => api.step({}, { type: "levels" }))).levels);
  /** @param {unknown} error */
  const unreadable = (error) => (error instanceof Refusal ? false : Promise.reject(error));
  if (stored && (await persist(() => resume(stored)).then(() => true, unreadable))) return;
  if (stored !== undefined) store.setAside();
  await persist(begin);
  if (stored !== undefined) tell("The stored game cannot be read. It has been set aside.", true);
}

/** @param {string} id */
export async function reopen(id) {
  if (id !== game.id) {
    const stored = await database.get(id);
    if (!stored) throw new Refusal("That game is no longer stored.");
    await resume({ ...stored, showEstimate: game.showEstimate, showAdvice: game.showAdvice });
  }
  showBoard();
  tell("The game was reopened.");
}

/** @param {string} setting */
async function changeSetting(setting) {
  const { terms, level } = settings.read();
  const { hasBegun, isFinished } = now();
  if (setting === "level") {
    update({ level });
    void showNetworks().catch(report);
  } else if (setting === "rules" && !isFinished) {
    adopt(await step({ type: "rules", rules: terms.rules }, { sgf: game.sgf, place: game.place }), { replyIsDue: game.replyIsDue });
  } else if (hasBegun || isFinished) {
    tell("That setting applies when you start a new game.");
  } else if (settings.form.reportValidity()) {
    await begin();
    tell("A new game has begun.");
  }
}

settings.form.addEventListener("submit", (event) => event.preventDefault());
onPress(button("new-game"), () => enqueue(newGame));
settings.form.addEventListener("change", ({ target }) => target instanceof Element && enqueue(() => changeSetting(target.id)));
