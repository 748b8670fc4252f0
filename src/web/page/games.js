// Which game is on the board: a new one, a stored one, or one from a file. And saving it.

import * as api from "./api.js";
import { isOffline } from "./connection.js";
import { ask, button, download, element, find, keepingFocus, listButtons, onPress } from "./dom.js";
import { report, tell } from "./message.js";
import { showNetworks } from "./networks.js";
import { Refusal } from "./refusal.js";
import { adopt, enqueue, game, now, replace, step, update, view, watch } from "./session.js";
import * as settings from "./settings.js";
import * as store from "./store.js";

const [pasted, filePicker] = [find("pasted", HTMLTextAreaElement), find("file", HTMLInputElement)];

const mayReplace = async () => !now().hasBegun || now().isFinished || ask("Replace the game in progress? It stays among the recent games.", "Replace it");

async function begin() {
  const { terms, human, level } = settings.read();
  await replace(await step({ type: "new", ...terms }, {}), { human, level });
}

async function newGame() {
  if (!settings.form.reportValidity() || !(await mayReplace())) return;
  await begin();
  tell("A new game has begun.");
}

/** @param {store.Game} stored */
async function resume(stored) {
  await replace(await step(stored.dead ? { type: "mark", dead: stored.dead } : { type: "show" }, stored), stored);
  settings.show(game, view);
  void showNetworks().catch(report);
}

export async function start() {
  const stored = store.load();
  /** @param {unknown} error */
  const unreadable = (error) => (error instanceof Refusal ? false : Promise.reject(error));
  if (stored?.sgf && (await resume(stored).then(() => true, unreadable))) return;
  if (stored !== store.FIRST_GAME) store.setAside();
  await begin();
  if (stored !== store.FIRST_GAME) tell("The stored game cannot be read. It has been set aside.", true);
  void showNetworks().catch(report);
}

/** @param {string} setting */
async function changeSetting(setting) {
  const [{ terms, level }, { hasBegun, isFinished }] = [settings.read(), now()];
  if (setting === "level") {
    update({ level });
    void showNetworks().catch(report);
  } else if (setting === "rules" && !isFinished) {
    adopt(await step({ type: "rules", rules: terms.rules }, { sgf: game.sgf }), { review: undefined });
  } else if (hasBegun || isFinished) {
    tell("That setting applies when you start a new game.");
  } else {
    await newGame();
  }
}

/** @param {Blob} file */
async function importRecord(file) {
  const next = await api.importRecord(file).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`That game cannot be opened: ${error.message}.`) : error;
  });
  if (!(await mayReplace())) return;
  await replace(next, { human: null, accepted: next.hasOwnResult, record: { lastNode: next.line.at, hasResult: next.hasOwnResult } });
  settings.show(game, next);
  const doubts = next.warnings.join("; ");
  const opened = doubts ? `The game was opened, but ${doubts}.` : "The game was opened.";
  tell([opened, ...next.notes].join(" "), doubts !== "");
}

/** @param {store.Game} listed */
async function reopen({ id }) {
  // Another tab may have played on since the list was made.
  const stored = store.recent().find((other) => other.id === id);
  if (!stored) throw new Refusal("That game is no longer stored.");
  await resume({ ...stored, showEstimate: game.showEstimate, showAdvice: game.showAdvice });
  tell("The game was reopened.");
}

function listRecent() {
  const games = store.recent().filter(({ id }) => id !== game.id);
  const distinct = games.filter(({ sgf }, index) => games.findIndex((other) => other.sgf === sgf) === index);
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  element("recent").hidden = distinct.length === 0;
  listButtons(
    element("recent-games"),
    distinct.map((stored) => ({ text: `${stored.title} · ${when.format(stored.savedAt)}`, press: () => enqueue(() => reopen(stored)) })),
  );
}

async function copy() {
  try {
    await navigator.clipboard.writeText(game.sgf ?? "");
    tell("The SGF was copied.");
  } catch {
    pasted.value = game.sgf ?? "";
    pasted.select();
    tell("The browser keeps the clipboard closed. Copy the SGF from the box.", true);
  }
}

/** @type {string | undefined} */
let listedBeside;
watch(() => listedBeside !== game.id && ((listedBeside = game.id), listRecent()));
addEventListener("storage", () => keepingFocus(listRecent));

/** @param {() => unknown} action One that needs no server. */
const soon = (action) => (isOffline() ? action() : enqueue(action));
onPress(button("download"), () => soon(() => download(".sgf", game.sgf ?? "")));
onPress(button("copy"), () => soon(copy));
onPress(button("import"), () => enqueue(() => importRecord(new Blob([pasted.value]))));
onPress(button("open"), () => filePicker.click());
filePicker.addEventListener("change", () => {
  for (const file of filePicker.files ?? []) enqueue(() => importRecord(file));
  filePicker.value = "";
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file, ...others] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  if (others.length) tell("Drop one file at a time.", true);
  else enqueue(() => importRecord(file));
});

settings.form.addEventListener("submit", (event) => event.preventDefault());
onPress(button("new-game"), () => enqueue(newGame));
settings.form.addEventListener("change", ({ target }) => target instanceof Element && enqueue(() => changeSetting(target.id)));
