// Sets the lessons as questions on the board. The game waits behind them, untouched.

import * as api from "./api.js";
import { ask } from "./dialog.js";
import { button, element, onPress, showBoard, speak } from "./dom.js";
import { bare, marked, numbered } from "./lines.js";
import { tell } from "./message.js";
import { Refusal } from "./refusal.js";
import { allReviewed, reviewed } from "./reviewed.js";
import * as schedule from "./schedule.js";
import { enqueue, game, show, watch } from "./session.js";
import { pointName } from "./words.js";

/**
 * @typedef {object} Question
 * @property {schedule.Card} card
 * @property {string} title
 * @property {api.Lesson} lesson
 * @property {api.View} start
 * @property {api.View} view
 * @property {import("./better.js").Shown | null} line
 * @property {"open" | "wrong" | "over"} state
 * @property {boolean} isHinted
 * @property {string} text
 */

/** @type {Question | null} */
let question = null;

/** What the board is to show, if a question is open. */
export function practised() {
  if (!question) return null;
  const { view, line, state, lesson, isHinted } = question;
  const stakes = isHinted || state === "over" ? lesson.stones : [];
  const gaps = isHinted && state === "open" && stakes.length === 0 ? lesson.area : [];
  return { view: marked({ ...bare(view), gaps }, stakes), line, ghost: state === "open" ? lesson.player : null };
}

/** @param {Partial<Question>} changes */
function change(changes) {
  if (!question) return;
  question = { ...question, ...changes };
  show();
  speak(question.text);
}

/** @param {api.Lesson} lesson */
const task = ({ player, loss }) => `${player} to play. The move in the game lost ${loss.toFixed(0)} points. Find a better one.`;

function leave() {
  schedule.begin([]);
  question = null;
  show();
}

/** Sets the next question of the round. One whose game or lesson is gone is passed over. */
export async function resume() {
  const { card, done, length } = schedule.round();
  if (!card) {
    if (length === 0) return;
    leave();
    return tell("That was the last question. Those that you missed come back tomorrow.");
  }
  const source = await reviewed(card.id);
  const lesson = source?.lessons.find(({ number }) => number === card.number);
  if (!source || !lesson) {
    schedule.advance();
    return resume();
  }
  const { line } = await api.step({ sgf: source.sgf }, { type: "show" });
  const start = await api.step({ sgf: source.sgf, place: { at: line.gameMoves[lesson.number - 1] - 1 } }, { type: "show" });
  question = { card, title: `Practice · ${done + 1} of ${length}`, lesson, start, view: start, line: null, state: "open", isHinted: false, text: task(lesson) };
  change({});
  showBoard();
}

/**
 * Starts a round of the new lessons in some games, and of those in any game that have come back.
 * @param {(game: import("./reviewed.js").Reviewed) => api.Side[]} sidesOf Whose lessons count as new.
 */
export async function practise(sidesOf) {
  const all = (await allReviewed()).flatMap((source) =>
    source.lessons.map(({ number, player }) => ({ card: { id: source.id, number }, isChosen: sidesOf(source).includes(player) })),
  );
  const chosen = all.filter(({ isChosen }) => isChosen).map(({ card }) => card);
  const due = [...all.map(({ card }) => card).filter(schedule.isBack), ...chosen.filter(schedule.isNew)];
  if (due.length === 0 && chosen.length === 0) return tell("There are no mistakes to practise.");
  if (due.length === 0 && !(await ask("Nothing is due today. Go through them all again?", "Practise again"))) return;
  schedule.begin(due.length ? due : chosen);
  await resume();
}

/**
 * @param {Question} question
 * @param {boolean} isRight
 * @param {Partial<Question>} changes
 */
function finish({ card }, isRight, changes) {
  schedule.record(card, isRight);
  schedule.advance();
  change({ state: "over", ...changes });
}

/**
 * @param {Question} question
 * @param {number | null} point
 */
async function judge(question, point) {
  const { card, lesson, start } = question;
  const { player, line, loss, sentences } = lesson;
  const view = await api.play(start, point);
  change({ view, text: "Hoshi is judging that move…" });
  const action = { type: "judge", player, point, better: line[0], loss };
  const flaw = point === lesson.point ? lesson : (await api.step(api.placeOf(start), action)).flaw;
  if (!flaw) {
    const verdict = point === line[0] ? "Right." : `Right: ${pointName(start, point)} is about as good as Hoshi's move.`;
    return finish(question, true, { text: `${verdict} ${sentences[1]}` });
  }
  schedule.record(card, false);
  const refutation = { ...numbered(player, [point, ...flaw.punishment]), followed: 1 };
  change({ state: "wrong", line: refutation, text: `${point === lesson.point ? "That was the move in the game." : "No."} ${flaw.sentences[0]}` });
}

/** @param {number | null} point */
export async function answer(point) {
  if (question?.state !== "open") return;
  const { start } = question;
  await judge(question, point).catch((error) => change({ view: start, text: error instanceof Refusal ? error.message : "The engine has failed, so try again." }));
}

/** @param {Question} question */
function help(question) {
  const { lesson, start, isHinted } = question;
  if (isHinted) return finish(question, false, { view: start, line: numbered(lesson.player, lesson.line), text: lesson.sentences.join(" ") });
  const where = lesson.stones.length ? " It is about the marked stones." : lesson.area.length ? " The points went where the dots are." : "";
  change({ view: start, line: null, state: "open", isHinted: true, text: `Hint: ${lesson.title.toLowerCase()}.${where}` });
}

/** @type {Record<string, (question: Question) => unknown>} */
const BUTTONS = {
  "practice-again": ({ start, lesson }) => change({ view: start, line: null, state: "open", text: task(lesson) }),
  "practice-next": resume,
  "practice-pass": () => answer(null),
  "practice-help": (question) => question.state !== "over" && help(question),
  "practice-leave": leave,
};
for (const [id, action] of Object.entries(BUTTONS)) onPress(button(id), () => enqueue(() => question && action(question)));
onPress(button("practise"), () => enqueue(() => practise(({ id, human }) => api.SIDES.filter((side) => id === game.id && (human ?? side) === side))));

watch(() => {
  element("practice").hidden = !question;
  document.body.classList.toggle("practising", question !== null);
  if (!question) return;
  const { title, text, state, isHinted } = question;
  element("practice-title").textContent = title;
  element("practice-text").textContent = text;
  button("practice-again").hidden = state !== "wrong";
  button("practice-next").hidden = state !== "over";
  button("practice-pass").hidden = state !== "open";
  button("practice-help").hidden = state === "over";
  button("practice-help").textContent = isHinted ? "Show the answer" : "Give me a hint";
});
