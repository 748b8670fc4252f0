// Life-and-death problems, set up or opened, on the board. The game waits behind them, untouched.

import * as api from "./api.js";
import { Attempt } from "./attempt.js";
import * as diagram from "./diagram.js";
import { ask } from "./dialog.js";
import { button, download, element, find, listButtons, onFile, onPress, showBoard, speak } from "./dom.js";
import { marked } from "./lines.js";
import { Refusal } from "./refusal.js";
import { enqueue, show, watch } from "./session.js";

/**
 * @typedef {object} Study
 * @property {string} title
 * @property {api.View} view The stones, while they are set up.
 * @property {api.Side} tool The colour that is placed.
 * @property {Attempt | null} attempt
 * @property {(number | null)[]} recorded The file's own answer.
 * @property {number} shape Its place in the list, or -1.
 * @property {string} notice What stands in place of the usual text.
 */

const HOW_TO_SET_UP = "Tap a point to place a stone, and a stone to take it away.";
const sizeBox = find("study-size", HTMLSelectElement);

/** @type {Study | null} */
let study = null;
/** @type {api.View["shapes"]} */
let shapes = [];

/** What the board is to show, if a problem is open. */
export function studied() {
  if (!study) return null;
  const { attempt, view, tool } = study;
  if (!attempt) return { view, line: null, ghost: tool, isEditing: true };
  const ghost = attempt.state === "open" ? attempt.view.toMove : null;
  return { view: marked(attempt.view, attempt.solution.target), line: attempt.line, ghost, isEditing: false };
}

const text = () => study?.notice || (study?.attempt?.text ?? HOW_TO_SET_UP);

/** @param {Partial<Study>} changes */
function change(changes) {
  if (study) study = { ...study, notice: "", ...changes };
  show();
  speak(text());
}

/**
 * Says what is going on meanwhile, and in the same place why it is refused.
 * @param {string} notice
 * @param {() => Promise<Partial<Study>>} work
 */
async function during(notice, work) {
  if (notice) change({ notice });
  try {
    change(await work());
  } catch (error) {
    change({ notice: error instanceof Refusal ? error.message[0].toUpperCase() + error.message.slice(1) : "The engine has failed, so try again." });
  }
}

/**
 * @param {api.View} view
 * @param {Partial<Study>} details
 */
function enter(view, details) {
  study = { title: "Your problem", view, tool: "Black", attempt: null, recorded: [], shape: -1, notice: "", ...details };
  change({});
  showBoard();
}

/**
 * @param {api.View} view
 * @param {Partial<api.Posed>} posed
 */
function begin(view, { toMove = view.toMove, target = [], isRealGame = false }) {
  return during("Reading the problem out…", async () => {
    const { solutions } = await api.step(view, { type: "solve", toMove, target, isRealGame, movesTried: 0 });
    const solution = solutions.find(({ moves }) => moves.length) ?? solutions[0];
    const start = await api.step({ sgf: diagram.toSgf(view, solution.toMove) }, { type: "show" });
    return { attempt: new Attempt(start, solution, isRealGame) };
  });
}

/**
 * @param {string} sgf
 * @param {Partial<Study>} details
 */
async function open(sgf, details) {
  const view = await api.step({ sgf }, { type: "pose" });
  enter(view, { recorded: view.posed?.answer ?? [], ...details });
  await begin(view, view.posed ?? {});
}

/** @param {number} shape */
const openShape = (shape) => open(shapes[shape].sgf, { title: `${shapes[shape].grade} · ${shape + 1} of ${shapes.length}`, shape });

/** @param {diagram.Diagram} board */
async function placed(board) {
  const sgf = diagram.toSgf(board, "Black");
  const view = await api.step({ sgf }, { type: "show" });
  // A shape or a file that is changed does not take the place of the player's own problem.
  if (study?.title === "Your problem") diagram.keep(sgf);
  return { view, recorded: [], shape: -1 };
}

/** @param {number} point */
export function choose(point) {
  if (!study) return;
  const { attempt, view, tool } = study;
  if (!attempt) return during("", () => placed({ ...view, stones: view.stones.with(point, view.stones[point] ? null : tool) }));
  if (attempt.state === "open") return during("Reading…", () => attempt.play(point).then(() => ({})));
}

/** @type {Record<string, (study: Study) => unknown>} */
const BUTTONS = {
  "place-Black": () => change({ tool: "Black" }),
  "place-White": () => change({ tool: "White" }),
  "clear-stones": async ({ view }) => (await ask("Take all the stones off?", "Take them off")) && during("", () => placed({ ...view, stones: view.stones.map(() => null) })),
  "try-Black": ({ view }) => begin(view, { toMove: "Black" }),
  "try-White": ({ view }) => begin(view, { toMove: "White" }),
  "study-again": ({ attempt }) => change({ attempt: attempt?.again() }),
  "study-next": ({ shape }) => openShape(shape + 1),
  "study-answer": ({ attempt }) => change(attempt?.reveal() ?? {}),
  "study-recorded": ({ attempt, recorded }) => change(attempt?.reveal(recorded, "This is the answer that the file gives.") ?? {}),
  "study-edit": () => change({ attempt: null }),
  "study-download": ({ view, attempt }) => download(".sgf", diagram.toSgf(view, attempt?.solution.toMove ?? "Black")),
  "study-leave": () => {
    study = null;
    show();
  },
};
for (const [id, action] of Object.entries(BUTTONS)) onPress(button(id), () => enqueue(() => study && action(study)));

watch(() => {
  element("study").hidden = !study;
  document.body.classList.toggle("studying", study !== null);
  if (!study) return;
  const { attempt, title, tool, recorded, shape, view } = study;
  element("study-title").textContent = title;
  element("study-text").textContent = text();
  element("editor").hidden = attempt !== null;
  sizeBox.value = view.size === view.height ? String(view.size) : "";
  for (const side of api.SIDES) button(`place-${side}`).ariaPressed = String(side === tool);
  button("study-again").hidden = !attempt?.solution.moves.length || (attempt.state === "open" && attempt.view === attempt.start);
  button("study-next").hidden = !attempt || shape < 0 || shape + 1 === shapes.length || attempt.state === "open";
  button("study-answer").hidden = !attempt;
  button("study-recorded").hidden = !attempt || recorded.length === 0;
  button("study-edit").hidden = !attempt;
});

sizeBox.addEventListener("change", () => {
  const board = study && diagram.resized(study.view, Number(sizeBox.value));
  enqueue(() => (board ? during("", () => placed(board)) : change({ notice: "The stones do not fit on that board." })));
});
onPress(button("set-up-problem"), () => enqueue(async () => enter(await api.step({ sgf: diagram.kept() }, { type: "show" }), {})));
onFile("open-problem", "problem-file", (file) => enqueue(async () => open((await api.importRecord(file)).sgf, { title: file.name })));
element("problems").addEventListener("toggle", () =>
  enqueue(async () => {
    ({ shapes } = await api.step({}, { type: "shapes" }));
    listButtons(element("shapes"), shapes.map(({ name, grade }, index) => ({ text: `${index + 1}. ${name} · ${grade}`, press: () => enqueue(() => openShape(index)) })));
  }),
);
