// Draws the board, and turns pointers and keys into points. One unit is one line's spacing.

import { find, speak } from "./dom.js";

/** @typedef {import("./api.js").View} View */

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const STONE = 0.478;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} size
 * @param {number} point
 */
export function pointName(size, point) {
  return `${COLUMNS[point % size]}${size - Math.floor(point / size)}`;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** @param {string} id */
const layer = (id) => find(id, SVGGElement);

export class Board {
  #svg = find("board", SVGSVGElement);
  #size = 0;
  /** @type {View | null} */
  #view = null;
  /** @type {import("./api.js").Side | null} */
  #ghost = null;
  /** @type {number | null} */
  #hovered = null;
  #cursor = 0;

  /** @param {(point: number) => void} choose */
  constructor(choose) {
    this.#svg.addEventListener("click", (event) => {
      const point = this.#pointUnder(event);
      this.#svg.classList.remove("keyboard");
      if (point === null) return;
      this.#cursor = point;
      choose(point);
    });
    this.#svg.addEventListener("pointermove", (event) => {
      this.#hover(event.pointerType === "mouse" ? this.#pointUnder(event) : null);
    });
    this.#svg.addEventListener("pointerleave", () => this.#hover(null));
    this.#svg.addEventListener("keyup", () => this.#svg.classList.add("keyboard"));
    this.#svg.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) this.#moveCursor(ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") choose(this.#cursor);
      else return;
      event.preventDefault();
    });
  }

  /**
   * @param {View} view
   * @param {import("./api.js").Side | null} ghost The colour that a click would play.
   */
  draw(view, ghost) {
    [this.#view, this.#ghost] = [view, ghost];
    if (view.size !== this.#size) this.#drawGrid(view);
    this.#drawStones(view);
    this.#drawMarks(view);
    this.#drawPointer();
    this.#svg.classList.toggle("playable", ghost !== null);
  }

  /** @param {number} point */
  #place(point) {
    return [point % this.#size, Math.floor(point / this.#size)];
  }

  /**
   * @param {number} point
   * @param {string} kind
   */
  #circle(point, kind, r = STONE, offset = 0) {
    const [x, y] = this.#place(point);
    return shape("circle", { cx: x + offset / 2, cy: y + offset, r, class: kind, "data-point": pointName(this.#size, point) });
  }

  /**
   * @param {number} point
   * @param {string} kind
   * @param {number} width
   */
  #square(point, kind, width, opacity = 1) {
    const [x, y] = this.#place(point).map((line) => line - width / 2);
    return shape("rect", { x, y, width, height: width, rx: 0.05, class: kind, opacity });
  }

  /** @param {View} view */
  #drawGrid({ size, stars }) {
    this.#size = size;
    this.#cursor = Math.floor(size / 2) * (size + 1);
    this.#hovered = null;
    const [last, type] = [size - 1, 0.17 + size * 0.0105];
    const [margin, labelAt] = [0.5 + 1.9 * type, 0.5 + 0.9 * type];
    this.#svg.setAttribute("viewBox", `${-margin} ${-margin} ${last + 2 * margin} ${last + 2 * margin}`);
    const lines = Array.from({ length: size }, (_, line) => line);
    // Browsers refuse to draw tiny type, so labels are set large and scaled down.
    /** @type {(x: number, y: number, text: string) => SVGElement} */
    const label = (x, y, text) =>
      shape("text", { transform: `translate(${x} ${y}) scale(${type / 20})`, "font-size": 20, class: "coordinate" }, text);
    layer("grid").replaceChildren(
      shape("path", { d: lines.map((line) => `M${line} 0V${last}M0 ${line}H${last}`).join(""), class: "lines" }),
      shape("rect", { width: last, height: last, class: "frame" }),
      ...stars.map((point) => this.#circle(point, "star", 0.05 + size * 0.003)),
      ...[-labelAt, last + labelAt].flatMap((side) =>
        lines.flatMap((line) => [label(line, side, COLUMNS[line]), label(side, line, String(size - line))]),
      ),
    );
  }

  /** @param {View} view */
  #drawStones({ stones, scoring }) {
    const dead = new Set(scoring?.dead);
    layer("stones").replaceChildren(
      ...stones.flatMap((side, point) => (side && !dead.has(point) ? [this.#circle(point, "shadow", 0.55, 0.06)] : [])),
      ...stones.flatMap((side, point) => (side ? [this.#circle(point, dead.has(point) ? `${side} dead` : side)] : [])),
    );
  }

  /** @param {View} view */
  #drawMarks({ stones, scoring, estimate, lastMove, hint }) {
    const marks = scoring?.territory.flatMap((side, point) => (side ? [this.#square(point, side, 0.28)] : [])) ?? [];
    estimate?.ownership.forEach((owned, point) => {
      const [side, certainty] = [owned > 0 ? "Black" : "White", Math.abs(owned)];
      if (certainty > 0.2 && stones[point] !== side) marks.push(this.#square(point, side, 0.1 + 0.34 * certainty, 0.8));
    });
    if (lastMove && lastMove.point !== null) marks.push(this.#circle(lastMove.point, `last on-${lastMove.player}`, 0.24));
    if (hint !== null) marks.push(this.#circle(hint, "hint", 0.36));
    layer("marks").replaceChildren(...marks);
  }

  #drawPointer() {
    const parts = [this.#square(this.#cursor, "cursor", 0.98)];
    if (this.#ghost && this.#hovered !== null && !this.#view?.stones[this.#hovered]) {
      parts.unshift(this.#circle(this.#hovered, `${this.#ghost} ghost`));
    }
    layer("pointer").replaceChildren(...parts);
  }

  /** @param {number | null} point */
  #hover(point) {
    if (point === this.#hovered) return;
    this.#hovered = point;
    this.#drawPointer();
  }

  /** @param {number[]} direction */
  #moveCursor(direction) {
    const [x, y] = this.#place(this.#cursor).map((line, axis) => Math.min(Math.max(line + direction[axis], 0), this.#size - 1));
    this.#cursor = y * this.#size + x;
    this.#svg.classList.add("keyboard");
    this.#drawPointer();
    const dead = this.#view?.scoring?.dead.includes(this.#cursor) ? ", dead" : "";
    speak(`${pointName(this.#size, this.#cursor)}, ${this.#view?.stones[this.#cursor] ?? "empty"}${dead}`);
  }

  /** @param {MouseEvent} event */
  #pointUnder({ clientX, clientY }) {
    const at = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
    const [x, y] = [at.x, at.y].map(Math.round);
    return [x, y].every((line) => line >= 0 && line < this.#size) ? y * this.#size + x : null;
  }
}
