// Gives a newcomer the first lesson, on the board. The game waits behind it, untouched.

import * as api from "./api.js";
import { button, element, keepingFocus, onPress, showBoard, speak } from "./dom.js";
import { EXERCISES } from "./exercises.js";
import { Refusal } from "./refusal.js";
import { enqueue, now, show, watch } from "./session.js";
import { attempt } from "./store.js";
import { pointName } from "./words.js";

const OFFERED = "hoshi.lesson";

/** @type {{index: number, view: api.View, isDone: boolean} | null} */
export let lesson = null;
let isOffered = attempt(() => localStorage.getItem(OFFERED)) === null;

function stopOffering() {
  isOffered = false;
  attempt(() => localStorage.setItem(OFFERED, "offered"));
}

/**
 * @param {api.View} view
 * @param {string} name
 */
const pointNamed = (view, name) => view.stones.findIndex((_, point) => pointName(view, point) === name);

/**
 * @param {api.View} view
 * @param {string} move
 */
const play = (view, move) => api.step(view, move === "pass" ? { type: "pass" } : { type: "play", point: pointNamed(view, move) });

/** @param {string} text */
function say(text) {
  element("tutor-text").textContent = text;
  speak(text);
  show();
}

/** @param {number} index */
async function set(index) {
  const { sgf = lesson?.view.sgf, task } = EXERCISES[index];
  lesson = { index, view: await api.step({ sgf }, { type: "show" }), isDone: false };
  say(task);
}

/** @param {number | null} point `null` for a pass. */
export async function answer(point) {
  if (!lesson || lesson.isDone) return;
  const { index, view } = lesson;
  const { task, move, isForbidden, reply, done } = EXERCISES[index];
  if (pointName(view, point) !== move) {
    lesson.view = { ...view, hint: move === "pass" ? null : pointNamed(view, move) };
    return say(`${task} ${move === "pass" ? "The button is below." : `Try the green point, ${move}.`}`);
  }
  const played = await play(view, move).catch((error) => (isForbidden && error instanceof Refusal ? view : Promise.reject(error)));
  lesson = { index, view: reply ? await play(played, reply) : { ...played, hint: null }, isDone: true };
  say(done);
}

async function begin() {
  stopOffering();
  await set(0);
  showBoard();
}

function leave() {
  lesson = null;
  show();
}

watch(() => {
  if (isOffered && now().hasBegun) stopOffering();
  element("offer").hidden = !isOffered;
  element("tutor").hidden = !lesson;
  document.body.classList.toggle("learning", lesson !== null);
  if (!lesson) return;
  const { topic, move } = EXERCISES[lesson.index];
  const isLast = lesson.index === EXERCISES.length - 1;
  element("tutor-topic").textContent = `${topic} · ${lesson.index + 1} of ${EXERCISES.length}`;
  button("tutor-pass").hidden = move !== "pass" || lesson.isDone;
  button("tutor-next").hidden = !lesson.isDone || isLast;
  button("tutor-leave").textContent = lesson.isDone && isLast ? "Play a game" : "Leave the lesson";
});

for (const id of ["take-lesson", "repeat-lesson"]) onPress(button(id), () => enqueue(begin));
onPress(button("skip-lesson"), () =>
  keepingFocus(() => {
    stopOffering();
    element("offer").hidden = true;
  }),
);
onPress(button("tutor-pass"), () => enqueue(() => answer(null)));
onPress(button("tutor-next"), () => enqueue(() => lesson?.isDone && set(lesson.index + 1)));
onPress(button("tutor-leave"), () => enqueue(leave));
