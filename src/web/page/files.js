// Opens records from files, and saves the game as one.

import * as api from "./api.js";
import { isOffline } from "./connection.js";
import * as database from "./database.js";
import { askWhich } from "./dialog.js";
import { button, download, find, onFile, onPress, showBoard } from "./dom.js";
import { mayReplace, reopen } from "./games.js";
import { tell } from "./message.js";
import { isFailing } from "./outage.js";
import { Refusal } from "./refusal.js";
import { enqueue, game, replace } from "./session.js";
import * as settings from "./settings.js";
import { checksum } from "./stored.js";

const pasted = find("pasted", HTMLTextAreaElement);

/**
 * @param {Blob} file
 * @returns {Promise<api.View | null>} `null` if it has several games, and none is chosen.
 */
async function read(file) {
  const first = await api.importRecord(file).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`That game cannot be opened: ${error.message}.`) : error;
  });
  if (first.games.length === 0) return first;
  const titles = first.games.map(({ title }, index) => `${index + 1}. ${title}`);
  const chosen = await askWhich(`This file holds ${titles.length} games. Which one?`, "Open it", titles);
  return chosen === null ? null : read(new Blob([first.games[chosen].sgf]));
}

/**
 * The review that is in a record, or that was made when it was opened before.
 * @param {string} sgf
 * @param {database.Entry | undefined} earlier
 */
async function reviewOf(sgf, earlier) {
  const { findings, network } = (earlier && (await database.get(earlier.id))?.review) ?? {};
  if (!findings && !sgf.includes("HOSHI[")) return undefined;
  const review = await api.review({ sgf, findings, network, fromRecord: true }).catch((error) => {
    // It is too long to be reviewed here.
    if (!(error instanceof Refusal)) throw error;
  });
  return review?.leads.length ? { ...review, isRunning: false } : undefined;
}

/** @param {Blob} file */
async function open(file) {
  const next = await read(file);
  if (!next) return;
  const source = checksum(next.sgf);
  const entries = await database.list().catch(() => []);
  const same = entries.find(({ sum }) => sum === source);
  if (same?.id !== game.id && !(await mayReplace())) return;
  if (same) {
    await reopen(same.id);
  } else {
    const review = await reviewOf(next.sgf, entries.find((entry) => entry.source === source));
    await replace(next, { human: null, record: { lastNode: next.line.at, hasResult: next.hasOwnResult }, source, review });
    settings.show(game, next);
    showBoard();
  }
  const doubts = next.warnings.join("; ");
  const opened = doubts ? `The game was opened, but ${doubts}.` : "The game was opened.";
  tell([opened, ...next.notes].join(" "), doubts !== "");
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

/** @param {() => unknown} action One that needs no engine. */
export const soon = (action) => (isOffline() || isFailing() ? action() : enqueue(action));

onPress(button("download"), () => soon(() => download(".sgf", game.sgf ?? "")));
onPress(button("copy"), () => soon(copy));
onPress(button("import"), () => enqueue(() => open(new Blob([pasted.value]))));
onFile("open", "file", (file) => enqueue(() => open(file)));
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file, ...others] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  if (others.length) tell("Drop one file at a time.", true);
  else enqueue(() => open(file));
});
