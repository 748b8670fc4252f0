// Saves all of the library as one file, and loads such a file.

import { SIDES } from "./api.js";
import * as database from "./database.js";
import { button, download, onFile, onPress } from "./dom.js";
import { soon } from "./files.js";
import { report, tell } from "./message.js";
import { Refusal } from "./refusal.js";
import { attempt } from "./store.js";
import { read, VERSION } from "./stored.js";

const FORMAT = "hoshi-library";
const MOST_MB = 400;

/** @param {string} cause */
const refusal = (cause) => new Refusal(`Those games cannot be loaded: ${cause}. Nothing was changed.`);

async function save() {
  const games = await database.everything().catch(() => Promise.reject(new Refusal("this browser's storage is closed.")));
  download(".games.json", JSON.stringify({ format: FORMAT, version: VERSION, games }));
}

/**
 * The engine checks the record and the findings, and works the rest of a review out again.
 * @param {unknown} stored
 * @param {number} index
 */
function checked(stored, index) {
  const game = read(stored);
  const isText = (/** @type {unknown} */ value) => value === undefined || typeof value === "string";
  const isWhole = game && [game.id, game.title, game.name, game.level].every(isText) && [null, ...SIDES].includes(game.human);
  if (!isWhole || Number.isNaN(new Date(game.savedAt ?? 0).getTime())) throw refusal(`game ${index + 1} is damaged`);
  const review = game.review && { findings: game.review.findings, network: game.review.network, isRunning: false };
  return { ...game, title: game.title ?? "A loaded game", savedAt: new Date(game.savedAt ?? 0).getTime(), review };
}

/** @param {File} file */
async function load(file) {
  if (file.size > MOST_MB << 20) throw refusal(`the file is larger than the limit of ${MOST_MB} MB`);
  const text = await file.text().catch(() => Promise.reject(refusal("the file cannot be read")));
  const { format, version, games } = attempt(() => JSON.parse(text)) ?? {};
  if (format !== FORMAT || !Array.isArray(games)) throw refusal('it is no whole file from "Save all games"');
  if (version !== VERSION) throw refusal("a later release has written the file");
  const added = await database.merge(games.map(checked)).catch(() => Promise.reject(refusal("this browser's storage is full or closed")));
  tell(`${added} of the file's ${games.length} games were new, and have been added.`);
}

onPress(button("save-all"), () => soon(() => save().catch(report)));
onFile("load-all", "library-file", (file) => load(file).catch(report));
