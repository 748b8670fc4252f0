// Draws the board. One unit is one line's spacing.

import { find, shape } from "./dom.js";
import { COLUMNS, pointName } from "./words.js";

/**
 * @typedef {import("./api.js").View} View
 * @typedef {import("./better.js").Shown} Better
 * @typedef {{ghost: import("./api.js").Side | null, hovered: number | null, aimed: number | null, cursor: number}} Pointing
 */

const STONE = 0.478;

/** @param {string} id */
const layer = (id) => find(id, SVGGElement);

/**
 * Browsers refuse to draw tiny type, so text is set large and scaled down.
 * @param {number[]} place
 * @param {string} text
 * @param {string} kind
 * @param {number} height
 */
function lettering([x, y], text, kind, height) {
  return shape("text", { transform: `translate(${x} ${y}) scale(${height / 20})`, "font-size": 20, class: kind }, text);
}

export class Board {
  svg = find("board", SVGSVGElement);
  #grid = { size: 0, height: 0 };

  /**
   * @param {View} view
   * @param {Better | null} better
   */
  draw(view, better) {
    if (view.size !== this.#grid.size || view.height !== this.#grid.height) this.#drawGrid(view);
    this.#drawStones(view);
    layer("marks").replaceChildren(...this.#territory(view), ...this.#marks(view), ...(better ? this.#better(better) : this.#advice(view)));
  }

  /** @param {number} point */
  place(point) {
    return [point % this.#grid.size, Math.floor(point / this.#grid.size)];
  }

  /**
   * @param {number} point
   * @param {string} text
   * @param {string | null} ground The colour of the stone that it is written on.
   */
  #label(point, text, ground) {
    return lettering(this.place(point), text, `label on-${ground ?? "wood"}`, Math.min(0.58, 1.35 / text.length));
  }

  /**
   * @param {number} point
   * @param {string} kind
   */
  #circle(point, kind, r = STONE, offset = 0) {
    const [x, y] = this.place(point);
    return shape("circle", { cx: x + offset / 2, cy: y + offset, r, class: kind, "data-point": pointName(this.#grid, point) });
  }

  /**
   * @param {number} point
   * @param {string} kind
   * @param {number} width
   */
  #square(point, kind, width, opacity = 1) {
    const [x, y] = this.place(point).map((line) => line - width / 2);
    return shape("rect", { x, y, width, height: width, rx: 0.05, class: kind, opacity });
  }

  /** @param {View} view */
  #drawGrid({ size, height, stars }) {
    this.#grid = { size, height };
    const [right, bottom, longer] = [size - 1, height - 1, Math.max(size, height)];
    const type = 0.17 + longer * 0.0105;
    const margin = 0.5 + 1.9 * type;
    const labelAt = 0.5 + 0.9 * type;
    this.svg.setAttribute("viewBox", `${-margin} ${-margin} ${right + 2 * margin} ${bottom + 2 * margin}`);
    const [columns, rows] = [size, height].map((length) => Array.from({ length }, (_, line) => line));
    /** @type {(x: number, y: number, text: string) => SVGElement} */
    const label = (x, y, text) => lettering([x, y], text, "coordinate", type);
    layer("grid").replaceChildren(
      shape("path", { d: [...columns.map((x) => `M${x} 0V${bottom}`), ...rows.map((y) => `M0 ${y}H${right}`)].join(""), class: "lines" }),
      shape("rect", { width: right, height: bottom, class: "frame" }),
      ...stars.map((point) => this.#circle(point, "star", 0.05 + longer * 0.003)),
      ...columns.flatMap((x) => [-labelAt, bottom + labelAt].map((y) => label(x, y, COLUMNS[x]))),
      ...rows.flatMap((y) => [-labelAt, right + labelAt].map((x) => label(x, y, String(height - y)))),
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
  #territory({ stones, scoring, estimate }) {
    const marks = scoring?.territory.flatMap((side, point) => (side ? [this.#square(point, side, 0.28)] : [])) ?? [];
    estimate?.ownership.forEach((owned, point) => {
      const side = owned > 0 ? "Black" : "White";
      const certainty = Math.abs(owned);
      if (certainty > 0.2 && stones[point] !== side) marks.push(this.#square(point, side, 0.1 + 0.34 * certainty, 0.8));
    });
    return marks;
  }

  /** @param {View} view */
  #marks({ stones, lastMove, line, hint, gaps }) {
    const marks = line.next.flatMap(({ point }) => (point === null ? [] : [this.#circle(point, "branch", 0.3)]));
    const last = line.labels.some(([point]) => point === lastMove?.point) ? null : lastMove;
    if (last && last.point !== null) marks.push(this.#circle(last.point, `last on-${last.player}`, 0.24));
    marks.push(...gaps.map((point) => this.#circle(point, "gap", 0.22)));
    if (hint !== null) marks.push(this.#circle(hint, "hint", 0.36));
    return [...marks, ...line.labels.map(([point, text]) => this.#label(point, text, stones[point]))];
  }

  /**
   * Each move with the mover's lead after it.
   * @param {View} view
   */
  #advice({ advice }) {
    return advice.flatMap(({ point, lead }, rank) => {
      if (point === null) return [];
      const points = `${lead < 0 ? "−" : "+"}${Math.abs(lead).toFixed(Math.abs(lead) < 10 ? 1 : 0)}`;
      return [this.#circle(point, rank === 0 ? "advice best" : "advice"), this.#label(point, points, "White")];
    });
  }

  /** @param {Better} better */
  #better({ mistake: { player, point: played, line }, followed }) {
    const sides = [player, player === "Black" ? "White" : "Black"];
    const marks = line.flatMap((point, turn) => {
      if (point === null || line.indexOf(point, followed) !== turn) return [];
      const side = sides[turn % 2];
      return [this.#circle(point, `${side} ${turn === followed ? "better" : "sequel"}`), this.#label(point, String(turn + 1), side)];
    });
    if (played === null || followed > 0) return marks;
    return [...marks, this.#circle(played, "played"), ...(line.includes(played) ? [] : [this.#label(played, "×", "flaw")])];
  }

  /**
   * @param {View} view
   * @param {Pointing} pointing
   */
  drawPointer({ stones }, { ghost, hovered, aimed, cursor }) {
    const target = aimed ?? hovered;
    layer("pointer").replaceChildren(
      ...(aimed === null ? [] : this.#sights(aimed)),
      ...(ghost && target !== null && !stones[target] ? [this.#circle(target, `${ghost} ghost`)] : []),
      this.#square(cursor, "cursor", 0.98),
    );
  }

  /**
   * Lines across the whole board, and the point's name where no finger covers it.
   * @param {number} point
   */
  #sights(point) {
    const [x, y] = this.place(point);
    const { size, height } = this.#grid;
    const radius = Math.max(size, height) / 15;
    const gap = 3 * radius;
    const [cx, cy] = y > gap ? [x, y - gap] : [x + (x < (size - 1) / 2 ? gap : -gap), y];
    const centre = [cx, cy].map((at, axis) => Math.min(Math.max(at, radius - 1), [size, height][axis] - radius));
    return [
      shape("path", { d: `M${x} 0V${height - 1}M0 ${y}H${size - 1}`, class: "sights" }),
      shape("circle", { cx: centre[0], cy: centre[1], r: radius, class: "badge" }),
      lettering(centre, pointName(this.#grid, point), "label on-Black", 0.8 * radius),
    ];
  }

  /** @param {MouseEvent} event */
  pointUnder({ clientX, clientY }) {
    const under = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const [x, y] = [under.x, under.y].map(Math.round);
    const { size, height } = this.#grid;
    return x >= 0 && x < size && y >= 0 && y < height ? y * size + x : null;
  }
}
