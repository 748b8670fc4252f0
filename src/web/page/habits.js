// Sums up one player's reviewed games: results, accuracy, and the mistakes that keep happening.

import * as api from "./api.js";
import { button, element, find, listButtons, make, onPress } from "./dom.js";
import { reopen } from "./games.js";
import { practise } from "./practice.js";
import { pick } from "./review.js";
import { allReviewed, reviewed } from "./reviewed.js";
import { enqueue, game, watch } from "./session.js";

const card = find("habits", HTMLDetailsElement);
const who = find("habits-player", HTMLSelectElement);

/**
 * Somebody who plays the computer is "You", and any other side has its name or its colour.
 * @param {import("./reviewed.js").Reviewed} game
 */
const playersOf = ({ human, digests }) => api.SIDES.map((side, index) => digests[index].name ?? (human ? side === human && "You" : side));

/** @param {import("./reviewed.js").Reviewed} game */
const sidesOf = (game) => api.SIDES.filter((_, index) => playersOf(game)[index] === who.value);

/** @param {{game: string, number: number}} example */
async function showExample({ game: id, number }) {
  const lesson = (await reviewed(id))?.lessons.find((lesson) => lesson.number === number);
  await reopen(id);
  if (lesson) await pick(lesson);
}

async function draw() {
  if (!card.open) return;
  const games = await allReviewed();
  const everybody = games.flatMap(playersOf).filter((name) => name !== false);
  const count = (/** @type {string} */ name) => everybody.filter((other) => other === name).length;
  const names = [...new Set(everybody)].sort((a, b) => count(b) - count(a));
  const chosen = names.includes(who.value) ? who.value : names[0];
  who.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  element("no-habits").hidden = names.length > 0;
  element("habits-found").hidden = names.length === 0;

  const digests = games.flatMap((game) => sidesOf(game).map((side) => ({ ...game.digests[api.SIDES.indexOf(side)], game: game.id })));
  const { summary } = await api.step({}, { type: "summarize", digests });
  element("habits-text").replaceChildren(...(summary?.sentences ?? []).map((sentence) => make("p", sentence)));
  const item = (/** @type {api.Habit} */ { heading, example }) => ({ text: `${heading}. ${example.text}`, press: () => enqueue(() => showExample(example)) });
  listButtons(element("habits-kinds"), summary?.kinds.map(item) ?? []);
}

let wasRunning = false;
watch(() => {
  const isRunning = game.review?.isRunning === true;
  if (wasRunning && !isRunning) enqueue(draw);
  wasRunning = isRunning;
});
card.addEventListener("toggle", () => enqueue(draw));
who.addEventListener("change", () => enqueue(draw));
onPress(button("practise-all"), () => enqueue(() => practise(sidesOf)));
