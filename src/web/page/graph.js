// Draws Black's lead over the game, and turns a tap on it into a move's number.

import { find, shape } from "./dom.js";

const WIDTH = 350;
const HEIGHT = 110;
/** The scale is a multiple of so many points. */
const SCALE_STEP = 10;

const svg = find("graph", SVGSVGElement);
svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
let length = 1;

/** @param {(move: number) => void} choose */
export function onChoice(choose) {
  svg.addEventListener("click", ({ clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    choose(Math.min(Math.max(Math.round(((clientX - left) / width) * length), 0), length));
  });
}

/**
 * @param {number[]} leads After each move so far.
 * @param {{moves: number, current: number, marked: number[]}} game
 */
export function draw(leads, { moves, current, marked }) {
  length = Math.max(moves, 1);
  const most = SCALE_STEP * Math.ceil(Math.max(1, ...leads.map(Math.abs)) / SCALE_STEP);
  const x = (/** @type {number} */ move) => (WIDTH * move) / length;
  const y = (/** @type {number} */ lead) => (HEIGHT / 2) * (1 - (0.92 * lead) / most);
  const curve = [leads[0] ?? 0, ...leads].map((lead, move) => `${x(move).toFixed(1)},${y(lead).toFixed(1)}`).join(" ");
  svg.replaceChildren(
    shape("polygon", { points: `0,0 ${curve} ${x(leads.length)},0`, class: "for-White" }),
    shape("polygon", { points: `0,${HEIGHT} ${curve} ${x(leads.length)},${HEIGHT}`, class: "for-Black" }),
    shape("path", { d: `M0 ${HEIGHT / 2}H${WIDTH}`, class: "axis" }),
    shape("path", { d: `M${x(current)} 0V${HEIGHT}`, class: "current" }),
    ...marked.map((move) => shape("circle", { cx: x(move), cy: y(leads[move - 1]), r: 3, class: "flaw" })),
    shape("text", { x: 5, y: 13 }, `B+${most}`),
    shape("text", { x: 5, y: HEIGHT - 5 }, `W+${most}`),
  );
}
