// Suggests another rank or a handicap after a few lopsided games.

import * as database from "./database.js";
import { button, element, onPress } from "./dom.js";
import { newGame } from "./games.js";
import { enqueue, game, now, watch } from "./session.js";
import * as settings from "./settings.js";

const GAMES = 3;
/** About a stone on 9x9. */
const RANKS_A_STEP = 4;
const MOST_STONES = 9;

/**
 * Which way these games went, if all were lopsided: 1 for the player, and -1 against.
 * @param {(import("./stored.js").Showing | undefined)[]} games
 */
function trend(games) {
  const [last] = games;
  const way = (/** @type {typeof last} */ it) =>
    it && it.level === last?.level && it.handicap === last.handicap && Math.abs(it.lead) > 2 * it.size ? Math.sign(it.lead) : 0;
  return games.length === GAMES && games.every((it) => way(it) === way(last)) ? way(last) : 0;
}

async function draw() {
  const { showing, id, human } = game;
  const earlier = showing ? (await database.list().catch(() => [])).filter((entry) => entry.showing && entry.id !== id) : [];
  if (showing !== game.showing) return;
  const way = trend([showing, ...earlier.slice(0, GAMES - 1).map((entry) => entry.showing)]);
  const level = showing && way !== 0 ? settings.levelBeside(showing.level, way * RANKS_A_STEP) : undefined;
  const stones = Math.min(Math.max((showing?.handicap ?? 0) + 1, 2), MOST_STONES);
  const offersStones = way < 0 && (human === "White" || stones !== showing?.handicap);
  element("suggestion").hidden = !(level || offersStones) || !now().isOver;
  element("suggestion-text").textContent = `You have ${way > 0 ? "won" : "lost"} ${GAMES} games in a row by a lot. A close game teaches more.`;
  button("other-level").hidden = !level;
  button("other-level").textContent = `Play ${level?.label}`;
  button("more-stones").hidden = !offersStones;
  button("more-stones").textContent = `Take ${stones} stones`;
  onPress(button("other-level"), () => play({ level: level?.name }));
  onPress(button("more-stones"), () => play({ handicap: stones, human: "Black" }));
}

/** @param {Record<string, unknown>} choices */
function play(choices) {
  settings.choose(choices);
  enqueue(newGame);
}

watch(() => void draw());
