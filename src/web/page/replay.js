// Plays a lesson's better line or its punishment on the board, a move at each press. The record stays as it is.

import * as api from "./api.js";
import * as better from "./better.js";
import { button, element, onPress, showBoard, speak } from "./dom.js";
import { bare, marked, numbered } from "./lines.js";
import { enqueue, show, view, watch } from "./session.js";
import { pointName } from "./words.js";

/** It lasts while the game's `stones` are the same ones. @type {{stones: unknown, which: string, view: api.View, followed: number} | null} */
let replay = null;

/** @type {Record<string, (lesson: api.Lesson) => (number | null)[]>} */
const LINES = { "replay-better": ({ line }) => line, "replay-punishment": ({ point, punishment }) => [point, ...punishment] };

const current = () => (replay?.stones === view.stones ? replay : null);

/** What the board is to show, while a line is being played. */
export function replayed() {
  const lesson = better.lessonAt(view);
  const state = current();
  if (!lesson || !state) return null;
  const line = { ...numbered(lesson.player, LINES[state.which](lesson)), followed: state.followed };
  return { view: marked(bare(state.view), lesson.stones), line };
}

export function stop() {
  replay = null;
  show();
}

/** @param {string} which */
async function advance(which) {
  const lesson = better.lessonAt(view);
  if (!lesson) return;
  const line = LINES[which](lesson);
  const state = current();
  const from = state?.which === which ? state : { view, followed: 0 };
  if (from.followed === line.length) return stop();
  const point = line[from.followed];
  const next = await api.play(from.view, point);
  replay = { stones: view.stones, which, view: next, followed: from.followed + 1 };
  show();
  showBoard();
  speak(`${next.lastMove?.player} ${pointName(view, point)}.`);
}

watch(() => {
  const lesson = better.lessonAt(view);
  element("moral").hidden = !lesson;
  if (!lesson) return;
  element("moral-text").textContent = [...lesson.sentences, lesson.sequel].filter(Boolean).join(" ");
  button("replay-punishment").hidden = lesson.punishment.length === 0;
  const state = current();
  element("replay-step").textContent = state ? `Move ${state.followed} of ${LINES[state.which](lesson).length}. Press again to go on, or tap the board to go back.` : "";
});
for (const which of Object.keys(LINES)) onPress(button(which), () => enqueue(() => advance(which)));
